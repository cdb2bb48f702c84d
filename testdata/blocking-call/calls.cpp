// Calls that stall the thread of a coroutine, and those that only look so.
// RUN: %check_lint %s

#include "../Inputs/rt.h"
#include <condition_variable>
#include <coroutine>
#include <future>
#include <iostream>
#include <latch>
#include <semaphore>
#include <thread>
#include <unistd.h>

Task<> flush();
int compute();
void hidden();

Task<> bad_sleep() {
  std::this_thread::sleep_for(5ms);
  // CHECK: :[[@LINE-1]]:3: warning: 'sleep_for' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:3: note: await a timer
  co_return;
}

Task<> bad_posix_sleep() {
  co_await flush();
  usleep(100);
  // CHECK: :[[@LINE-1]]:3: warning: 'usleep' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:3: note: await a timer
}

void back_off() { std::this_thread::sleep_for(5ms); }
void retry() { back_off(); }

Task<> bad_two_helpers_down() {
  retry();
  // CHECK: :[[@LINE-1]]:3: remark: 'retry' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-5]]:16: note: through this call of 'back_off'
  // CHECK: :[[@LINE-7]]:19: note: 'sleep_for' blocks here
  // CHECK: :[[@LINE-4]]:3: note: await a timer
  co_return;
}

Task<> good_caller_of_a_blocking_coroutine() { co_await bad_sleep(); }

Task<int> bad_future() {
  std::future<int> sum = std::async(compute);
  co_await flush();
  co_return sum.get();
  // CHECK: :[[@LINE-1]]:17: warning: 'get' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:17: note: await an asynchronous form of the call, or run it on a pool for blocking work
}

Task<int> bad_future_parameter(std::future<int> sum) {
  co_return sum.get();
  // CHECK: :[[@LINE-1]]:17: warning: 'get' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:17: note: await an asynchronous form of the call, or run it on a pool for blocking work
}

Task<int> bad_timed_wait(std::future<int> sum) {
  sum.wait_for(1s);
  // CHECK: :[[@LINE-1]]:7: warning: 'wait_for' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:7: note: await an asynchronous form of the call, or run it on a pool for blocking work
  co_return sum.get();
}

Task<int> good_polled_future(std::future<int> sum) {
  while (sum.wait_for(0s) != std::future_status::ready)
    co_await rt::sleep(1ms);
  co_return sum.get();
}

Task<int> good_kept_promise() {
  std::promise<int> promise;
  std::future<int> answer = promise.get_future();
  promise.set_value(42);
  co_return answer.get();
}

Task<std::future<int>> finished();
Task<int> good_awaited_future() { co_return (co_await finished()).get(); }

Task<> bad_condition(std::mutex &mutex, std::condition_variable &changed,
                     bool &done) {
  std::unique_lock lock(mutex);
  changed.wait(lock, [&] { return done; });
  // CHECK: :[[@LINE-1]]:11: warning: 'wait' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:11: note: await an asynchronous form of the call, or run it on a pool for blocking work
  co_return;
}

Task<> good_mutex_and_logging(std::mutex &mutex, int &count) {
  const std::lock_guard lock(mutex);
  std::cout << ++count << std::endl;
  co_return;
}

Task<> bad_join(std::thread &worker) {
  worker.join();
  // CHECK: :[[@LINE-1]]:10: warning: 'join' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:10: note: await an asynchronous form of the call, or run it on a pool for blocking work
  co_return;
}

Task<> bad_latch_and_semaphore(std::latch &start, std::binary_semaphore &turn) {
  start.wait();
  // CHECK: :[[@LINE-1]]:9: warning: 'wait' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:9: note: await an asynchronous form of the call, or run it on a pool for blocking work
  turn.acquire();
  // CHECK: :[[@LINE-1]]:8: warning: 'acquire' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:8: note: await an asynchronous form of the call, or run it on a pool for blocking work
  co_return;
}

Task<bool> good_attempt(std::binary_semaphore &turn) {
  co_return turn.try_acquire();
}

Task<> bad_bridge(rt::Runtime &runtime) {
  runtime.block_on(flush());
  // CHECK: :[[@LINE-1]]:11: warning: 'block_on' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:11: note: await the work instead
  co_return;
}

