//===--- Identity.h - What a finding is known by ----------------*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_WORKER_IDENTITY_H
#define AWAITLINT_TOOL_CLI_WORKER_IDENTITY_H

#include "checks/project/Bundle.h"

namespace clang {
class ASTContext;
class FunctionDecl;
class LangOptions;
} // namespace clang

namespace awaitlint::cli {

/// A piece of source, and a name for it that does not depend on its layout.
struct NamedRange {
  std::string Name;
  clang::CharSourceRange Range;
};

/// The function around \p Location, by its qualified name without parameters.
/// A lambda belongs to the function or the variable that it is written in.
EnclosingFunction findEnclosingFunction(clang::SourceLocation Location,
                                        const clang::ASTContext &Context);

/// All that enclose the bodies of \p Functions.
std::vector<EnclosingFunction>
outline(llvm::ArrayRef<const clang::FunctionDecl *> Functions);

/// The innermost in \p Outline that is around \p Location.
EnclosingFunction
findEnclosingFunction(clang::SourceLocation Location,
                      llvm::ArrayRef<EnclosingFunction> Outline,
                      const clang::SourceManager &Sources);

/// The expression that starts at \p Location, by its tokens. What is inside
/// braces is left out, so that editing a lambda does not rename its caller.
NamedRange findFlaggedCode(clang::SourceLocation Location,
                           const clang::SourceManager &Sources,
                           const clang::LangOptions &Language);

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_WORKER_IDENTITY_H
