//===--- CompilerSetup.h - What no flag of Clang's can say ------*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_WORKER_COMPILERSETUP_H
#define AWAITLINT_TOOL_CLI_WORKER_COMPILERSETUP_H

#include "tool/cli/worker/Job.h"

namespace clang {
class CompilerInstance;
} // namespace clang

namespace awaitlint::cli {

/// Makes Clang read the code of \p Work as its own compiler would. It must be
/// called before the target is created.
void setUpCompiler(clang::CompilerInstance &Compiler, const Job &Work);

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_WORKER_COMPILERSETUP_H
