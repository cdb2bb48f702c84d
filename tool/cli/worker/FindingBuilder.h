//===--- FindingBuilder.h - Resolves a diagnostic ---------------*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_WORKER_FINDINGBUILDER_H
#define AWAITLINT_TOOL_CLI_WORKER_FINDINGBUILDER_H

#include "tool/cli/report/Finding.h"

namespace clang {
class CompilerInstance;
namespace tidy {
struct ClangTidyError;
} // namespace tidy
} // namespace clang

namespace awaitlint::cli {

/// Resolves clang-tidy's byte offsets while the source and the AST still exist.
/// Without \p Compiler, as after an error in the flags, nothing has a location.
Finding buildFinding(const clang::tidy::ClangTidyError &Diagnostic,
                     const clang::CompilerInstance *Compiler);

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_WORKER_FINDINGBUILDER_H
