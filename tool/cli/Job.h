//===--- Job.h - What a worker is given and gives back ----------*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_JOB_H
#define AWAITLINT_TOOL_CLI_JOB_H

#include "clang-tidy/ClangTidyOptions.h"
#include "clang/Tooling/CompilationDatabase.h"
#include "clang/Tooling/Core/Diagnostic.h"
#include "llvm/Support/Error.h"
#include <vector>

namespace awaitlint {

/// One translation unit to lint. A worker needs nothing else: it reads neither
/// the compilation database nor a configuration file.
struct Job {
  clang::tooling::CompileCommand Command;
  clang::tidy::ClangTidyOptions Options;
};

/// What linting one translation unit gave. Locations name files by real path.
struct JobResult {
  /// Hazards in the code. Those that `WarningsAsErrors` promotes are errors.
  std::vector<clang::tooling::Diagnostic> Findings;
  /// Why some of the code was not analysed: a compile error, a bad model, ...
  std::vector<clang::tooling::Diagnostic> Failures;
  /// What the checks printed. It travels as the worker's standard output.
  std::string Dump;
};

/// Write and read the YAML that passes between processes. The path "-" stands
/// for the standard stream.
/// \{
llvm::Error writeJob(llvm::StringRef Path, Job Value);
llvm::Expected<Job> readJob(llvm::StringRef Path);
llvm::Error writeJobResult(llvm::StringRef Path, JobResult Value);
llvm::Expected<JobResult> readJobResult(llvm::StringRef Path);
/// \}

} // namespace awaitlint

#endif // AWAITLINT_TOOL_CLI_JOB_H
