//===--- InFlight.h - Tasks that outlive their round ------------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_RULES_SPAWN_INFLIGHT_H
#define AWAITLINT_CHECKS_RULES_SPAWN_INFLIGHT_H

#include "checks/core/Property.h"
#include "checks/core/Signals.h"

namespace awaitlint {

struct Running {
  /// Its handle, the group or container that it is in, or else Nowhere.
  Place Holder;
  /// Where it stays when its handle is dropped.
  Place Group = {};
  /// Holder is no handle of its own, so the next task doesn't replace it.
  bool IsLoose = false;
  bool Detaches = false;
  /// The outermost loop that has come round since it started.
  std::optional<unsigned> Loop = {};
  auto operator<=>(const Running &) const = default;
};

/// Reports a task that still runs when its spawn comes again, or when its
/// function calls itself.
class InFlight final : public Property<Running> {
public:
  explicit InFlight(Core &Facts);

private:
  void begin(Point At, Output &Out) override;
  void transfer(Point At, Running Now, Output &Out) override;
  bool awaitsSignal(Point At, const CallPath &Birth);

  Signals Joins;
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_RULES_SPAWN_INFLIGHT_H