void good_bridge_outside(rt::Runtime &runtime) { runtime.block_on(flush()); }

Task<> good_blocking_pool() { co_await rt::spawn_blocking([] { retry(); }); }

Task<> good_own_thread() {
  std::thread([] { retry(); }).detach();
  co_return;
}

Task<> bad_lambda_called_here() {
  const auto pause = [] { retry(); };
  pause();
  // CHECK: :[[@LINE-1]]:3: remark: 'pause' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-3]]:27: note: through this call of 'retry'
  // CHECK: :[[@LINE-107]]:16: note: through this call of 'back_off'
  // CHECK: :[[@LINE-109]]:19: note: 'sleep_for' blocks here
  // CHECK: :[[@LINE-5]]:3: note: await a timer
  co_return;
}

Task<> good_lambda_never_called() {
  const auto pause = [] { retry(); };
  co_return;
}

void save(bool wait) {
  if (wait)
    back_off();
}

Task<> good_flag_rules_it_out() {
  save(false);
  co_return;
}

Task<> bad_flag_asks_for_it() {
  save(true);
  // CHECK: :[[@LINE-1]]:3: remark: 'save' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-11]]:5: note: through this call of 'back_off'
  // CHECK: :[[@LINE-133]]:19: note: 'sleep_for' blocks here
  // CHECK: :[[@LINE-4]]:3: note: await a timer
  co_return;
}

struct Worker {
  ~Worker() { thread.join(); }
  std::thread thread;
};

Task<> bad_destructor() {
  {
    Worker worker;
    co_await flush();
  }
  // CHECK: :[[@LINE-1]]:3: remark: the code that runs here blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-10]]:22: note: 'join' blocks here
  // CHECK: :[[@LINE-3]]:3: note: await an asynchronous form of the call, or run it on a pool for blocking work
  co_await flush();
}

Task<> good_hidden_body() {
  hidden();
  co_return;
}

template <class T> Task<T> bad_template(T value) {
  back_off();
  // CHECK: :[[@LINE-1]]:3: warning: 'back_off' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-162]]:19: note: 'sleep_for' blocks here
  // CHECK: :[[@LINE-3]]:3: note: in 'bad_template<int>'
  // CHECK: :[[@LINE-4]]:3: note: await a timer
  co_return value;
}
Task<> instantiate() {
  co_await bad_template(1);
  co_await bad_template(2.0);
}

struct Numbers {
  struct promise_type {
    Numbers get_return_object();
    std::suspend_always initial_suspend();
    std::suspend_always final_suspend() noexcept;
    std::suspend_always yield_value(int);
    void return_void();
    void unhandled_exception();
  };
  int next();
};

Numbers good_synchronous_generator() {
  back_off();
  co_yield 1;
}

Task<> good_timer() { co_await rt::sleep(5ms); }

void good_plain_function() { retry(); }

Task<int> take(std::future<int> &sum) { co_return sum.get(); }

Task<int> good_ready_in_the_caller(std::future<int> sum) {
  while (sum.wait_for(0s) != std::future_status::ready)
    co_await rt::sleep(1ms);
  co_return co_await take(sum);
}

Task<int> bad_not_ready_in_the_caller() {
  std::future<int> sum = std::async(compute);
  co_return co_await take(sum);
  // CHECK: :[[@LINE-1]]:22: warning: 'take' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-12]]:55: note: 'get' blocks here
  // CHECK: :[[@LINE-3]]:22: note: await an asynchronous form of the call, or run it on a pool for blocking work
}

// An overload of a C function is none of its kind.
void system(std::string_view name, int priority);
Task<> ok_overload_of_system() {
  system("mail", 1);
  co_return;
}

// An override has the role of what it overrides.
struct Store {
  AWAITLINT_BLOCKS() virtual void sync() = 0;
};
struct DiskStore : Store {
  void sync() override;
};

Task<> bad_override(DiskStore &store) {
  store.sync();
  // CHECK: :[[@LINE-1]]:9: warning: 'sync' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:9: note: await an asynchronous form of the call, or run it on a pool for blocking work
  co_return;
}
