// RUN: %check_lint %s -- -I %S/Inputs

#include <drogon.h>
using namespace drogon;

Task<> notify(orm::Row);
Task<> refresh();
AsyncTask report();
Task<std::string> load();

// async-unbounded-spawn

Task<> task_for_each_row(orm::DbClient &db) {
  auto rows = co_await db.execSqlCoro("select * from users");
  for (const auto &row : rows)
    async_run([row]() -> Task<> { co_await notify(row); });
    // CHECK: :[[@LINE-1]]:5: remark: a task is started for each round of the loop, and nothing caps how many run at once [async-unbounded-spawn]
    // CHECK: :[[@LINE-3]]:3: note: a value that was awaited decides how often this loop runs
    // CHECK: :[[@LINE-3]]:5: note: count the tasks in flight and shed work at a limit, or await a batch of limited size with 'when_all'
}

Task<> awaits_batches(orm::DbClient &db) {
  auto rows = co_await db.execSqlCoro("select * from users");
  std::vector<Task<>> batch;
  for (const auto &row : rows) {
    batch.push_back(notify(row));
    if (batch.size() == 16)
      co_await when_all(std::exchange(batch, {}));
  }
}

Task<> task_for_each_tick(trantor::EventLoop *loop) {
  for (;;) {
    co_await sleepCoro(loop, 1.0);
    report();
    // CHECK: :[[@LINE-1]]:5: remark: a task is started for each round of the loop, and nothing caps how many run at once: a sleep limits their rate, not their number [async-unbounded-spawn]
    // CHECK: :[[@LINE-4]]:3: note: nothing here bounds this loop
    // CHECK: :[[@LINE-4]]:14: note: the loop sleeps here
    // CHECK: :[[@LINE-4]]:5: note: count the tasks in flight and shed work at a limit, or await a batch of limited size with 'when_all'
  }
}

Task<> sheds_at_a_limit(trantor::EventLoop *loop, int &running) {
  for (;;) {
    co_await sleepCoro(loop, 1.0);
    if (running >= 4)
      continue;
    ++running;
    async_run([&running]() -> Task<> {
      co_await refresh();
      --running;
    });
  }
}

// async-lock-across-await

Task<> thread_mutex(orm::DbClient &db, std::mutex &mutex) {
  std::unique_lock guard(mutex);
  co_await db.execSqlCoro("select 1");
  // CHECK: :[[@LINE-1]]:3: warning: lock 'guard' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-3]]:20: note: the lock is taken here
  // CHECK: :[[@LINE-3]]:3: note: release the lock before suspending, or use a mutex that is awaited
}

Task<> awaited_mutex(orm::DbClient &db, Mutex &mutex) {
  std::unique_lock<Mutex> guard = co_await mutex.scoped_lock();
  co_await db.execSqlCoro("select 1");
}

// async-await-after-completion

Task<> awaits_a_value_twice() {
  auto pending = load();
  std::string first = co_await pending;
  std::string second = co_await pending;
  // CHECK: :[[@LINE-1]]:24: warning: 'pending' is awaited after it has completed, and has no result left to give [async-await-after-completion]
  // CHECK: :[[@LINE-3]]:23: note: it is first awaited here
  // CHECK: :[[@LINE-3]]:24: note: keep the first result, or make a new task
}

Task<> awaits_nothing_twice() {
  auto pending = refresh();
  co_await pending;
  co_await pending;
}

// async-blocking-call

Task<> calls_synchronous_forms(orm::DbClient &db, HttpClient &client,
                               HttpRequestPtr request) {
  db.execSqlSync("select 1");
  // CHECK: :[[@LINE-1]]:6: warning: 'execSqlSync' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:6: note: await an asynchronous form of the call, or run it on a pool for blocking work
  client.sendRequest(request);
  // CHECK: :[[@LINE-1]]:10: warning: 'sendRequest' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:10: note: await an asynchronous form of the call, or run it on a pool for blocking work
  sync_wait(load());
  // CHECK: :[[@LINE-1]]:3: warning: 'sync_wait' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:3: note: await the work instead
  co_return;
}

Task<> passes_a_callback(HttpClient &client, HttpRequestPtr request) {
  client.sendRequest(request, [](ReqResult, const HttpResponsePtr &) {});
  co_return;
}

// async-dangling-borrow

void use(int);

Task<> use_later(const int &number) {
  co_await refresh();
  use(number);
}

