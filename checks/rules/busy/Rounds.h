//===--- Rounds.h - The rounds of a loop that may spin ----------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_RULES_BUSY_ROUNDS_H
#define AWAITLINT_CHECKS_RULES_BUSY_ROUNDS_H

#include "checks/core/CallPath.h"

namespace awaitlint {

/// The innermost loop around the birth of a mark, in the function at hand.
const Loop *loopOf(const CallPath &Birth);

/// Whether \p At is where \p Round comes back to its beginning.
bool repeats(Point At, const Loop &Round);

/// Whether \p At changes something that outlasts a round of \p Round, or else
/// the callee that it is in.
bool makesProgress(Point At, const Loop *Round);

/// Whether the condition of \p Round looks at something that its rounds change.
bool isBounded(const Flow &In, const Loop &Round);

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_RULES_BUSY_ROUNDS_H
