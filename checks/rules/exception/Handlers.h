//===--- Handlers.h - A handler that misses its failure ---------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_RULES_EXCEPTION_HANDLERS_H
#define AWAITLINT_CHECKS_RULES_EXCEPTION_HANDLERS_H

#include "checks/core/Core.h"
#include "checks/rules/Finding.h"

namespace awaitlint {

/// Reports a `try` around a lazy task that is only made and returned.
void checkReturnedTasks(const Flow &In, Findings &Found);

/// Reports an operand whose exception doesn't end its race against a timer.
void checkRaces(const Flow &In, Findings &Found);

/// Reports an await that ends a background loop which handles other failures.
void checkLoops(Core &Facts, const Flow &In, Findings &Found);

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_RULES_EXCEPTION_HANDLERS_H
