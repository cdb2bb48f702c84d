// RUN: %check_lint %s -- %conda_folly
// REQUIRES: conda-folly

#include <folly/Synchronized.h>
#include <folly/coro/AsyncGenerator.h>
#include <folly/coro/AsyncScope.h>
#include <folly/coro/BlockingWait.h>
#include <folly/coro/BoundedQueue.h>
#include <folly/coro/Collect.h>
#include <folly/coro/DetachOnCancel.h>
#include <folly/coro/Invoke.h>
#include <folly/coro/Mutex.h>
#include <folly/coro/SharedPromise.h>
#include <folly/coro/Sleep.h>
#include <folly/coro/Synchronized.h>
#include <folly/coro/TimedWait.h>
#include <folly/coro/Timeout.h>
#include <folly/coro/UnboundedQueue.h>
#include <folly/executors/CPUThreadPoolExecutor.h>
#include <folly/fibers/Semaphore.h>

namespace coro = folly::coro;
using namespace std::chrono_literals;
using task = coro::Task<void>;
using queue = coro::UnboundedQueue<int>;

task work(int);
coro::Task<int> fetch();
folly::Executor *pool;
void use(int);

task bad_dequeue_under_timeout(queue &jobs) {
  for (;;)
    try {
      use(co_await coro::timeout(jobs.dequeue(), 1s));
      // CHECK: :[[@LINE-1]]:34: warning: 'dequeue' can finish and still lose, which drops what it took from 'jobs' [async-cancel-unsafe-select]
      // CHECK: :[[@LINE-4]]:3: note: this loop comes round again
      // CHECK: :[[@LINE-3]]:34: note: use 'timeoutNoDiscard', which keeps a late result, and catch 'OperationCancelled' in place of 'FutureTimeout'
    } catch (const folly::FutureTimeout &) {
    }
}

task ok_expiry_propagates(queue &jobs) {
  for (;;)
    use(co_await coro::timeout(jobs.dequeue(), 1s));
}

task ok_late_item_is_returned(queue &jobs) {
  for (;;)
    if (auto job = co_await coro::co_awaitTry(coro::timeoutNoDiscard(jobs.dequeue(), 1s)); job.hasValue())
      use(*job);
}

task bad_generator_is_cancelled(coro::AsyncGenerator<int> rows) {
  for (;;) {
    auto row = co_await coro::co_awaitTry(coro::timeout(rows.next(), 1s));
    // CHECK: :[[@LINE-1]]:57: warning: cancelling 'next' ruins 'rows', which is then used again [async-cancel-unsafe-select]
    // CHECK: :[[@LINE-3]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-3]]:57: note: read the generator in a task of its own that feeds a queue, and wait on the queue with 'co_try_dequeue_for'
    if (row.hasException())
      continue;
    if (!*row)
      break;
  }
}

task ok_generator_is_given_up(coro::AsyncGenerator<int> rows) {
  for (;;) {
    auto row = co_await coro::co_awaitTry(coro::timeout(rows.next(), 1s));
    if (row.hasException<folly::FutureTimeout>() || !*row)
      co_return;
  }
}

task ok_shutdown_wins(queue &jobs) {
  for (;;) {
    auto [index, job] = co_await coro::collectAny(jobs.dequeue(), fetch());
    if (index == 1)
      break;
    use(*job);
  }
}

task take(coro::Mutex &mutex) { co_await mutex.co_lock(); }

task bad_late_lock(coro::Mutex &mutex) {
  co_await coro::timeout(take(mutex), 1s);
  // CHECK: :[[@LINE-1]]:26: warning: 'take' can get a permit from 'mutex' and still lose, so that the permit is never given back [async-cancel-unsafe-select]
  // CHECK: :[[@LINE-5]]:48: note: 'co_lock' is the step that loses
  // CHECK: :[[@LINE-3]]:26: note: take the lock with its 'co_scoped_' form, whose guard unlocks when it is dropped; the wait itself can't be cancelled
  mutex.unlock();
}

task take_and_release(coro::Mutex &mutex) {
  co_await mutex.co_lock();
  mutex.unlock();
}

