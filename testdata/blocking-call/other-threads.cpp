// A coroutine that has a thread or a process to itself.
// RUN: %check_lint %s --checks=-*,async-blocking-call,async-lock-across-await

#include <coroutine>
#include <mutex>
#include <thread>
#include <unistd.h>

struct Eager {
  struct promise_type {
    Eager get_return_object();
    std::suspend_never initial_suspend();
    std::suspend_always final_suspend() noexcept;
    void return_void();
    void unhandled_exception();
  };
  bool await_ready();
  void await_suspend(std::coroutine_handle<>);
  void await_resume();
};
Eager flush();

void good_own_thread() {
  std::thread([]() -> Eager {
    sleep(1);
    co_await flush();
  }).detach();
}

Eager child_and_parent() {
  if (fork() == 0) {
    sleep(1);
    _exit(0);
  }
  sleep(1);
  // CHECK: :[[@LINE-1]]:3: warning: 'sleep' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:3: note: await a timer
  co_await flush();
}

Eager prepare() { co_return; }
Eager only_the_second_await_suspends(std::mutex &mutex) {
  std::lock_guard guard(mutex);
  co_await prepare();
  co_await flush();
  // CHECK: :[[@LINE-1]]:3: warning: lock 'guard' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-4]]:19: note: the lock is taken here
  // CHECK: :[[@LINE-3]]:3: note: release the lock before suspending, or use a mutex that is awaited
}

void back_off() { sleep(1); }
void evict() { back_off(); }
Eager near_and_far() {
  back_off();
  // CHECK: :[[@LINE-1]]:3: warning: 'back_off' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-5]]:19: note: 'sleep' blocks here
  // CHECK: :[[@LINE-3]]:3: note: await a timer
  evict();
  // CHECK: :[[@LINE-1]]:3: remark: 'evict' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-8]]:16: note: through this call of 'back_off'
  // CHECK: :[[@LINE-10]]:19: note: 'sleep' blocks here
  // CHECK: :[[@LINE-4]]:3: note: await a timer
  co_await flush();
}

[[noreturn]] void refuse() {
  sleep(1);
  throw 1;
}
Eager bad_before_throw() {
  co_await flush();
  refuse();
  // CHECK: :[[@LINE-1]]:3: warning: 'refuse' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-7]]:3: note: 'sleep' blocks here
  // CHECK: :[[@LINE-3]]:3: note: await a timer
}
