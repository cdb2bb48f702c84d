// RUN: %check_lint %s --model %S/Inputs/inbox.yaml -- -I %S/Inputs

#include <mutex>
#include <stdexec.h>
#include <thread>
using namespace std::chrono_literals;
using exec::task;
using stdexec::starts_on;
using worker = stdexec::inline_scheduler;
using timer = exec::timed_thread_scheduler;

struct inbox {
  task<int> receive();
};
task<void> handle(int);
task<int> load();

// async-cancel-unsafe-select

task<void> drops_an_item(inbox &urgent, inbox &normal) {
  for (;;)
    co_await handle(co_await exec::when_any(urgent.receive(),
                                            normal.receive()));
    // CHECK: :[[@LINE-2]]:45: warning: 'receive' can finish and still lose, which drops what it took from 'urgent' [async-cancel-unsafe-select]
    // CHECK: :[[@LINE-4]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-4]]:45: note: let it finish in a task of its own in a scope, or close the stream when it loses
    // CHECK: :[[@LINE-4]]:45: warning: 'receive' can finish and still lose, which drops what it took from 'normal' [async-cancel-unsafe-select]
    // CHECK: :[[@LINE-7]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-6]]:45: note: let it finish in a task of its own in a scope, or close the stream when it loses
}

task<void> forward(inbox &jobs) {
  int job = co_await jobs.receive();
  int extra = co_await load();
  co_await handle(job + extra);
}

task<void> cancels_between_steps(inbox &jobs, timer clock) {
  for (;;)
    co_await exec::when_any(forward(jobs), exec::schedule_after(clock, 1s));
    // CHECK: :[[@LINE-1]]:29: warning: 'forward' can be cancelled halfway, and 'jobs' is then used again without the part already taken [async-cancel-unsafe-select]
    // CHECK: :[[@LINE-9]]:27: note: 'receive' takes data that is only in the coroutine's frame when it suspends again
    // CHECK: :[[@LINE-4]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-4]]:29: note: let it finish in a task of its own in a scope, or close the stream when it loses
}

task<void> gives_up(inbox &jobs, timer clock) {
  co_await exec::when_any(forward(jobs), exec::schedule_after(clock, 1s));
}

// async-unbounded-spawn

task<void> detached(inbox &jobs, worker pool) {
  for (;;) {
    int job = co_await jobs.receive();
    exec::start_detached(starts_on(pool, handle(job)));
    // CHECK: :[[@LINE-1]]:5: warning: a task is started for each message, and nothing caps how many run at once [async-unbounded-spawn]
    // CHECK: :[[@LINE-4]]:3: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-3]]:5: note: spawn a fixed number of workers that each take input in a loop, or count the tasks in flight and shed work at a limit
  }
}

task<void> scope_is_no_cap(inbox &jobs, exec::async_scope &scope, worker pool) {
  for (;;)
    scope.spawn(starts_on(pool, handle(co_await jobs.receive())));
    // CHECK: :[[@LINE-1]]:11: warning: a task is started for each message, and nothing caps how many run at once: a group keeps track of tasks, but doesn't limit them [async-unbounded-spawn]
    // CHECK: :[[@LINE-3]]:3: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-3]]:11: note: spawn a fixed number of workers that each take input in a loop, or count the tasks in flight and shed work at a limit
}

task<void> waits_for_the_scope(inbox &jobs, exec::async_scope &scope, worker pool) {
  for (;;) {
    scope.spawn(starts_on(pool, handle(co_await jobs.receive())));
    co_await scope.on_empty();
  }
}

task<void> awaits_the_future(inbox &jobs, exec::async_scope &scope, worker pool) {
  for (;;) {
    int job = co_await jobs.receive();
    co_await scope.spawn_future(starts_on(pool, handle(job)));
  }
}

task<void> counting_scope_is_no_cap(inbox &jobs, stdexec::counting_scope &scope) {
  for (;;) {
    co_await jobs.receive();
    stdexec::spawn(stdexec::just(), scope.get_token());
    // CHECK: :[[@LINE-1]]:5: warning: a task is started for each message, and nothing caps how many run at once [async-unbounded-spawn]
    // CHECK: :[[@LINE-4]]:3: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-3]]:5: note: spawn a fixed number of workers that each take input in a loop, or count the tasks in flight and shed work at a limit
  }
}

task<void> joins_the_counting_scope(inbox &jobs) {
  for (;;) {
    co_await jobs.receive();
    stdexec::counting_scope scope;
    stdexec::spawn(stdexec::just(), scope.get_token());
    co_await scope.join();
  }
}

task<void> fixed_workers(inbox &jobs, exec::async_scope &scope, worker pool) {
  for (int count = 0; count < 8; ++count)
    scope.spawn(starts_on(pool, forward(jobs)));
  co_await scope.on_empty();
}

// async-lock-across-await

