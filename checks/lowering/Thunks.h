//===--- Thunks.h - Small functions that a library supplies -----*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_LOWERING_THUNKS_H
#define AWAITLINT_CHECKS_LOWERING_THUNKS_H

#include "checks/graph/Function.h"

namespace awaitlint {

/// Writes a destructor that makes the call \p Site, with its own object as the
/// last argument.
void lowerDestructor(CallSite Site, Function &Graph, PlaceTable &Places);

/// Writes a destructor that locks the guard which its object points to.
void lowerRelock(Function &Graph, PlaceTable &Places);

/// Writes the `operator()` of a wrapper such as `std::function`. It takes its
/// arguments as \p Site passes them, and lends them to the wrapper's content.
void lowerForwarder(CallSite Site, Function &Graph, PlaceTable &Places);

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_LOWERING_THUNKS_H
