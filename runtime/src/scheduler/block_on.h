// The loop of a thread that waits for one task.

#ifndef AWAITLINT_RT_SRC_SCHEDULER_BLOCK_ON_H
#define AWAITLINT_RT_SRC_SCHEDULER_BLOCK_ON_H

#include "scheduler/loop_scheduler.h"

#include <source_location>

namespace awaitlint::rt::detail {

/// Launches `root` in `local_set`, or else in the main scheduler. Until it has
/// finished, runs the tasks of those of the two that have no threads of their
/// own.
void block_on(TaskCore& root, Environment& environment,
              LoopScheduler* local_set, std::source_location where);

} // namespace awaitlint::rt::detail

#endif // AWAITLINT_RT_SRC_SCHEDULER_BLOCK_ON_H
