//===--- Lint.h - Runs the checks on one translation unit -------*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_LINT_H
#define AWAITLINT_TOOL_CLI_LINT_H

#include "tool/cli/Job.h"

namespace awaitlint {

/// Parses and checks in this process, whose working directory it changes.
llvm::Expected<JobResult> lint(const Job &Work);

} // namespace awaitlint

#endif // AWAITLINT_TOOL_CLI_LINT_H
