// Adds a duration to an instant.

#ifndef AWAITLINT_RT_SRC_TIME_AFTER_H
#define AWAITLINT_RT_SRC_TIME_AFTER_H

#include <awaitlint/rt/clock.h>

namespace awaitlint::rt::detail {

/// Saturates, so that Duration::max() can stand for no limit.
inline Instant after(Instant start, Duration duration) noexcept {
  if (duration <= Duration::zero())
    return start;
  return start > Instant::max() - duration ? Instant::max() : start + duration;
}

} // namespace awaitlint::rt::detail

#endif // AWAITLINT_RT_SRC_TIME_AFTER_H
