// REQUIRES: abseil
// RUN: %check_lint %s

#include <absl/synchronization/blocking_counter.h>
#include <absl/synchronization/mutex.h>
#include <absl/synchronization/notification.h>
#include <absl/time/clock.h>
#include "../Inputs/stand-in.h"

struct task : stand_in::task<task, void> {};
task save();

task guard(absl::Mutex &mutex) {
  {
    absl::MutexLock lock(&mutex);
    co_await save();
    // CHECK: :[[@LINE-1]]:5: warning: lock 'lock' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
    // CHECK: :[[@LINE-3]]:21: note: the lock is taken here
    // CHECK: :[[@LINE-3]]:5: note: release the lock before suspending, or use a mutex that is awaited
  }
  co_await save();
}

task guard_with_condition(absl::Mutex &mutex, bool &ready) {
  absl::ReaderMutexLock lock(&mutex, absl::Condition(&ready));
  co_await save();
  // CHECK: :[[@LINE-1]]:3: warning: lock 'lock' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-3]]:25: note: the lock is taken here
  // CHECK: :[[@LINE-3]]:3: note: release the lock before suspending, or use a mutex that is awaited
}

task releasable(absl::Mutex &mutex) {
  absl::ReleasableMutexLock lock(&mutex);
  lock.Release();
  co_await save();
}

task tries(absl::Mutex &mutex) {
  while (!mutex.TryLock())
    co_await save();
  co_await save();
  // CHECK: :[[@LINE-1]]:3: warning: lock 'mutex' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-4]]:17: note: the lock is taken here
  // CHECK: :[[@LINE-3]]:3: note: release the lock before suspending, or use a mutex that is awaited
  mutex.Unlock();
  co_await save();
}

task held_after_expiry(absl::Mutex &mutex, bool &ready) {
  if (!mutex.LockWhenWithTimeout(absl::Condition(&ready), absl::Seconds(1)))
    co_await save();
    // CHECK: :[[@LINE-1]]:5: warning: lock 'mutex' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
    // CHECK: :[[@LINE-3]]:14: note: the lock is taken here
    // CHECK: :[[@LINE-3]]:5: note: release the lock before suspending, or use a mutex that is awaited
  mutex.Unlock();
}

task held_when_ready(absl::Mutex &mutex, bool &ready) {
  if (mutex.LockWhenWithTimeout(absl::Condition(&ready), absl::Seconds(1)))
    co_await save();
    // CHECK: :[[@LINE-1]]:5: warning: lock 'mutex' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
    // CHECK: :[[@LINE-3]]:13: note: the lock is taken here
    // CHECK: :[[@LINE-3]]:5: note: release the lock before suspending, or use a mutex that is awaited
  mutex.Unlock();
}

task waits(absl::Notification &started, absl::BlockingCounter &running) {
  absl::SleepFor(absl::Seconds(1));
  // CHECK: :[[@LINE-1]]:3: warning: 'SleepFor' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:3: note: await a timer
  started.WaitForNotification();
  // CHECK: :[[@LINE-1]]:11: warning: 'WaitForNotification' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:11: note: await an asynchronous form of the call, or run it on a pool for blocking work
  running.Wait();
  // CHECK: :[[@LINE-1]]:11: warning: 'Wait' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:11: note: await an asynchronous form of the call, or run it on a pool for blocking work
  co_return;
}

task only_signals(absl::Notification &started, absl::BlockingCounter &running) {
  if (started.HasBeenNotified())
    running.DecrementCount();
  co_return;
}
