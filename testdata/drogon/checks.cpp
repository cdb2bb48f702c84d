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
    // CHECK: :[[@LINE-1]]:5: warning: a task is started for each round of the loop, and nothing caps how many run at once [async-unbounded-spawn]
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
    // CHECK: :[[@LINE-1]]:5: warning: a task is started for each round of the loop, and nothing caps how many run at once: a sleep limits their rate, not their number [async-unbounded-spawn]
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
