//===--- Deadlock.h - The kinds of deadlock ---------------------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_RULES_DEADLOCK_DEADLOCK_H
#define AWAITLINT_CHECKS_RULES_DEADLOCK_DEADLOCK_H

#include "checks/core/ClassIndex.h"
#include "checks/rules/Finding.h"

namespace awaitlint {

/// Reports the waits that a held async lock keeps from ending.
void checkHeldLocks(Core &Facts, ClassIndex &Index, Findings &Found);

/// Reports a join before the cancellation that its work needs.
void checkJoins(Core &Facts, ClassIndex &Index, Findings &Found);

/// Reports a task that waits for a group which it is in.
void checkSelfJoins(Core &Facts, Findings &Found);

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_RULES_DEADLOCK_DEADLOCK_H
