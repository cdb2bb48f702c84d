//===--- BuildCommand.h - Any build's command, for Clang --------*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_PROJECT_BUILDCOMMAND_H
#define AWAITLINT_TOOL_CLI_PROJECT_BUILDCOMMAND_H

#include "clang/Tooling/CompilationDatabase.h"
#include "llvm/Support/Error.h"
#include <optional>

namespace awaitlint::cli {

/// Rewrites the command of a build, which may be meant for GCC, into one with
/// which Clang reads the same code. The result names no input file. There is
/// none if the command does not compile a C++ source.
llvm::Expected<std::optional<std::vector<std::string>>>
translateBuildCommand(const clang::tooling::CompileCommand &Command);

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_PROJECT_BUILDCOMMAND_H
