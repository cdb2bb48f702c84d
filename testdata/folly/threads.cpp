// What folly's coroutines meet of its threads, event loops, futures and fibers.
// RUN: %check_lint %s -- %conda_folly
// REQUIRES: conda-folly

#include <folly/Synchronized.h>
#include <folly/ThreadLocal.h>
#include <folly/coro/Retry.h>
#include <folly/coro/Synchronized.h>
#include <folly/executors/IOThreadPoolExecutor.h>
#include <folly/executors/ThreadedExecutor.h>
#include <folly/fibers/FiberManager.h>
#include <folly/fibers/TimedMutex.h>
#include <folly/io/async/EventBase.h>

namespace coro = folly::coro;
using namespace std::chrono_literals;
using task = coro::Task<void>;

task save();
task upload(const std::string &);
std::string render();
folly::ThreadLocal<std::string> scratch;

task bad_object_of_a_thread_is_kept() {
  std::string &mine = *scratch;
  co_await save();
  mine.clear();
  // CHECK: :[[@LINE-1]]:8: warning: 'mine' refers to thread-local 'scratch' after a suspension, when another task or thread may have it [async-thread-local-across-await]
  // CHECK: :[[@LINE-3]]:3: note: the coroutine suspends here
  // CHECK: :[[@LINE-3]]:8: note: copy what is needed into the coroutine's frame before it suspends
}

task ok_object_of_a_thread_is_fetched_again() {
  scratch->clear();
  co_await save();
  scratch->clear();
}

task bad_sleep_under_the_lock(folly::Synchronized<int> &count) {
  count.withWLock([](auto &) { std::this_thread::sleep_for(1s); });
  // CHECK: :[[@LINE-1]]:32: warning: 'sleep_for' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:32: note: await a timer
  co_return;
}

task ok_lock_ends_with_the_callable(folly::Synchronized<std::vector<task>> &later) {
  task next = save();
  later.withWLockPtr([&](auto tasks) { tasks->push_back(std::move(next)); });
  co_await save();
}

task bad_lock_is_not_awaited(coro::Synchronized<int> &count) {
  auto locked = count.wLock();
  // CHECK: :[[@LINE-1]]:23: warning: the result of 'wLock' is never awaited, so the code after it runs without the lock or permit [async-discarded-task]
  // CHECK: :[[@LINE-2]]:23: note: 'locked' holds only the request
  // CHECK: :[[@LINE-3]]:23: note: await it with 'co_await', and keep any guard that it returns
  co_await save();
}

task bad_retry_outlives_the_body() {
  std::string body = render();
  return coro::retryN(3, [&] { return upload(body); });
  // CHECK: :[[@LINE-1]]:10: warning: this work outlives 'body', which it borrows [async-dangling-borrow]
  // CHECK: :[[@LINE+2]]:1: note: 'body' ends here
  // CHECK: :[[@LINE-3]]:10: note: give the work a copy or a share of its own, or await its end first
}

task ok_retry_copies_its_callable() {
  auto attempt = [body = render()] { return upload(body); };
  return coro::retryWithExponentialBackoff(3, 1ms, 1s, 0.1, attempt);
}

task bad_waits_for_a_loop(folly::EventBase &loop) {
  loop.runInEventBaseThreadAndWait([] {});
  // CHECK: :[[@LINE-1]]:8: warning: 'runInEventBaseThreadAndWait' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:8: note: await the work with 'co_withExecutor' on that EventBase
  co_return;
}

task ok_may_be_on_that_loop(folly::EventBase &loop) {
  loop.runImmediatelyOrRunInEventBaseThreadAndWait([] {});
  co_return;
}

void ok_loop_runs_the_task(folly::EventBase &loop) {
  std::string body = render();
  co_withExecutor(&loop, upload(body)).start();
  loop.loop();
}

void ok_future_is_driven(folly::EventBase &loop) {
  std::string body = render();
  upload(body).semi().via(&loop).getVia(&loop);
}

void ok_future_is_polled(folly::Executor *executor) {
  std::string body = render();
  auto running = co_withExecutor(executor, upload(body)).start();
  while (!running.isReady())
    std::this_thread::yield();
}

task bad_future_is_waited_for(folly::SemiFuture<int> pending) {
  std::move(pending).getTry();
  // CHECK: :[[@LINE-1]]:22: warning: 'getTry' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:22: note: await the future instead
  co_return;
}

task ok_future_is_ready() {
  folly::makeSemiFuture(1).get();
  co_return;
}

task ok_continuation_runs_elsewhere(folly::Executor *executor) {
  co_await folly::via(executor).thenValue([](auto) { std::this_thread::sleep_for(1s); });
}

void bad_threads_are_event_loops(folly::IOThreadPoolExecutor &loops) {
  co_withExecutor(&loops, []() -> task {
    std::this_thread::sleep_for(1s);
    // CHECK: :[[@LINE-1]]:5: warning: 'sleep_for' blocks the thread, and with it every task that runs there [async-blocking-call]
    // CHECK: :[[@LINE-2]]:5: note: await a timer
    co_return;
  }()).start();
}

void ok_thread_of_its_own(folly::ThreadedExecutor &threads) {
  co_withExecutor(&threads, []() -> task {
    std::this_thread::sleep_for(1s);
    co_return;
  }()).start();
}

task bad_baton_outside_a_fiber(folly::fibers::Baton &done) {
  done.wait();
  // CHECK: :[[@LINE-1]]:8: warning: 'wait' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:8: note: await the baton instead
  co_return;
}

task ok_baton_in_a_fiber(folly::fibers::FiberManager &fibers, folly::fibers::Baton &done) {
  co_await fibers.addTaskFuture([&] { done.wait(); });
}

task bad_mutex_of_fibers(folly::fibers::TimedMutex &mutex) {
  std::lock_guard guard(mutex);
  co_await save();
  // CHECK: :[[@LINE-1]]:3: warning: lock 'guard' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-3]]:19: note: the lock is taken here
  // CHECK: :[[@LINE-3]]:3: note: release the lock before suspending, or use a mutex that is awaited
}

task bad_lock_is_taken_again(folly::Synchronized<int> &count) {
  auto locked = count.wlock();
  {
    auto unlocked = locked.scopedUnlock();
    co_await save();
  }
  co_await save();
  // CHECK: :[[@LINE-1]]:3: warning: lock 'locked' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-3]]:3: note: through the destructor that runs here
  // CHECK: :[[@LINE-6]]:28: note: the lock is taken here
  // CHECK: :[[@LINE-4]]:3: note: release the lock before suspending, or use a mutex that is awaited
}

task ok_upgrade_moves_the_lock_out(folly::Synchronized<int> &count) {
  auto reading = count.ulock();
  ++*reading.moveFromUpgradeToWrite();
  co_await save();
}

void bad_semi_starts_nothing() {
  (void)save().semi();
  // CHECK: :[[@LINE-1]]:16: warning: the result of 'semi' is never awaited, so the work never runs [async-discarded-task]
  // CHECK: :[[@LINE-2]]:16: note: await it with 'co_await', or spawn it
}

void bad_cancel_stops_nothing(folly::Executor *executor) {
  std::string body = render();
  auto running = upload(body).semi().via(executor);
  // CHECK: :[[@LINE-1]]:38: warning: this work outlives 'body', which it borrows [async-dangling-borrow]
  // CHECK: :[[@LINE+3]]:1: note: 'body' ends here
  // CHECK: :[[@LINE-3]]:38: note: give the work a copy or a share of its own, or await its end first
  running.cancel();
}
