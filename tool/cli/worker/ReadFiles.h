//===--- ReadFiles.h - The files that a parse has read ----------*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_WORKER_READFILES_H
#define AWAITLINT_TOOL_CLI_WORKER_READFILES_H

#include "tool/cli/worker/Job.h"

namespace clang {
class CompilerInstance;
} // namespace clang

namespace awaitlint::cli {

/// Fills the lists of files in \p Result, apart from those of a preamble. The
/// paths in `Files` are as they were spelled.
void listReadFiles(const clang::CompilerInstance &Compiler, const Job &Work,
                   JobResult &Result);

/// Whether a header that the user named came in as a system header.
bool readOwnFileAsSystemHeader(const clang::CompilerInstance &Compiler,
                               const Job &Work);

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_WORKER_READFILES_H
