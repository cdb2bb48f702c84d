// A lock that may be held across an await.

#ifndef AWAITLINT_RT_MUTEX_H
#define AWAITLINT_RT_MUTEX_H

#include <awaitlint/rt/semaphore.h>

#include <optional>

namespace awaitlint::rt {

/// Unlocks when it is destroyed or released, on whichever thread that is.
using MutexGuard = Permit;

/// Fair and not recursive. Waiting for it suspends the task, not the thread.
class Mutex {
public:
  Mutex() = default;
  Mutex(const Mutex&) = delete;
  Mutex& operator=(const Mutex&) = delete;
  ~Mutex() = default;

  /// Gives a MutexGuard.
  ///
  /// Cancel safety: takes nothing, but loses its place in the queue. While it
  /// is lent and not awaited, it keeps that place and blocks those behind it.
  AWAITLINT_OPERATION(grade: consuming, takes: permit, locks: true)
  Acquire lock() noexcept { return semaphore_.acquire(); }

  AWAITLINT_OPERATION(synchronous: true, takes: permit)
  std::optional<MutexGuard> try_lock() { return semaphore_.try_acquire(); }

private:
  Semaphore semaphore_{1};
};

} // namespace awaitlint::rt

#endif // AWAITLINT_RT_MUTEX_H
