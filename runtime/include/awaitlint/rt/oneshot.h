// A channel for a single value.

#ifndef AWAITLINT_RT_ONESHOT_H
#define AWAITLINT_RT_ONESHOT_H

#include <awaitlint/rt/awaitable.h>
#include <awaitlint/rt/detail/waiter.h>
#include <awaitlint/rt/result.h>
#include <awaitlint/rt/send_error.h>

#include <memory>
#include <optional>
#include <utility>

namespace awaitlint::rt {
namespace detail {

template <class T>
struct OneshotState final : WaitSource {
  std::optional<T> value;
  WaitQueue receiver;
  bool sender_done = false;
  bool receiver_dropped = false;
};

} // namespace detail

namespace oneshot {

template <class T>
class Sender {
public:
  explicit Sender(std::shared_ptr<detail::OneshotState<T>> state) noexcept
      : state_(std::move(state)) {}
  Sender(Sender&&) noexcept = default;
  Sender& operator=(Sender other) noexcept {
    state_.swap(other.state_);
    return *this;
  }
  ~Sender() {
    if (!state_)
      return;
    const auto lock = state_->lock();
    state_->sender_done = true;
    state_->receiver.wake_all();
  }

  /// Never waits. The error gives the value back if the receiver is gone.
  /// Throws UsageError the second time.
  Result<void, SendError<T>> send(T value) {
    if (!state_)
      throw UsageError("this oneshot sender has been used");
    const Sender used = std::move(*this);
    const auto lock = used.state_->lock();
    if (used.state_->receiver_dropped)
      return SendError<T>(std::move(value), SendFailure::closed);
    used.state_->value.emplace(std::move(value));
    return {};
  }

  /// Whether sending is no longer of any use.
  bool is_closed() const {
    if (!state_)
      return true;
    const auto lock = state_->lock();
    return state_->receiver_dropped;
  }

private:
  std::shared_ptr<detail::OneshotState<T>> state_;
};

/// Awaiting it gives the value, or an empty optional if the sender was dropped.
///
/// Cancel safety: safe when lent. Given by value, losing closes the channel.
template <class T>
class [[nodiscard]] AWAITLINT_TASK(start: eager, await: once, drop: cancels) Receiver final : public detail::Future<std::optional<T>> {
public:
  explicit Receiver(std::shared_ptr<detail::OneshotState<T>> state) noexcept
      : state_(std::move(state)) {}
  Receiver(Receiver&&) noexcept = default;
  Receiver& operator=(Receiver&& other) noexcept {
    if (this != &other) {
      close();
      state_ = std::move(other.state_);
      detail::Future<std::optional<T>>::operator=(std::move(other));
    }
    return *this;
  }
  ~Receiver() override { close(); }

private:
  bool poll(detail::Context& context) override {
    const auto lock = state_->lock();
    if (state_->sender_done)
      state_.leave();
    else
      state_->receiver.enqueue(state_, context);
    return state_->sender_done;
  }

  std::optional<T> take() override { return std::move(state_->value); }

  void close() noexcept {
    if (!state_.has_source())
      return;
    const auto lock = state_->lock();
    state_->receiver_dropped = true;
  }

  detail::WaiterOn<detail::OneshotState<T>> state_;
};

template <class T>
std::pair<Sender<T>, Receiver<T>> channel() {
  const auto state = std::make_shared<detail::OneshotState<T>>();
  return {Sender<T>(state), Receiver<T>(state)};
}

} // namespace oneshot
} // namespace awaitlint::rt

#endif // AWAITLINT_RT_ONESHOT_H
