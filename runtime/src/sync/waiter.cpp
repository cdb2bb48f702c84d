#include <awaitlint/rt/detail/waiter.h>

namespace awaitlint::rt::detail {

Waiter& Waiter::operator=(Waiter&& other) noexcept {
  if (this != &other) {
    if (enlisted_)
      cancel();
    take_place_of(other);
  }
  return *this;
}

void Waiter::unlink() noexcept {
  previous->next = next;
  next->previous = previous;
}

void Waiter::cancel() noexcept {
  const auto lock = source_->lock();
  if (is_queued())
    unlink();
  source_->on_cancelled(*this);
  state_ = State::idle;
  enlisted_ = false;
}

void Waiter::take_place_of(Waiter& other) noexcept {
  source_ = std::move(other.source_);
  amount_ = other.amount_;
  enlisted_ = std::exchange(other.enlisted_, false);
  if (!enlisted_)
    return;
  const auto lock = source_->lock();
  waker_ = std::move(other.waker_);
  state_ = std::exchange(other.state_, State::idle);
  if (is_queued()) {
    previous = other.previous;
    next = other.next;
    previous->next = next->previous = this;
  }
}

void WaitQueue::enqueue(Waiter& waiter, const Context& context) noexcept {
  waiter.waker_.point_at(*context.waker);
  if (waiter.is_queued())
    return;
  waiter.state_ = Waiter::State::queued;
  waiter.enlisted_ = true;
  waiter.previous = ends_.previous;
  waiter.next = &ends_;
  ends_.previous->next = &waiter;
  ends_.previous = &waiter;
}

void WaitQueue::wake_front() noexcept {
  auto& waiter = static_cast<Waiter&>(*ends_.next);
  waiter.unlink();
  waiter.state_ = Waiter::State::woken;
  waiter.waker_->wake();
}

void WaitQueue::dismiss_all() noexcept {
  while (!empty()) {
    auto& waiter = static_cast<Waiter&>(*ends_.next);
    wake_front();
    waiter.state_ = Waiter::State::idle;
  }
}

} // namespace awaitlint::rt::detail
