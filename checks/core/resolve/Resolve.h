//===--- Resolve.h - Turns events into actions ------------------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_CORE_RESOLVE_RESOLVE_H
#define AWAITLINT_CHECKS_CORE_RESOLVE_RESOLVE_H

#include "checks/core/Flows.h"

namespace awaitlint {

/// Fills in \p Out, and returns how many steps that took. Past the limit on
/// steps, the flow does nothing.
uint64_t resolveFunction(Flows &All, const Memory &Entry, Flow &Out);

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_CORE_RESOLVE_RESOLVE_H
