//===--- Concurrency.h - How a task stands to others ------------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_CORE_CONCURRENCY_H
#define AWAITLINT_CHECKS_CORE_CONCURRENCY_H

#include "checks/core/CallPath.h"

namespace awaitlint {

/// The Start of the task whose path begins at \p Begin, if it has one.
std::optional<Point> startOf(Point Begin);

/// Whether the task that starts at \p At is left to itself: it is in no group,
/// and its statement drops the handle, or hands it to another such task.
bool isAbandoned(Point At);

/// Whether the wait at the leaf of \p Path has a time limit, or is in a race.
bool mayGiveUp(const CallPath &Path);

/// The thread lock that the function has taken before \p At, and still holds.
Place threadLockAt(Point At);

/// The tests by which \p Round, a loop of \p In, is left.
llvm::SmallVector<Point> exitsOf(const Flow &In, const Loop &Round);

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_CORE_CONCURRENCY_H
