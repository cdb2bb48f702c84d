// The runtime's time, which is virtual in a simulation.

#ifndef AWAITLINT_RT_CLOCK_H
#define AWAITLINT_RT_CLOCK_H

#include <chrono>
#include <concepts>

namespace awaitlint::rt {

using Duration = std::chrono::steady_clock::duration;
using Instant = std::chrono::steady_clock::time_point;

/// A Duration that is made from a coarser one without overflow, so that
/// `std::chrono::seconds::max()` means no limit too.
struct ClampedDuration : Duration {
  ClampedDuration() = default;

  template <class Rep, class Period>
    requires std::convertible_to<std::chrono::duration<Rep, Period>, Duration>
  constexpr ClampedDuration(std::chrono::duration<Rep, Period> length) noexcept
      : Duration(clamp(length)) {}

private:
  template <class Rep, class Period>
  static constexpr Duration
  clamp(std::chrono::duration<Rep, Period> length) noexcept {
    constexpr rep scale = std::ratio_divide<Period, period>::num;
    rep ticks{};
    if (!__builtin_mul_overflow(length.count(), scale, &ticks))
      return Duration(ticks);
    return length > length.zero() ? Duration::max() : Duration::min();
  }
};

/// The same for an Instant.
struct ClampedInstant : Instant {
  ClampedInstant() = default;

  template <std::convertible_to<Duration> Length>
  constexpr ClampedInstant(
      std::chrono::time_point<Instant::clock, Length> time) noexcept
      : Instant(Duration(ClampedDuration(time.time_since_epoch()))) {}
};

/// The time of the runtime that runs the caller, or else of the steady clock.
Instant now() noexcept;

} // namespace awaitlint::rt

#endif // AWAITLINT_RT_CLOCK_H
