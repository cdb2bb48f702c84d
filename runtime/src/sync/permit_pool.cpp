#include <awaitlint/rt/detail/permit_pool.h>

namespace awaitlint::rt::detail {

bool PermitPool::try_acquire(std::size_t count) noexcept {
  if (!waiters_.empty() || available_ < count)
    return false;
  available_ -= count;
  return true;
}

bool PermitPool::poll_acquire(Waiter& waiter, const Context& context) noexcept {
  if (waiter.is_woken() || try_acquire(waiter.amount())) {
    waiter.leave();
    return true;
  }
  waiters_.enqueue(waiter, context);
  return false;
}

void PermitPool::release(std::size_t count) noexcept {
  available_ += count;
  while (!waiters_.empty() && waiters_.front().amount() <= available_) {
    available_ -= waiters_.front().amount();
    waiters_.wake_front();
  }
}

void PermitPool::on_cancelled(const Waiter& waiter) noexcept {
  // Even with nothing to give back, a smaller request may now be at the front.
  release(waiter.is_woken() ? waiter.amount() : 0);
}

} // namespace awaitlint::rt::detail
