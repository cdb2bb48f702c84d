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
      // CHECK: :[[@LINE-1]]:15: warning: a task is started for each connection, and nothing caps how many run at once: a group keeps track of tasks, but doesn't limit them [async-unbounded-spawn]
      // CHECK: :[[@LINE-4]]:5: note: this loop runs as often as input arrives
      // CHECK: :[[@LINE-3]]:15: note: await 'lock' on a 'corral::Semaphore' before each 'start', and pass the lock to the task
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
    // CHECK: :[[@LINE-4]]:13: note: await 'lock' on a 'corral::Semaphore' before each 'start', and pass the lock to the task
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
    // CHECK: :[[@LINE-4]]:13: note: await 'lock' on a 'corral::Semaphore' before each 'start', and pass the lock to the task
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
