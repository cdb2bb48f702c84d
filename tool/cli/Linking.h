//===--- Linking.h - Solves each file with the others -----------*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_LINKING_H
#define AWAITLINT_TOOL_CLI_LINKING_H

#include "tool/cli/Runner.h"

namespace awaitlint::cli {

/// Adds to each of \p Parsed the findings that its bundle has with the bodies
/// in all the others. A file that can't be solved goes to \p Fail, and loses
/// its result.
llvm::Error
solveTogether(Runner &Workers, llvm::ArrayRef<Job> Jobs,
              llvm::MutableArrayRef<std::optional<JobResult>> Parsed,
              llvm::function_ref<void(const Job &, llvm::Error)> Fail);

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_LINKING_H
