//===--- FindingBuilder.h - Resolves a diagnostic ---------------*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_WORKER_FINDINGBUILDER_H
#define AWAITLINT_TOOL_CLI_WORKER_FINDINGBUILDER_H

#include "checks/project/Bundle.h"
#include "clang-tidy/ClangTidyDiagnosticConsumer.h"
#include "tool/cli/report/Finding.h"

namespace awaitlint::cli {

/// The code that diagnostics point into.
struct SourceView {
  const clang::SourceManager &Sources;
  const clang::LangOptions &Language;
  /// Null if the code was only preprocessed.
  std::function<EnclosingFunction(clang::SourceLocation)> FindEnclosing;
};

/// The start of the file at \p Path. Invalid if that was not read.
clang::SourceLocation findStart(const clang::SourceManager &Sources,
                                llvm::StringRef Path);

/// The line that \p Location is on.
Span lineOf(clang::SourceLocation Location,
            const clang::SourceManager &Sources);

/// Resolves clang-tidy's byte offsets while the source is still open. Without
/// \p Code, as after an error in the flags, nothing has a location.
Finding buildFinding(const clang::tidy::ClangTidyError &Diagnostic,
                     const SourceView *Code);

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_WORKER_FINDINGBUILDER_H
