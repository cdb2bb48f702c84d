// A captured guard that is unlocked stays so while the lambda is suspended.
// RUN: %check_lint %s

#include "../../Inputs/rt.h"

Task<> bad_locked_by_lambda(std::mutex &mutex) {
  std::unique_lock guard(mutex, std::defer_lock);
  auto lock_later = [&]() -> Task<> {
    co_await rt::sleep(1s);
    if (!guard.owns_lock())
      guard.lock();
  };
  co_await lock_later();
  co_await rt::sleep(1s);
  // CHECK: :[[@LINE-1]]:3: warning: lock 'guard' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-3]]:12: note: through this call
  // CHECK: :[[@LINE-6]]:13: note: the lock is taken here
  // CHECK: :[[@LINE-4]]:3: note: release the lock before suspending, or use a mutex that is awaited
}
