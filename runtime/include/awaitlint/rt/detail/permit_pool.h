// The fair counter behind a semaphore, a mutex and a channel's capacity.

#ifndef AWAITLINT_RT_DETAIL_PERMIT_POOL_H
#define AWAITLINT_RT_DETAIL_PERMIT_POOL_H

#include <awaitlint/rt/detail/waiter.h>

#include <cstddef>

namespace awaitlint::rt::detail {

/// A released permit is set aside for the oldest waiter at once, so nobody can
/// overtake it. Every call needs the lock of the source that owns the pool.
class PermitPool {
public:
  explicit PermitPool(std::size_t permits) noexcept : available_(permits) {}

  std::size_t available() const noexcept { return available_; }
  bool try_acquire(std::size_t count) noexcept;
  /// Takes the waiter's amount, or queues it.
  bool poll_acquire(Waiter& waiter, const Context& context) noexcept;
  void release(std::size_t count) noexcept;
  /// Passes on what was set aside for a cancelled waiter.
  void on_cancelled(const Waiter& waiter) noexcept;
  /// Wakes every waiter with no permit. The counts mean nothing afterwards.
  void close() noexcept { waiters_.wake_all(); }

private:
  std::size_t available_;
  WaitQueue waiters_;
};

} // namespace awaitlint::rt::detail

#endif // AWAITLINT_RT_DETAIL_PERMIT_POOL_H
