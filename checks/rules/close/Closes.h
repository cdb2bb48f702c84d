//===--- Closes.h - A skipped close of what is no local ---------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_RULES_CLOSE_CLOSES_H
#define AWAITLINT_CHECKS_RULES_CLOSE_CLOSES_H

#include "checks/core/Core.h"
#include "checks/rules/Finding.h"

namespace awaitlint {

/// Reports a close that only a continuation for success makes, and a member
/// that is reset without the close that it gets elsewhere.
Findings checkLentObjects(Core &Facts);

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_RULES_CLOSE_CLOSES_H
