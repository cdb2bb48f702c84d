//===--- Batches.h - Work that a loop joins in batches ----------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_RULES_BORROW_BATCHES_H
#define AWAITLINT_CHECKS_RULES_BORROW_BATCHES_H

#include "checks/core/Signals.h"
#include "checks/core/Sources.h"

namespace awaitlint {

/// Whether \p Branch may make its loop join the tasks in \p Batch before it
/// ends, since it tests what the loop's own condition does:
///
///   if (batch.size() == 8 || next == items.end()) co_await join(batch);
bool joinsLastBatch(Core &Facts, Sources &Values, Point Branch, Place Batch);

/// Whether \p Branch skips a wait for the signal of the task of \p Birth only
/// when none is due: it is the condition of a later loop, or tests an object
/// that the task shares.
bool waitsIfPending(Core &Facts, Signals &Joins, Point Branch,
                    const CallPath &Birth);

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_RULES_BORROW_BATCHES_H
