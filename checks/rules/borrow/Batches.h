//===--- Batches.h - Work that a loop joins in batches ----------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_RULES_BORROW_BATCHES_H
#define AWAITLINT_CHECKS_RULES_BORROW_BATCHES_H

#include "checks/core/Sources.h"

namespace awaitlint {

/// Whether \p Branch may make its loop join the tasks in \p Batch before it
/// ends, since it tests what the loop's own condition does:
///
///   if (batch.size() == 8 || next == items.end()) co_await join(batch);
bool joinsLastBatch(Core &Facts, Sources &Values, Point Branch, Place Batch);

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_RULES_BORROW_BATCHES_H
