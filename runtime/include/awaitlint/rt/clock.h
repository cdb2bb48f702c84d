// The runtime's time, which is virtual in a simulation.

#ifndef AWAITLINT_RT_CLOCK_H
#define AWAITLINT_RT_CLOCK_H

#include <chrono>

namespace awaitlint::rt {

using Duration = std::chrono::steady_clock::duration;
using Instant = std::chrono::steady_clock::time_point;

/// The time of the runtime that runs the caller, or else of the steady clock.
Instant now() noexcept;

} // namespace awaitlint::rt

#endif // AWAITLINT_RT_CLOCK_H
