//===--- Lifetimes.h - What the end of an object runs -----------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_CORE_RESOLVE_LIFETIMES_H
#define AWAITLINT_CHECKS_CORE_RESOLVE_LIFETIMES_H

#include "checks/core/resolve/FlowWriter.h"

namespace awaitlint {

/// Runs the destructors of what \p Ended covers, gives its permits back, and
/// writes it.
void end(FlowWriter &W, action::End Ended, bool Unwinds = false);
/// Ends \p Object, which another has taken over, and runs nothing.
void discard(FlowWriter &W, Place Object);

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_CORE_RESOLVE_LIFETIMES_H
