// Ticks at a fixed rate.

#ifndef AWAITLINT_RT_INTERVAL_H
#define AWAITLINT_RT_INTERVAL_H

#include <awaitlint/rt/awaitable.h>
#include <awaitlint/rt/clock.h>
#include <awaitlint/rt/detail/timer.h>

#include <optional>

namespace awaitlint::rt {

/// The first tick is due at once. After a delay, one late tick is given and
/// the other missed ones are skipped.
class Interval {
public:
  class [[nodiscard]] AWAITLINT_TASK(start: lazy) Tick final : public detail::Producer<Instant> {
  public:
    explicit Tick(Interval& interval) noexcept : interval_(&interval) {}

  private:
    bool poll(detail::Context& context) override;

    Interval* interval_;
    Instant due_;
    detail::Timer timer_;
  };

  /// Throws UsageError unless `period` is positive.
  explicit Interval(ClampedDuration period);

  /// Waits for the next tick, and gives the time at which it was due.
  ///
  /// Cancel safety: safe; no tick is used up.
  AWAITLINT_OPERATION(grade: stateless, family: timer, sleeps: true)
  Tick tick() & noexcept { return Tick(*this); }

private:
  Duration period_;
  std::optional<Instant> next_;
};

inline Interval interval(ClampedDuration period) { return Interval(period); }

} // namespace awaitlint::rt

#endif // AWAITLINT_RT_INTERVAL_H
