//===--- Invoke.h - Calls of functions with a body --------------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_CORE_RESOLVE_INVOKE_H
#define AWAITLINT_CHECKS_CORE_RESOLVE_INVOKE_H

#include "checks/core/resolve/FlowWriter.h"

namespace awaitlint {

/// What a parameter is given. Either may be null.
struct Slot {
  /// The value that becomes the parameter.
  Place Value;
  /// What that points to.
  Place Pointee;
};

/// Writes the call of \p Id, whose result goes to \p Dest.
void invoke(FlowWriter &W, FunctionId Id, llvm::ArrayRef<Slot> Slots,
            Place Dest, Trail Site, action::Occasion When);

/// Drops all that a body which can't be followed might change.
void giveUp(FlowWriter &W, llvm::ArrayRef<Place> Arguments, Place Dest);

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_CORE_RESOLVE_INVOKE_H
