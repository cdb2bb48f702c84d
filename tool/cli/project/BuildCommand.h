//===--- BuildCommand.h - Any build's command, for Clang --------*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_PROJECT_BUILDCOMMAND_H
#define AWAITLINT_TOOL_CLI_PROJECT_BUILDCOMMAND_H

#include "tool/cli/project/Database.h"

namespace awaitlint::cli {

enum class Language {
  Cxx,
  /// CUDA and HIP, which may have coroutines and can't be parsed.
  DeviceCxx,
  Other
};

struct ClangCommand {
  Language Kind = Language::Other;
  /// Empty unless it is C++. They name no input file.
  std::vector<std::string> Arguments;
};

enum class Warnings { Drop, Keep };

/// Rewrites the command of a build, which may be meant for another compiler,
/// into one with which Clang reads the same code.
llvm::Expected<ClangCommand>
translateBuildCommand(const clang::tooling::CompileCommand &Command,
                      const PrecompiledHeaders &Precompiled,
                      Warnings Wanted = Warnings::Drop);

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_PROJECT_BUILDCOMMAND_H
