// What the hazard monitor records.

#ifndef AWAITLINT_RT_HAZARD_H
#define AWAITLINT_RT_HAZARD_H

#include <cstddef>
#include <cstdint>
#include <source_location>
#include <string>
#include <vector>

namespace awaitlint::rt {

enum class HazardKind : std::uint8_t {
  /// A branch lost with progress on an object, which was then used again.
  lost_progress,
  /// A coroutine suspended while it held a lock that blocks threads.
  lock_held_at_suspension,
  /// The most tasks from one spawn that were alive at once.
  peak_tasks,
  /// A one-shot future was awaited after it had finished or been moved from.
  await_after_completion,
  /// The last handle of a running task was dropped after it lost a race.
  orphaned_task,
  /// A service was called with no reservation.
  call_without_ready,
};

enum class Quantity : std::uint8_t { none, bytes, items, locks, tasks };

/// Source locations of nested awaits, outermost first.
using AwaitChain = std::vector<std::source_location>;

/// All the occurrences of one kind of hazard at one chain of awaits.
struct Hazard {
  HazardKind kind{};
  /// For `peak_tasks`, the location of the spawn alone. For
  /// `call_without_ready`, it ends in the location of the call.
  AwaitChain chain;
  /// The sum over all occurrences; for `peak_tasks`, the peak.
  std::size_t count = 0;
  Quantity unit = Quantity::none;
  std::size_t occurrences = 0;
};

/// One line, such as `lost-progress a.cpp:20 a.cpp:9 bytes=3 times=1`.
std::string to_string(const Hazard& hazard);

} // namespace awaitlint::rt

#endif // AWAITLINT_RT_HAZARD_H
