// Waits for a POSIX signal.

#ifndef AWAITLINT_RT_SIGNAL_H
#define AWAITLINT_RT_SIGNAL_H

#include <awaitlint/rt/detail/waiter.h>
#include <awaitlint/rt/result.h>

#include <memory>
#include <utility>

namespace awaitlint::rt {
namespace detail {
class SignalState;
} // namespace detail

/// Catches a signal for as long as it exists. Each Signal for one number sees
/// every delivery, and the earlier disposition comes back with the last.
class Signal {
public:
  class [[nodiscard]] AWAITLINT_TASK(start: lazy) Wait final : public detail::Event {
  public:
    explicit Wait(std::shared_ptr<detail::SignalState> state);

  private:
    bool poll(detail::Context& context) override;

    std::shared_ptr<detail::SignalState> state_;
    detail::Waiter waiter_;
  };

  /// Call it from a task. In a simulation no signal is caught or ever seen.
  static Result<Signal> listen(int number);

  /// Ends at the next delivery, or at once if there has been one since the last
  /// wait. Several deliveries count as one.
  ///
  /// Cancel safety: safe; no delivery is used up.
  AWAITLINT_OPERATION(grade: consuming, direction: read, input: message)
  Wait wait() { return Wait(state_); }

private:
  explicit Signal(std::shared_ptr<detail::SignalState> state) noexcept
      : state_(std::move(state)) {}

  std::shared_ptr<detail::SignalState> state_;
};

} // namespace awaitlint::rt

#endif // AWAITLINT_RT_SIGNAL_H