task ok_lock_is_released_inside(coro::Mutex &mutex) {
  co_await coro::timeout(take_and_release(mutex), 1s);
}

task bad_locked_pointer(folly::Synchronized<std::vector<int>> &ids) {
  auto locked = ids.rlock();
  for (int id : *locked)
    co_await work(id);
    // CHECK: :[[@LINE-1]]:5: warning: lock 'locked' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
    // CHECK: :[[@LINE-4]]:21: note: the lock is taken here
    // CHECK: :[[@LINE-3]]:5: note: release the lock before suspending, or use a mutex that is awaited
}

task ok_locked_pointer_is_released(folly::Synchronized<std::vector<int>> &ids) {
  auto locked = ids.wlock();
  const int id = locked->back();
  locked.unlock();
  co_await work(id);
  co_await work(ids.copy().front());
}

task bad_lock_is_released_at_scope_exit(std::mutex &mutex) {
  mutex.lock();
  SCOPE_EXIT { mutex.unlock(); };
  co_await work(0);
  // CHECK: :[[@LINE-1]]:3: warning: lock 'mutex' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-4]]:9: note: the lock is taken here
  // CHECK: :[[@LINE-3]]:3: note: release the lock before suspending, or use a mutex that is awaited
}

task ok_scope_exit_has_run(std::mutex &mutex) {
  {
    mutex.lock();
    SCOPE_EXIT { mutex.unlock(); };
  }
  co_await work(0);
}

task ok_async_synchronized(coro::Synchronized<int> &count) {
  auto locked = co_await count.wLock();
  co_await work(*locked);
}

task ok_failure_under_a_lock(std::mutex &mutex) {
  std::lock_guard guard(mutex);
  co_await coro::co_current_executor;
  co_yield coro::co_error(std::runtime_error("closed"));
}

task bad_started_for_each_row(coro::AsyncGenerator<int> rows) {
  while (auto row = co_await rows.next())
    co_withExecutor(pool, work(*row)).start();
    // CHECK: :[[@LINE-1]]:39: warning: a task is started for each message, and nothing caps how many run at once [async-unbounded-spawn]
    // CHECK: :[[@LINE-3]]:3: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-3]]:39: note: await 'co_wait' on a fibers::Semaphore before each start, and signal it from a scope guard in the task
}

task bad_permit_inside_the_task(queue &jobs, coro::AsyncScope &scope, folly::fibers::Semaphore &slots) {
  for (;;) {
    const int id = co_await jobs.dequeue();
    scope.add(co_withExecutor(pool, coro::co_invoke([&slots, id]() -> task {
    // CHECK: :[[@LINE-1]]:11: warning: a task is started for each message, and nothing caps how many run at once: a task that waits for its permit is already in flight [async-unbounded-spawn]
    // CHECK: :[[@LINE-4]]:3: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE+2]]:22: note: the task takes its permit here
    // CHECK: :[[@LINE-4]]:11: note: use 'collectAllWindowed', or await 'co_wait' on a fibers::Semaphore before each spawn and signal it from a scope guard in the task
      co_await slots.co_wait();
      SCOPE_EXIT { slots.signal(); };
      co_await work(id);
    })));
  }
}

task ok_permit_before_the_task(queue &jobs, coro::AsyncScope &scope, folly::fibers::Semaphore &slots) {
  for (;;) {
    const int id = co_await jobs.dequeue();
    co_await slots.co_wait();
    scope.add(co_withExecutor(pool, coro::co_invoke([&slots, id]() -> task {
      SCOPE_EXIT { slots.signal(); };
      co_await work(id);
    })));
  }
}

task ok_scope_is_measured(queue &jobs, coro::AsyncScope &scope) {
  for (;;)
    if (const int id = co_await jobs.dequeue(); scope.remaining() < 64)
      scope.add(co_withExecutor(pool, work(id)));
}

