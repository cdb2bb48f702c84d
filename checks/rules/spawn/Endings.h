//===--- Endings.h - What ends a task, or bars the next ---------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_RULES_SPAWN_ENDINGS_H
#define AWAITLINT_CHECKS_RULES_SPAWN_ENDINGS_H

#include "checks/rules/spawn/Cycle.h"
#include "checks/rules/spawn/Effects.h"

namespace awaitlint {

/// Whether the function of \p Branch, or a task that it starts before that
/// suspends, changes the state which the branch tests. That is how work is
/// started only when none is pending:
///
///   if (!pending_.valid()) { pending_ = done.future(); spawn(refresh()); }
bool changesOwnCondition(Effects &All, Point Branch);

/// A close by the loop, or by a task of its round that never suspends.
struct Closing {
  Place Object;
  NodeId At = 0;
  /// It may come after a suspension of the callee at that node.
  bool IsLate = false;
};

/// Whether the task is cancelled within a round, since what it waits on is
/// closed: an object of the round's own, or a timer that is set again.
bool isEndedByRound(const Cycle &Round, llvm::ArrayRef<Effect> Task,
                    llvm::ArrayRef<Closing> Closes);

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_RULES_SPAWN_ENDINGS_H
