// Waits for a time.

#ifndef AWAITLINT_RT_SLEEP_H
#define AWAITLINT_RT_SLEEP_H

#include <awaitlint/rt/awaitable.h>
#include <awaitlint/rt/clock.h>
#include <awaitlint/rt/detail/timer.h>

#include <variant>

namespace awaitlint::rt {

class [[nodiscard]] AWAITLINT_TASK(start: lazy) Sleep final : public detail::Event {
public:
  explicit Sleep(ClampedInstant deadline) noexcept : end_(Instant(deadline)) {}
  explicit Sleep(ClampedDuration duration) noexcept;

private:
  bool poll(detail::Context& context) override;

  /// A Duration if it was made outside a task, where no runtime's clock is
  /// known.
  std::variant<Instant, Duration> end_;
  detail::Timer timer_;
};

/// Finishes `duration` after this call; if made outside a task, after it is
/// first awaited.
///
/// Cancel safety: safe.
AWAITLINT_OPERATION(grade: stateless, family: timer, sleeps: true)
inline Sleep sleep(ClampedDuration duration) noexcept {
  return Sleep(duration);
}

/// Cancel safety: safe.
AWAITLINT_OPERATION(grade: stateless, family: timer, sleeps: true)
inline Sleep sleep_until(ClampedInstant deadline) noexcept {
  return Sleep(deadline);
}

} // namespace awaitlint::rt

#endif // AWAITLINT_RT_SLEEP_H
