// Records hazards as they really happen.

#ifndef AWAITLINT_RT_MONITOR_H
#define AWAITLINT_RT_MONITOR_H

#include <awaitlint/rt/hazard.h>

#include <vector>

namespace awaitlint::rt {

/// Watches every runtime of the process for as long as it exists. Make it
/// before the tasks that it should see. Locks are seen only in a program that
/// links `awaitlint::rt-lock-tracking`.
class HazardMonitor {
public:
  /// Throws UsageError if there is another.
  HazardMonitor();
  HazardMonitor(const HazardMonitor&) = delete;
  HazardMonitor& operator=(const HazardMonitor&) = delete;
  ~HazardMonitor();

  /// In the order of their first occurrence. Can be called from any thread.
  std::vector<Hazard> records() const;
  std::vector<Hazard> records(HazardKind kind) const;
};

/// Tells the monitor that all that the calling coroutine has read or received
/// so far is dealt with, or stored where cancelling it loses nothing. The
/// monitor sees data enter a frame, but cannot see it leave.
void progress_saved() noexcept;

} // namespace awaitlint::rt

#endif // AWAITLINT_RT_MONITOR_H