task bad_future_is_awaited_twice() {
  auto running = co_withExecutor(pool, fetch()).start();
  co_await coro::co_awaitTry(std::move(running));
  use(co_await std::move(running));
  // CHECK: :[[@LINE-1]]:7: warning: 'running' is awaited after it was moved from, and has no result left to give [async-await-after-completion]
  // CHECK: :[[@LINE-3]]:30: note: it is moved from here
  // CHECK: :[[@LINE-3]]:7: note: keep the first result, or make a new task
}

task bad_timed_wait() {
  co_await coro::timed_wait(fetch(), 1s);
  // CHECK: :[[@LINE-1]]:12: warning: when this timeout expires, the work keeps running, and nothing can stop or join it [async-timeout-drops-handle]
  // CHECK: :[[@LINE-2]]:29: note: the work starts here
  // CHECK: :[[@LINE-3]]:12: note: if the work heeds cancellation, give it unstarted to 'coro::timeoutNoDiscard', which throws 'OperationCancelled'; otherwise keep its future and await it later
}

task detaching() { co_await coro::detachOnCancel(work(0)); }

task bad_callee_detaches() {
  co_await coro::timeout(detaching(), 1s);
  // CHECK: :[[@LINE-1]]:12: warning: when this timeout expires, the work keeps running, and nothing can stop or join it [async-timeout-drops-handle]
  // CHECK: :[[@LINE-2]]:26: note: through this call of 'detaching'
  // CHECK: :[[@LINE-6]]:50: note: the work starts here
  // CHECK: :[[@LINE-4]]:12: note: keep a handle, and abort the work with it when it loses
}

task ok_one_subscription(coro::SharedPromise<int> &shared) {
  co_await coro::timed_wait(shared.getFuture(), 1s);
}

task ok_timeout_waits_for_a_started_task() {
  co_await coro::timeout(co_withExecutor(pool, fetch()).start(), 1s);
}

task bad_blocking_waits(folly::SemiFuture<int> answer, folly::Baton<> &posted,
                        folly::fibers::Semaphore &slots) {
  use(coro::blockingWait(fetch()));
  // CHECK: :[[@LINE-1]]:7: warning: 'blockingWait' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:7: note: await the work instead
  use(std::move(answer).get());
  // CHECK: :[[@LINE-1]]:25: warning: 'get' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:25: note: await the future instead
  posted.wait();
  // CHECK: :[[@LINE-1]]:10: warning: 'wait' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:10: note: await a 'coro::Baton' instead
  slots.wait();
  // CHECK: :[[@LINE-1]]:9: warning: 'wait' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:9: note: await an asynchronous form of the call, or run it on a pool for blocking work
  co_return;
}

void ok_blocking_wait_outside_a_coroutine() { use(coro::blockingWait(fetch())); }

task ok_future_is_ready(folly::SemiFuture<int> answer) {
  if (answer.isReady())
    use(std::move(answer).get());
  co_return;
}

task compress() {
  std::this_thread::sleep_for(1s);
  co_return;
}

task ok_blocks_on_a_pool(folly::CPUThreadPoolExecutor &threads) {
  co_await co_withExecutor(&threads, compress());
}

task use_later(const int &number) {
  co_await coro::sleep(1s);
  use(number);
}

void bad_started_task_borrows(int number) {
  co_withExecutor(pool, use_later(number)).start();
  // CHECK: :[[@LINE-1]]:44: warning: this work outlives 'number', which it borrows [async-dangling-borrow]
  // CHECK: :[[@LINE-6]]:7: note: the work uses it here
  // CHECK: :[[@LINE+2]]:1: note: 'number' ends here
  // CHECK: :[[@LINE-4]]:44: note: give the work a copy or a share of its own, or await its end first
}

void bad_scope_outlives_the_owner(coro::AsyncScope &scope, int number) {
  scope.add(co_withExecutor(pool, use_later(number)));
  // CHECK: :[[@LINE-1]]:9: warning: this work outlives 'number', which it borrows [async-dangling-borrow]
  // CHECK: :[[@LINE-14]]:7: note: the work uses it here
  // CHECK: :[[@LINE+2]]:1: note: 'number' ends here
  // CHECK: :[[@LINE-4]]:9: note: give the work a copy or a share of its own, or await its end first
}

