// RUN: %check_lint %s -- -I %S/Inputs

#include <async_simple.h>
#include <mutex>
#include <thread>
using namespace async_simple;
using namespace async_simple::coro;
using namespace std::chrono_literals;

Lazy<int> load();
Lazy<> handle(int);

// async-timeout-drops-handle

Lazy<> abandons_the_loser() {
  co_await collectAny(load(), sleep(1s));
  // CHECK: :[[@LINE-1]]:12: warning: the work that loses this race keeps running, and nothing can stop or join it [async-timeout-drops-handle]
  // CHECK: :[[@LINE-2]]:23: note: the work starts here
  // CHECK: :[[@LINE-3]]:12: note: use 'collectAll<SignalType::Terminate>', which signals the others and waits for them; the work must heed the signal
}

Lazy<> signals_the_loser() {
  co_await collectAny<SignalType::Terminate>(load(), sleep(1s));
}

Lazy<> signals_and_waits() {
  co_await collectAll<SignalType::Terminate>(load(), sleep(1s));
}

// async-unbounded-spawn

Lazy<> starts_without_end(Executor *executor) {
  for (;;)
    handle(co_await load()).via(executor).detach();
    // CHECK: :[[@LINE-1]]:43: remark: a task is started for each round of the loop, and nothing caps how many run at once [async-unbounded-spawn]
    // CHECK: :[[@LINE-3]]:3: note: nothing here bounds this loop
    // CHECK: :[[@LINE-3]]:43: note: await 'acquire' on a 'CountingSemaphore' before each start; in the task, catch every exception and then await 'release'
}

Lazy<> releases(int job, CountingSemaphore<8> &limit) {
  co_await handle(job);
  co_await limit.release();
}

Lazy<> permit_before_start(CountingSemaphore<8> &limit) {
  for (;;) {
    const int job = co_await load();
    co_await limit.acquire();
    releases(job, limit).start([](Try<void>) {});
  }
}

// async-lock-across-await

Lazy<> spins_the_thread(SpinLock &lock) {
  ScopedSpinLock guard(lock);
  co_await load();
  // CHECK: :[[@LINE-1]]:3: warning: lock 'guard' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-3]]:18: note: the lock is taken here
  // CHECK: :[[@LINE-3]]:3: note: release the lock before suspending, or use a mutex that is awaited
}

Lazy<> awaited_locks(SpinLock &lock, Mutex &mutex) {
  auto first = co_await lock.coScopedLock();
  auto second = co_await mutex.coScopedLock();
  co_await load();
}

Lazy<> asks_for_the_executor(std::mutex &mutex) {
  std::lock_guard guard(mutex);
  co_await CurrentExecutor{};
}

// async-await-after-completion

Lazy<> awaits_an_lvalue_twice() {
  auto pending = handle(0);
  co_await pending;
  co_await pending;
  // CHECK: :[[@LINE-1]]:3: warning: 'pending' is awaited after it has completed, and has no result left to give [async-await-after-completion]
  // CHECK: :[[@LINE-3]]:3: note: it is first awaited here
  // CHECK: :[[@LINE-3]]:3: note: keep the first result, or make a new task
}

Lazy<> awaits_after_start() {
  auto pending = handle(0);
  pending.start([](Try<void>) {});
  co_await pending;
  // CHECK: :[[@LINE-1]]:3: warning: 'pending' is awaited after it was moved from, and has no result left to give [async-await-after-completion]
  // CHECK: :[[@LINE-3]]:3: note: it is moved from here
  // CHECK: :[[@LINE-3]]:3: note: keep the first result, or make a new task
}

Lazy<> retries_with_try() {
  auto pending = load();
  while ((co_await pending.coAwaitTry()).hasError()) {
  // CHECK: :[[@LINE-1]]:20: warning: 'pending' is awaited after it was moved from, and has no result left to give [async-await-after-completion]
  // CHECK: :[[@LINE-2]]:20: note: it is moved from here
  // CHECK: :[[@LINE-3]]:20: note: keep the first result, or make a new task
  }
}

// async-blocking-call

Lazy<int> waits_in_a_coroutine() {
  co_return syncAwait(load());
  // CHECK: :[[@LINE-1]]:13: warning: 'syncAwait' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:13: note: await the work instead
}

Lazy<int> gets_a_future(Future<int> answer) {
  co_return std::move(answer).get();
  // CHECK: :[[@LINE-1]]:31: warning: 'get' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:31: note: await the future instead
}

Lazy<> sleeps_on_a_pool(executors::SimpleExecutor &pool) {
  co_await dispatch(&pool);
  std::this_thread::sleep_for(1s);
}

// async-dangling-borrow

Lazy<> use_later(const int &number) {
  co_await load();
  co_await handle(number);
}

void started_task_borrows(int number) {
  use_later(number).start([](Try<void>) {});
  // CHECK: :[[@LINE-1]]:21: warning: this work outlives 'number', which it borrows [async-dangling-borrow]
  // CHECK: :[[@LINE-6]]:19: note: the work uses it here
  // CHECK: :[[@LINE+2]]:1: note: 'number' ends here
  // CHECK: :[[@LINE-4]]:21: note: give the work a copy or a share of its own, or await its end first
}

void waits_for_the_borrower(Executor *executor, int number) {
  syncAwait(use_later(number).via(executor));
}

Lazy<> joins_the_borrowers(int number) {
  co_await collectAll(use_later(number), use_later(number));
}

// async-discarded-task

Lazy<> only_requests_the_lock(Mutex &mutex) {
  auto guard = mutex.coScopedLock();
  // CHECK: :[[@LINE-1]]:22: warning: the result of 'coScopedLock' is never awaited, so the code after it runs without the lock or permit [async-discarded-task]
  // CHECK: :[[@LINE-2]]:22: note: 'guard' holds only the request
  // CHECK: :[[@LINE-3]]:22: note: await it with 'co_await', and keep any guard that it returns
  co_await load();
}

Lazy<> unlock_is_a_task(SharedMutex &mutex) {
  co_await mutex.coLock();
  (void)mutex.unlock();
  // CHECK: :[[@LINE-1]]:15: warning: the result of 'unlock' is never awaited, so the work never runs [async-discarded-task]
  // CHECK: :[[@LINE-2]]:15: note: await it with 'co_await', or spawn it
}

void only_picks_an_executor(Executor *executor) {
  (void)handle(0).via(executor);
  // CHECK: :[[@LINE-1]]:19: warning: the result of 'via' is never awaited, so the work never runs [async-discarded-task]
  // CHECK: :[[@LINE-2]]:19: note: await it with 'co_await', or spawn it
}
