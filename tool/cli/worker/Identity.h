//===--- Identity.h - What a finding is known by ----------------*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_WORKER_IDENTITY_H
#define AWAITLINT_TOOL_CLI_WORKER_IDENTITY_H

#include "clang/Basic/SourceLocation.h"
#include <string>

namespace clang {
class ASTContext;
} // namespace clang

namespace awaitlint::cli {

/// A piece of source, and a name for it that does not depend on its layout.
struct NamedRange {
  std::string Name;
  clang::CharSourceRange Range;
};

struct EnclosingFunction : NamedRange {
  /// Such as `(int, const std::string &) const`. Empty for a variable.
  std::string Signature;
  bool IsOverloaded = false;
};

/// The function around \p Location, by its qualified name without parameters.
/// A lambda belongs to the function or the variable that it is written in.
EnclosingFunction findEnclosingFunction(clang::SourceLocation Location,
                                        const clang::ASTContext &Context);

/// The expression that starts at \p Location, by its tokens. What is inside
/// braces is left out, so that editing a lambda does not rename its caller.
NamedRange findFlaggedCode(clang::SourceLocation Location,
                           const clang::ASTContext &Context);

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_WORKER_IDENTITY_H
