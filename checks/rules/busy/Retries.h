//===--- Retries.h - A retry with no pause ----------------------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_RULES_BUSY_RETRIES_H
#define AWAITLINT_CHECKS_RULES_BUSY_RETRIES_H

#include "checks/core/Core.h"
#include "checks/rules/Finding.h"

namespace awaitlint {

/// Reports a loop that repeats a failed operation at once.
void checkRetries(Core &Facts, Findings &Found);

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_RULES_BUSY_RETRIES_H