void captures_a_reference(int number) {
  async_run([&number]() -> Task<> { co_await use_later(number); });
  // CHECK: :[[@LINE-1]]:3: warning: this work outlives 'number', which it borrows [async-dangling-borrow]
  // CHECK: :[[@LINE-6]]:7: note: the work uses it here
  // CHECK: :[[@LINE+2]]:1: note: 'number' ends here
  // CHECK: :[[@LINE-4]]:3: note: give the work a copy or a share of its own, or await its end first
}

void captures_a_copy(int number) {
  async_run([number]() -> Task<> { co_await use_later(number); });
}

void copies_before_it_suspends(int number) {
  async_run([&number]() -> Task<> {
    const int copy = number;
    co_await use_later(copy);
  });
}

// async-discarded-task

Task<> only_requests_the_lock(Mutex &mutex) {
  auto guard = mutex.scoped_lock();
  // CHECK: :[[@LINE-1]]:22: warning: the result of 'scoped_lock' is never awaited, so the code after it runs without the lock or permit [async-discarded-task]
  // CHECK: :[[@LINE-2]]:22: note: 'guard' holds only the request
  // CHECK: :[[@LINE-3]]:22: note: await it with 'co_await'
  co_await refresh();
}

void drops_a_lazy_task_and_an_eager_one() {
  (void)refresh();
  // CHECK: :[[@LINE-1]]:9: warning: the result of 'refresh' is never awaited, so the work never runs [async-discarded-task]
  // CHECK: :[[@LINE-2]]:9: note: await it with 'co_await', or spawn it
  report();
}

// async-thread-local-across-await

thread_local int depth;

Task<> lends_a_thread_local() {
  co_await use_later(depth);
  // CHECK: :[[@LINE-1]]:12: warning: the awaited work uses thread-local 'depth' after a suspension, when another task or thread may have it [async-thread-local-across-await]
  // CHECK: :[[@LINE-46]]:7: note: it is used here
  // CHECK: :[[@LINE-48]]:3: note: the coroutine suspends here
  // CHECK: :[[@LINE-4]]:12: note: copy what is needed into the coroutine's frame before it suspends
}

Task<> lends_a_copy() {
  const int copy = depth;
  co_await use_later(copy);
}

Task<> blocks_on_a_pool_and_at_home(trantor::EventLoopThreadPool &waiters,
                                    trantor::EventLoop *home) {
  auto *waiter = waiters.getNextLoop();
  co_await switchThreadCoro(waiter);
  sync_wait(load());
  co_await switchThreadCoro(home);
  sync_wait(load());
  // CHECK: :[[@LINE-1]]:3: warning: 'sync_wait' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:3: note: await the work instead
}

Task<> stays_where_the_callable_ran(trantor::EventLoopThreadPool &waiters) {
  co_await queueInLoopCoro(waiters.getNextLoop(), [] { sync_wait(load()); });
  sync_wait(load());
}

struct User {
  using PrimaryKeyType = int;
  static const std::string tableName, primaryKeyName;
  explicit User(const orm::Row &);
};

Task<> uses_both_mappers(orm::Mapper<User> &plain, orm::CoroMapper<User> &awaited) {
  plain.findAll();
  // CHECK: :[[@LINE-1]]:9: warning: 'findAll' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:9: note: await the same call of a 'CoroMapper'
  co_await awaited.findAll();
}

void queues_a_borrower(trantor::EventLoop &loop, int number) {
  loop.queueInLoop(async_func([&]() -> Task<> { co_await refresh(); use(number); }));
  // CHECK: :[[@LINE-1]]:20: warning: this work outlives 'number', which it borrows [async-dangling-borrow]
  // CHECK: :[[@LINE-2]]:73: note: the work uses it here
  // CHECK: :[[@LINE+2]]:1: note: 'number' ends here
  // CHECK: :[[@LINE-4]]:20: note: give the work a copy or a share of its own, or await its end first
}

void runs_the_loop_itself(trantor::EventLoop &loop, int number) {
  loop.queueInLoop(async_func([&]() -> Task<> { co_await refresh(); use(number); }));
  loop.loop();
}

Task<> keeps_the_value_of_its_thread(IOThreadStorage<int> &counts) {
  int &count = *counts;
  co_await refresh();
  use(count);
  // CHECK: :[[@LINE-1]]:7: warning: 'count' refers to thread-local 'counts' after a suspension, when another task or thread may have it [async-thread-local-across-await]
  // CHECK: :[[@LINE-3]]:3: note: the coroutine suspends here
  // CHECK: :[[@LINE-3]]:7: note: copy what is needed into the coroutine's frame before it suspends
  use(*counts);
}
