//===--- Solve.h - Runs the checks on a file's bundle -----------*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_WORKER_SOLVE_H
#define AWAITLINT_TOOL_CLI_WORKER_SOLVE_H

#include "checks/core/Core.h"
#include "tool/cli/Files.h"
#include "tool/cli/worker/Job.h"

namespace awaitlint::cli {

/// Finds the hazards of a file from its bundle and the others in \p All, and
/// parses nothing. It changes the process's current folder.
JobResult solve(const Job &Work, const Library &All, llvm::StringRef Copies);

/// Packs \p Copies for solve(), which reads them in place of the disk's files.
std::string packCopies(const FileTexts &Copies);

std::vector<UnknownCall> listUnknown(Core &Facts,
                                     const clang::SourceManager &Sources);

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_WORKER_SOLVE_H
