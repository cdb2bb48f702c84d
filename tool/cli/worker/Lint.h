//===--- Lint.h - Runs the checks on one translation unit -------*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_WORKER_LINT_H
#define AWAITLINT_TOOL_CLI_WORKER_LINT_H

#include "tool/cli/worker/Job.h"

namespace awaitlint::cli {

/// Does a job in this process, whose working directory it changes.
llvm::Expected<JobResult> lint(const Job &Work);

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_WORKER_LINT_H
