// RUN: %check_lint %s --model %S/Inputs/inbox.yaml -- -I %S/Inputs

#include <mutex>
#include <stdexec.h>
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
