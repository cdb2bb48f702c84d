// REQUIRES: boost
// RUN: %check_lint %s -- -I %S/Inputs

#include <corral.h>
#include <mutex>
using namespace corral;
using boost::asio::ip::tcp;

Task<> serve(tcp::socket);
Task<> handle(int);
Task<> handle_with(int, Semaphore::Lock);
Task<int> load();

// async-unbounded-spawn

Task<> task_for_each_connection(tcp::acceptor &listener) {
  CORRAL_WITH_NURSERY(nursery) {
    for (;;) {
      tcp::socket client = co_await listener.async_accept(asio_awaitable);
      nursery.start(serve, std::move(client));
      // CHECK: :[[@LINE-1]]:15: remark: a task is started for each connection, and nothing caps how many run at once: a group keeps track of tasks, but doesn't limit them [async-unbounded-spawn]
      // CHECK: :[[@LINE-4]]:5: note: this loop runs as often as input arrives
      // CHECK: :[[@LINE-3]]:15: note: await 'lock' on a 'corral::Semaphore' from outside the nursery before each 'start', and pass the lock to the task
    }
  };
}

Task<> passes_the_lock(Nursery &nursery, Channel<int> &jobs, Semaphore &limit) {
  while (auto job = co_await jobs.receive()) {
    auto lock = co_await limit.lock();
    nursery.start(handle_with, *job, std::move(lock));
  }
}

Task<> keeps_the_lock(Nursery &nursery, Channel<int> &jobs, Semaphore &limit) {
  while (auto job = co_await jobs.receive()) {
    auto lock = co_await limit.lock();
    nursery.start(handle, *job);
    // CHECK: :[[@LINE-1]]:13: warning: a task is started for each message, and nothing caps how many run at once: the permit is given back before the task ends [async-unbounded-spawn]
    // CHECK: :[[@LINE-4]]:3: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-4]]:32: note: the permit is taken here, and the task doesn't hold it
    // CHECK: :[[@LINE-4]]:13: note: await 'lock' on a 'corral::Semaphore' from outside the nursery before each 'start', and pass the lock to the task
  }
}

Task<> locks(int job, Semaphore &limit) {
  auto lock = co_await limit.lock();
  co_await handle(job);
}

Task<> lock_inside_task(Nursery &nursery, Channel<int> &jobs, Semaphore &limit) {
  while (auto job = co_await jobs.receive())
    nursery.start(locks, *job, std::ref(limit));
    // CHECK: :[[@LINE-1]]:13: warning: a task is started for each message, and nothing caps how many run at once: a task that waits for its permit is already in flight [async-unbounded-spawn]
    // CHECK: :[[@LINE-3]]:3: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-9]]:30: note: the task takes its permit here
    // CHECK: :[[@LINE-4]]:13: note: await 'lock' on a 'corral::Semaphore' from outside the nursery before each 'start', and pass the lock to the task
}

Task<> task_releases(Nursery &nursery, Channel<int> &jobs, Semaphore &limit) {
  while (auto job = co_await jobs.receive()) {
    co_await limit.acquire();
    nursery.start([&limit, job]() -> Task<> {
      co_await handle(*job);
      limit.release();
    });
  }
}

Task<> sheds_at_task_count(Nursery &nursery, Channel<int> &jobs) {
  while (auto job = co_await jobs.receive())
    if (nursery.taskCount() < 100)
      nursery.start(handle, *job);
}

// async-lock-across-await

Task<> thread_mutex(std::mutex &mutex) {
  std::lock_guard guard(mutex);
  co_await load();
  // CHECK: :[[@LINE-1]]:3: warning: lock 'guard' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-3]]:19: note: the lock is taken here
  // CHECK: :[[@LINE-3]]:3: note: release the lock before suspending, or use a mutex that is awaited
}

Task<> awaited_lock(Semaphore &mutex) {
  auto guard = co_await mutex.lock();
  co_await load();
}

// async-await-after-completion

Task<int> awaits_an_lvalue_twice() {
  auto pending = load();
  co_await pending;
  co_return co_await pending;
  // CHECK: :[[@LINE-1]]:13: warning: 'pending' is awaited after it has completed, and has no result left to give [async-await-after-completion]
  // CHECK: :[[@LINE-3]]:3: note: it is first awaited here
  // CHECK: :[[@LINE-3]]:13: note: keep the first result, or make a new task
}

