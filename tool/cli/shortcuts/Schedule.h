//===--- Schedule.h - Which jobs share a preamble ---------------*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_SHORTCUTS_SCHEDULE_H
#define AWAITLINT_TOOL_CLI_SHORTCUTS_SCHEDULE_H

#include "tool/cli/cache/Store.h"
#include "tool/cli/shortcuts/Directives.h"
#include "tool/cli/worker/Job.h"

namespace awaitlint::cli {

/// A job that has to be done, and what its main file shows at a glance.
struct PendingJob {
  Job Work;
  /// Its position in the caller's list.
  size_t Number = 0;
  size_t SourceSize = 0;
  /// Read only for a job that may take a preamble.
  Directives Lines = {};
};

/// Gives a preamble to the jobs that gain from one, and puts all in the order
/// in which to start them. \p Cache, if any, keeps preambles for later runs.
void schedule(std::vector<PendingJob> &Jobs, llvm::StringRef Tool,
              const Store *Cache);

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_SHORTCUTS_SCHEDULE_H
