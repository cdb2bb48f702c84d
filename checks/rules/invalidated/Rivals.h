//===--- Rivals.h - Who else changes a member -------------------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_RULES_INVALIDATED_RIVALS_H
#define AWAITLINT_CHECKS_RULES_INVALIDATED_RIVALS_H

#include "checks/core/Handshakes.h"
#include "checks/core/LocksTaken.h"

namespace awaitlint {

/// Finds a change that another task can make while a reader is suspended.
class Rivals {
public:
  explicit Rivals(Core &Facts)
      : Facts(Facts), Index(Facts), Locks(Facts, Index), Signs(Facts) {}

  /// The reader suspends at \p Suspension and relies on \p Object at \p Use.
  /// Both have one top flow, in whose names Object is.
  const Change *find(Place Object, const CallPath &Suspension,
                     const CallPath &Use,
                     llvm::function_ref<bool(ChangeKind)> Harms);

private:
  bool takesTurns(const Change &Made, const LocksTaken::Set &Held);

  Core &Facts;
  ClassIndex Index;
  LocksTaken Locks;
  Handshakes Signs;
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_RULES_INVALIDATED_RIVALS_H