Task<> races_an_lvalue_in_a_loop(Channel<int> &ticks) {
  auto pending = load();
  for (;;) {
    auto [result, tick] = co_await anyOf(pending, ticks.receive());
    // CHECK: :[[@LINE-1]]:42: warning: 'pending' is awaited after it was cut short by a race, and has no result left to give [async-await-after-completion]
    // CHECK: :[[@LINE-2]]:42: note: it loses here
    // CHECK: :[[@LINE-4]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-4]]:42: note: make a new task for each round, or leave the loop once it has completed
    if (result)
      co_return;
    if (tick)
      co_await handle(**tick);
  }
}

// async-blocking-call

Task<int> runs_a_nested_loop(boost::asio::io_context &inner) {
  co_return run(inner, load());
  // CHECK: :[[@LINE-1]]:13: warning: 'run' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:13: note: await the work instead
}

int runs_the_outer_loop(boost::asio::io_context &io) { return run(io, load()); }

// async-dangling-borrow

Task<> use_later(const int &number) {
  co_await load();
  co_await handle(number);
}

void nursery_gets_a_reference(Nursery &nursery, int number) {
  nursery.start(use_later, std::cref(number));
  // CHECK: :[[@LINE-1]]:11: warning: this work outlives 'number', which it borrows [async-dangling-borrow]
  // CHECK: :[[@LINE-6]]:19: note: the work uses it here
  // CHECK: :[[@LINE+2]]:1: note: 'number' ends here
  // CHECK: :[[@LINE-4]]:11: note: give the work a copy or a share of its own, or await its end first
}

void nursery_keeps_a_copy(Nursery &nursery, int number) {
  nursery.start(use_later, number);
}

Task<> owner_is_inside_the_nursery() {
  CORRAL_WITH_NURSERY(nursery) {
    const int number = co_await load();
    nursery.start(use_later, std::cref(number));
    // CHECK: :[[@LINE-1]]:13: warning: this work outlives 'number', which it borrows [async-dangling-borrow]
    // CHECK: :[[@LINE-20]]:19: note: the work uses it here
    // CHECK: :[[@LINE+3]]:3: note: 'number' ends here
    // CHECK: :[[@LINE-4]]:13: note: give the work a copy or a share of its own, or await its end first
    co_return join;
  };
}

Task<> owner_is_outside_the_nursery(int number) {
  CORRAL_WITH_NURSERY(nursery) {
    nursery.start(use_later, std::cref(number));
    co_return join;
  };
}

// async-discarded-task

Task<> only_requests_the_lock(Semaphore &limit) {
  auto lock = limit.lock();
  // CHECK: :[[@LINE-1]]:21: warning: the result of 'lock' is never awaited, so the code after it runs without the lock or permit [async-discarded-task]
  // CHECK: :[[@LINE-2]]:21: note: 'lock' holds only the request
  // CHECK: :[[@LINE-3]]:21: note: await it with 'co_await'
  co_await load();
}

Task<> drops_a_race() {
  (void)anyOf(load(), handle(0));
  // CHECK: :[[@LINE-1]]:9: warning: the result of 'anyOf' is never awaited, so the work never runs [async-discarded-task]
  // CHECK: :[[@LINE-2]]:9: note: await it with 'co_await', or spawn it
  co_return;
}

// async-thread-local-across-await

thread_local int depth;

Task<> lends_a_thread_local() {
  co_await use_later(depth);
  // CHECK: :[[@LINE-1]]:12: warning: the awaited work uses thread-local 'depth' after a suspension, when another task or thread may have it [async-thread-local-across-await]
  // CHECK: :[[@LINE-58]]:19: note: it is used here
  // CHECK: :[[@LINE-60]]:3: note: the coroutine suspends here
  // CHECK: :[[@LINE-4]]:12: note: copy what is needed into the coroutine's frame before it suspends
}

Task<> lends_a_copy() {
  const int copy = depth;
  co_await use_later(copy);
}
