//===--- OwnTimeouts.h - Timeouts made of a spawn and a timer ---*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_RULES_TIMEOUT_OWNTIMEOUTS_H
#define AWAITLINT_CHECKS_RULES_TIMEOUT_OWNTIMEOUTS_H

#include "checks/core/Core.h"
#include "checks/rules/Finding.h"

namespace awaitlint {

/// Finds the functions that return on expiry, and do nothing about the task:
///
///   spawn([timer] { co_await work(); timer->cancel(); });
///   co_await timer->wait();
///   co_return result;
Findings findOwnTimeouts(Core &Facts);

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_RULES_TIMEOUT_OWNTIMEOUTS_H
