// RUN: %check_lint %s -- -I %S/Inputs

#include <dpp.h>
#include <mutex>
#include <string>
using namespace dpp;

task<std::string> load();
task<void> handle(int);
coroutine<void> prepare();
job notify(int);
void consume(int);

// async-timeout-drops-handle

task<void> race_cancels_the_loser(cluster &bot) {
  co_await when_any{load(), bot.co_sleep(1)};
}

// async-unbounded-spawn

task<void> job_for_each_event(event_router_t<log_t> &events) {
  for (;;) {
    co_await events.when([](const log_t &) { return true; });
    notify(0);
    // CHECK: :[[@LINE-1]]:5: warning: a task is started for each message, and nothing caps how many run at once [async-unbounded-spawn]
    // CHECK: :[[@LINE-4]]:3: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-3]]:5: note: count the jobs in flight and shed work at a limit, or return a 'dpp::task' and await it
  }
}

task<void> awaits_each_task(event_router_t<log_t> &events) {
  for (;;) {
    co_await events.when([](const log_t &) { return true; });
    co_await handle(0);
  }
}

// async-lock-across-await

task<void> thread_mutex(cluster &bot, std::mutex &mutex) {
  std::lock_guard guard(mutex);
  co_await bot.co_sleep(1);
  // CHECK: :[[@LINE-1]]:3: warning: lock 'guard' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-3]]:19: note: the lock is taken here
  // CHECK: :[[@LINE-3]]:3: note: release the lock before suspending, or use a mutex that is awaited
}

// async-await-after-completion

task<void> takes_the_result_twice() {
  auto pending = load();
  co_await pending;
  co_await pending;
  // CHECK: :[[@LINE-1]]:3: warning: 'pending' is awaited after it has completed, and has no result left to give [async-await-after-completion]
  // CHECK: :[[@LINE-3]]:3: note: it is first awaited here
  // CHECK: :[[@LINE-3]]:3: note: keep the first result, or make a new task
}

task<void> void_task_just_returns() {
  auto pending = handle(0);
  co_await pending;
  co_await pending;
}

// async-blocking-call

task<std::string> waits_in_a_coroutine() {
  co_return load().sync_wait();
  // CHECK: :[[@LINE-1]]:20: warning: 'sync_wait' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:20: note: await the work instead
}

void waits_outside() { prepare().sync_wait(); }

// async-dangling-borrow

job job_uses_later(const int &number) {
  co_await load();
  consume(number);
}

task<void> task_uses_later(const int &number) {
  co_await load();
  consume(number);
}

void job_borrows(int number) {
  job_uses_later(number);
  // CHECK: :[[@LINE-1]]:3: warning: this work outlives 'number', which it borrows [async-dangling-borrow]
  // CHECK: :[[@LINE-11]]:11: note: the work uses it here
  // CHECK: :[[@LINE+2]]:1: note: 'number' ends here
  // CHECK: :[[@LINE-4]]:3: note: give the work a copy or a share of its own, or await its end first
}

void dropping_cancels(int number) { auto pending = task_uses_later(number); }

void closure_ends_first(int number) {
  [number]() -> job {
  // CHECK: :[[@LINE-1]]:3: warning: this coroutine lambda outlives its closure, which holds its captures [async-dangling-borrow]
  // CHECK: :[[@LINE+4]]:13: note: the work uses it here
  // CHECK: :[[@LINE+4]]:5: note: its closure ends here
  // CHECK: :[[@LINE-4]]:3: note: pass the captures as parameters, or keep the lambda alive until its work ends
    co_await load();
    consume(number);
  }();
}

void router_keeps_the_closure(event_router_t<log_t> &events, int number) {
  events([number](const log_t &) -> task<void> {
    co_await load();
    consume(number);
  });
}

// async-discarded-task

void never_runs() {
  (void)prepare();
  // CHECK: :[[@LINE-1]]:9: warning: the result of 'prepare' is never awaited, so the work never runs [async-discarded-task]
  // CHECK: :[[@LINE-2]]:9: note: await it with 'co_await', or spawn it
}

void sleeps_for_nobody(cluster &bot) { (void)bot.co_sleep(1); }
// CHECK: :[[@LINE-1]]:50: warning: the result of 'co_sleep' is never awaited, so the code after it doesn't wait [async-discarded-task]
// CHECK: :[[@LINE-2]]:50: note: await it with 'co_await', or spawn it
