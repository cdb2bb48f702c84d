// RUN: %check_lint %s --prefixes=CHECK,OWN -- -I %S/Inputs
// RUN: %check_lint %s -- -isystem %S/Inputs

#include <own.h>
using namespace own;

task next_request();
task store(int);
task serve_one(slots::slot);
task report(const std::string &name);
void say(const std::string &);

void resumed_and_let_go(std::string name) {
  report(name).stop();
  // CHECK: :[[@LINE-1]]:16: warning: this work outlives 'name', which it borrows [async-dangling-borrow]
  // CHECK: :[[@LINE+2]]:1: note: 'name' ends here
  // CHECK: :[[@LINE-3]]:16: note: give the work a copy or a share of its own, or await its end first
}

void queued(loop &events, std::string name) {
  events.give(report(name).named("report"));
  // CHECK: :[[@LINE-1]]:10: warning: this work outlives 'name', which it borrows [async-dangling-borrow]
  // CHECK: :[[@LINE+2]]:1: note: 'name' ends here
  // CHECK: :[[@LINE-3]]:10: note: give the work a copy or a share of its own, or await its end first
}

void queued_and_run(loop &events, std::string name) {
  events.give(report(name));
  events.drain();
}

task awaited_twice() {
  task once = store(1);
  co_await once;
  co_await once;
  // CHECK: :[[@LINE-1]]:3: warning: 'once' is awaited after it has completed, and has no result left to give [async-await-after-completion]
  // CHECK: :[[@LINE-3]]:3: note: it is first awaited here
  // CHECK: :[[@LINE-3]]:3: note: keep the first result, or make a new task
}

void destroyed_unstarted() {
  task never = store(1);
  // CHECK: :[[@LINE-1]]:16: warning: the result of 'store' is never awaited, so the work never runs [async-discarded-task]
  // CHECK: :[[@LINE-2]]:16: note: 'never' holds the work, but doesn't start it
  // CHECK: :[[@LINE-3]]:16: note: await it with 'co_await', or spawn it
  never.spawn();
}

job eager_by_traits(const std::string &name) {
  co_await store(1);
  say(name);
}
void drops_the_eager_one() {
  eager_by_traits("a temporary");
  // CHECK: :[[@LINE-1]]:3: warning: this work outlives a temporary, which it borrows [async-dangling-borrow]
  // CHECK: :[[@LINE-5]]:3: note: the work uses it here
  // CHECK: :[[@LINE-3]]:32: note: a temporary ends here
  // CHECK: :[[@LINE-4]]:3: note: give the work a copy or a share of its own, or await its end first
}

task uncapped(loop &events) {
  for (;;) {
    co_await next_request();
    events.give(store(1));
    // CHECK: :[[@LINE-1]]:12: remark: a task is started for each round of the loop, and nothing caps how many run at once [async-unbounded-spawn]
    // CHECK: :[[@LINE-4]]:3: note: nothing here bounds this loop
    // CHECK: :[[@LINE-3]]:12: note: wait for a permit before each task starts, and let the task hold it until it ends
  }
}

task capped(loop &events, slots &room) {
  for (;;) {
    co_await next_request();
    events.give(serve_one(co_await room.take()));
  }
}

task ends_under_a_lock(std::mutex &lock) {
  std::lock_guard guard(lock);
  co_await give_up();
}

task blocks_only_before_the_pool(workers &pool) {
  std::this_thread::sleep_for(std::chrono::seconds(1));
  // CHECK: :[[@LINE-1]]:3: warning: 'sleep_for' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:3: note: await a timer
  co_await pool.enter();
  std::this_thread::sleep_for(std::chrono::seconds(1));
}

task by_attribute(latch &lock, on_main_thread &role) {
  lock.enter();
  co_await store(1);
  // CHECK: :[[@LINE-1]]:3: warning: lock 'lock' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-3]]:8: note: the lock is taken here
  // CHECK: :[[@LINE-3]]:3: note: release the lock before suspending, or use a mutex that is awaited
  lock.leave();
  role.enter();
  co_await store(2);
}

task by_body(own::mutex &lock) {
  holder guard(&lock);
  co_await store(1);
  // CHECK: :[[@LINE-1]]:3: warning: lock 'lock.inner' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-3]]:10: note: through this call of 'holder'
  // OWN: own.h:{{[0-9]+}}:53: note: through this call of 'take'
  // CHECK: own.h:{{[0-9]+}}:23: note: the lock is taken here
  // CHECK: :[[@LINE-5]]:3: note: release the lock before suspending, or use a mutex that is awaited
}

void callables(std::string name) {
  call_and_drop([name]() -> task { co_await store(1); say(name); });
  // CHECK: :[[@LINE-1]]:3: warning: this coroutine lambda outlives its closure 'make', which holds its captures [async-dangling-borrow]
  // CHECK: own.h:{{[0-9]+}}:62: note: the work is made or started here
  // CHECK: :[[@LINE-3]]:55: note: the work uses it here
  // CHECK: own.h:{{[0-9]+}}:70: note: its closure 'make' ends here
  // CHECK: :[[@LINE-5]]:3: note: pass the captures as parameters, or keep the lambda alive until its work ends
  keep([name]() -> task { co_await store(1); say(name); }).stop();
}

std::function<task(std::string)> wrapper_lends_its_parameter() {
  store(1).stop();
  return report;
  // CHECK: :[[@LINE-1]]:10: warning: this work outlives the wrapper's copy of an argument, which it borrows [async-dangling-borrow]
  // CHECK: :[[@LINE-2]]:10: note: the wrapper's copy of an argument ends here
  // CHECK: :[[@LINE-3]]:10: note: give the work a copy or a share of its own, or await its end first
}

std::function<task(const std::string &)> wrapper_passes_it_on() {
  store(1).stop();
  return report;
}