task ok_scope_is_joined(int number) {
  coro::AsyncScope scope;
  scope.add(co_withExecutor(pool, use_later(number)));
  co_await scope.joinAsync();
}

task bad_closure_is_called(int number) {
  return [number]() -> task { co_await use_later(number); }();
  // CHECK: :[[@LINE-1]]:10: warning: this coroutine lambda outlives its closure, which holds its captures [async-dangling-borrow]
  // CHECK: :[[@LINE-28]]:7: note: the work uses it here
  // CHECK: :[[@LINE+2]]:1: note: its closure ends here
  // CHECK: :[[@LINE-4]]:10: note: pass the captures as parameters, or keep the lambda alive until its work ends
}

task ok_closure_is_kept(int number) {
  return coro::co_invoke([number]() -> task { co_await use_later(number); });
}

task ok_argument_is_kept(int number) { return coro::co_invoke(&use_later, number); }

task bad_lock_is_only_requested(coro::Mutex &mutex) {
  auto guard = mutex.co_scoped_lock();
  // CHECK: :[[@LINE-1]]:22: warning: the result of 'co_scoped_lock' is never awaited, so the code after it runs without the lock or permit [async-discarded-task]
  // CHECK: :[[@LINE-2]]:22: note: 'guard' holds only the request
  // CHECK: :[[@LINE-3]]:22: note: await it with 'co_await'
  co_await work(0);
}

void bad_task_gets_an_executor_and_no_start() {
  (void)co_withExecutor(pool, work(0));
  // CHECK: :[[@LINE-1]]:9: warning: the result of 'co_withExecutor' is never awaited, so the work never runs [async-discarded-task]
  // CHECK: :[[@LINE-2]]:9: note: await it with 'co_await', or spawn it
}

void ok_task_is_started() { co_withExecutor(pool, work(0)).start(); }

thread_local int depth;

task bad_thread_local_is_lent() {
  co_await use_later(depth);
  // CHECK: :[[@LINE-1]]:12: warning: the awaited work uses thread-local 'depth' after a suspension, when another task or thread may have it [async-thread-local-across-await]
  // CHECK: :[[@LINE-60]]:7: note: it is used here
  // CHECK: :[[@LINE-62]]:3: note: the coroutine suspends here
  // CHECK: :[[@LINE-4]]:12: note: copy what is needed into the coroutine's frame before it suspends
}

task ok_thread_local_is_copied() { co_await work(depth); }

void ok_bound_to_a_pool_and_kept(std::vector<coro::TaskWithExecutor<void>> &later,
                                 folly::CPUThreadPoolExecutor &workers) {
  later.push_back(co_withExecutor(&workers, coro::co_invoke([]() -> task {
                                    std::this_thread::sleep_for(1s);
                                    co_return;
                                  })));
}

task bad_polls_a_queue(queue &jobs) {
  for (;;)
    // CHECK: :[[@LINE-1]]:3: warning: this loop waits for a change without suspending, so no other task can run on its thread [async-busy-loop]
    // CHECK: :[[@LINE-2]]:3: note: await a signal from the task that makes the change, or a timer
    if (const auto job = jobs.try_dequeue())
      co_await work(*job);
}

task stop(coro::AsyncScope &scope) { co_await scope.joinAsync(); }

void bad_task_joins_its_own_scope(coro::AsyncScope &scope) {
  scope.add(co_withExecutor(pool, stop(scope)));
  // CHECK: :[[@LINE-1]]:35: warning: this task waits for all the work in 'scope', of which it is a part [async-deadlock]
  // CHECK: :[[@LINE-5]]:38: note: it waits here
  // CHECK: :[[@LINE-3]]:9: note: it becomes a part here
  // CHECK: :[[@LINE-4]]:35: note: leave the group first, or ask its owner to do the wait
}

void ok_task_joins_another_scope(coro::AsyncScope &scope, coro::AsyncScope &other) {
  scope.add(co_withExecutor(pool, stop(other)));
}