task<void> thread_mutex(std::mutex &mutex, timer clock) {
  std::lock_guard guard(mutex);
  co_await exec::schedule_after(clock, 1s);
  // CHECK: :[[@LINE-1]]:3: warning: lock 'guard' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-3]]:19: note: the lock is taken here
  // CHECK: :[[@LINE-3]]:3: note: release the lock before suspending, or use a mutex that is awaited
}

task<void> only_a_query(std::mutex &mutex) {
  std::lock_guard guard(mutex);
  auto token = co_await stdexec::get_stop_token();
}

// async-await-after-completion

task<int> awaits_a_task_twice() {
  auto pending = load();
  co_await std::move(pending);
  co_return co_await std::move(pending);
  // CHECK: :[[@LINE-1]]:13: warning: 'pending' is awaited after it has completed, and has no result left to give [async-await-after-completion]
  // CHECK: :[[@LINE-3]]:3: note: it is first awaited here
  // CHECK: :[[@LINE-3]]:13: note: keep the first result, or make a new task
}

task<void> awaits_a_sender_twice(timer clock) {
  auto pause = exec::schedule_after(clock, 1s);
  co_await pause;
  co_await pause;
}

// async-blocking-call

task<void> waits_in_a_coroutine() {
  stdexec::sync_wait(load());
  // CHECK: :[[@LINE-1]]:3: warning: 'sync_wait' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:3: note: await the work instead
  co_return;
}

void waits_outside() { stdexec::sync_wait(load()); }

stdexec::task<void> compress() {
  std::this_thread::sleep_for(1s);
  co_return;
}

task<void> sleeps_on_a_pool(exec::static_thread_pool &pool) {
  co_await starts_on(pool.get_scheduler(), compress());
}

// async-dangling-borrow

stdexec::task<void> use_at_once(const int &number) { co_await handle(number); }

task<void> starts_later_on_a_pool(exec::async_scope &scope,
                                  exec::static_thread_pool &pool, int number) {
  scope.spawn(starts_on(pool.get_scheduler(), use_at_once(number)));
  // CHECK: :[[@LINE-1]]:9: warning: this work outlives 'number', which it borrows [async-dangling-borrow]
  // CHECK: :[[@LINE-6]]:70: note: the work uses it here
  // CHECK: :[[@LINE+3]]:1: note: 'number' ends here
  // CHECK: :[[@LINE-4]]:9: note: give the work a copy or a share of its own, or await its end first
  co_return;
}

task<void> use_later(const int &number) {
  co_await load();
  co_await handle(number);
}

void scope_outlives_the_owner(exec::async_scope &scope, worker pool, int number) {
  scope.spawn(starts_on(pool, use_later(number)));
  // CHECK: :[[@LINE-1]]:9: warning: this work outlives 'number', which it borrows [async-dangling-borrow]
  // CHECK: :[[@LINE-6]]:19: note: the work uses it here
  // CHECK: :[[@LINE+2]]:1: note: 'number' ends here
  // CHECK: :[[@LINE-4]]:9: note: give the work a copy or a share of its own, or await its end first
}

void scope_is_emptied_first(exec::async_scope &scope, worker pool, int number) {
  scope.spawn(starts_on(pool, use_later(number)));
  stdexec::sync_wait(scope.on_empty());
}

// async-discarded-task

void sender_is_never_started(worker pool) {
  starts_on(pool, handle(0));
  // CHECK: :[[@LINE-1]]:3: warning: the result of 'starts_on' is never awaited, so the work never runs [async-discarded-task]
  // CHECK: :[[@LINE-2]]:3: note: await it with 'co_await', or spawn it
}

void join_is_never_awaited(exec::async_scope &scope) {
  (void)scope.on_empty();
  // CHECK: :[[@LINE-1]]:15: warning: the result of 'on_empty' is never awaited, so the work never runs [async-discarded-task]
  // CHECK: :[[@LINE-2]]:15: note: await it with 'co_await', or spawn it
}

void sender_is_started(worker pool) {
  exec::start_detached(starts_on(pool, handle(0)));
}

// async-thread-local-across-await

thread_local int depth;

task<void> lends_a_thread_local() {
  co_await use_later(depth);
  // CHECK: :[[@LINE-1]]:12: warning: the awaited work uses thread-local 'depth' after a suspension, when another task or thread may have it [async-thread-local-across-await]
  // CHECK: :[[@LINE-41]]:19: note: it is used here
  // CHECK: :[[@LINE-43]]:3: note: the coroutine suspends here
  // CHECK: :[[@LINE-4]]:12: note: copy what is needed into the coroutine's frame before it suspends
}

task<void> lends_a_copy() {
  const int copy = depth;
  co_await use_later(copy);
}

task<void> goes_back_to_its_own_scheduler(exec::static_thread_pool &pool) {
  co_await stdexec::schedule(pool.get_scheduler());
  std::this_thread::sleep_for(std::chrono::seconds(1));
  // CHECK: :[[@LINE-1]]:3: warning: 'sleep_for' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:3: note: await a timer
}
