// RUN: %check_lint %s -- -I %S/Inputs

#include <mutex>
#include <thread>
#include <unifex.h>
using namespace unifex;
using namespace std::chrono_literals;

extern static_thread_pool pool;
auto workers = pool.get_scheduler();
task<int> load();
task<void> handle(int);

// async-timeout-drops-handle

task<void> stops_and_joins(timed_single_thread_context &timer) {
  co_await stop_when(load(), schedule_after(timer.get_scheduler(), 1s));
  co_await when_any(load(), load());
}

task<void> detaches_on_expiry(timed_single_thread_context &timer) {
  co_await stop_when(detach_on_cancel(on(workers, load())),
                     schedule_after(timer.get_scheduler(), 1s));
  // CHECK: :[[@LINE-2]]:12: warning: when this timeout expires, the work keeps running, and nothing can stop or join it [async-timeout-drops-handle]
  // CHECK: :[[@LINE-3]]:51: note: the work starts here
  // CHECK: :[[@LINE-4]]:12: note: leave out 'detach_on_cancel', so that 'stop_when' waits for the work
}

// async-unbounded-spawn

task<void> scope_is_no_cap(v2::async_scope &scope) {
  for (;;)
    spawn_detached(on(workers, handle(co_await load())), scope);
    // CHECK: :[[@LINE-1]]:5: remark: a task is started for each round of the loop, and nothing caps how many run at once: a group keeps track of tasks, but doesn't limit them [async-unbounded-spawn]
    // CHECK: :[[@LINE-3]]:3: note: nothing here bounds this loop
    // CHECK: :[[@LINE-3]]:5: note: spawn a fixed number of workers that each take input in a loop, or count the tasks in flight and shed work at a limit
}

task<void> sheds_at_a_limit(v2::async_scope &scope) {
  for (;;) {
    const int job = co_await load();
    if (scope.use_count() < 100)
      spawn_detached(on(workers, handle(job)), scope);
  }
}

task<void> awaits_the_future(v2::async_scope &scope) {
  for (;;)
    co_await spawn_future(on(workers, handle(co_await load())), scope);
}

// async-lock-across-await

task<void> thread_mutex(std::mutex &mutex) {
  std::lock_guard guard(mutex);
  co_await load();
  // CHECK: :[[@LINE-1]]:3: warning: lock 'guard' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-3]]:19: note: the lock is taken here
  // CHECK: :[[@LINE-3]]:3: note: release the lock before suspending, or use a mutex that is awaited
}

task<void> awaited_mutex(async_mutex &mutex) {
  co_await mutex.async_lock();
  std::lock_guard guard(mutex, std::adopt_lock);
  co_await load();
}

// async-await-after-completion

task<void> retries_one_task() {
  auto attempt = load();
  while (co_await std::move(attempt) < 0) {
  // CHECK: :[[@LINE-1]]:10: warning: 'attempt' is awaited after it has completed, and has no result left to give [async-await-after-completion]
  // CHECK: :[[@LINE-2]]:10: note: it was awaited here in an earlier round
  // CHECK: :[[@LINE-3]]:3: note: this loop comes round again
  // CHECK: :[[@LINE-4]]:10: note: make a new task for each round, or leave the loop once it has completed
  }
}

// async-blocking-call

task<void> waits_in_a_coroutine() {
  sync_wait(load());
  // CHECK: :[[@LINE-1]]:3: warning: 'sync_wait' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:3: note: await the work instead
  co_return;
}

task<void> stays_on_the_pool() {
  co_await schedule(workers);
  co_await load();
  std::this_thread::sleep_for(1s);
}

// async-dangling-borrow

task<void> use_later(const int &number) {
  co_await load();
  co_await handle(number);
}

void scope_outlives_the_borrow(async_scope &scope, int number) {
  scope.detached_spawn_on(workers, use_later(number));
  // CHECK: :[[@LINE-1]]:9: warning: this work outlives 'number', which it borrows [async-dangling-borrow]
  // CHECK: :[[@LINE-6]]:19: note: the work uses it here
  // CHECK: :[[@LINE+2]]:1: note: 'number' ends here
  // CHECK: :[[@LINE-4]]:9: note: give the work a copy or a share of its own, or await its end first
}

void scope_is_joined(int number) {
  async_scope scope;
  scope.detached_spawn_on(workers, use_later(number));
  sync_wait(scope.complete());
}

task<void> scope_is_awaited(int number) {
  v2::async_scope scope;
  spawn_detached(on(workers, use_later(number)), scope);
  co_await scope.join();
}

void waits_on_a_pool(int number) {
  sync_wait(on(workers, use_later(number)));
}

// async-discarded-task

task<void> only_requests_the_lock(async_mutex &mutex) {
  auto guard = mutex.async_lock();
  // CHECK: :[[@LINE-1]]:22: warning: the result of 'async_lock' is never awaited, so the code after it runs without the lock or permit [async-discarded-task]
  // CHECK: :[[@LINE-2]]:22: note: 'guard' holds only the request
  // CHECK: :[[@LINE-3]]:22: note: await it with 'co_await', and keep any guard that it returns
  co_await load();
}

void only_picks_a_scheduler() {
  (void)on(workers, handle(0));
  // CHECK: :[[@LINE-1]]:9: warning: the result of 'on' is never awaited, so the work never runs [async-discarded-task]
  // CHECK: :[[@LINE-2]]:9: note: await it with 'co_await', or spawn it
}
