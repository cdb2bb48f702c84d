#include <awaitlint/rt/notify.h>

namespace awaitlint::rt {

/// A woken waiter holds a `notify_one`; `notify_all` only dismisses waiters.
class detail::NotifyState final : public WaitSource {
public:
  void notify_one() noexcept {
    if (waiters.empty())
      stored = true;
    else
      waiters.wake_front();
  }

  WaitQueue waiters;
  std::uint64_t broadcasts = 0;
  bool stored = false;

private:
  void on_cancelled(const Waiter& waiter) noexcept override {
    if (waiter.is_woken())
      notify_one();
  }
};

Notified::Notified(const std::shared_ptr<detail::NotifyState>& state)
    : waiter_(state) {
  const auto lock = state->lock();
  broadcasts_seen_ = state->broadcasts;
}

bool Notified::poll(detail::Context& context) {
  const auto lock = waiter_->lock();
  if (waiter_.is_woken() || waiter_->broadcasts != broadcasts_seen_ ||
      std::exchange(waiter_->stored, false)) {
    waiter_.leave();
    return true;
  }
  waiter_->waiters.enqueue(waiter_, context);
  return false;
}

Notify::Notify() : state_(std::make_shared<detail::NotifyState>()) {}

void Notify::notify_one() const {
  const auto lock = state_->lock();
  state_->notify_one();
}

void Notify::notify_all() const {
  const auto lock = state_->lock();
  ++state_->broadcasts;
  state_->waiters.dismiss_all();
}

} // namespace awaitlint::rt
