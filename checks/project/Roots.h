//===--- Roots.h - The functions that the analysis starts from --*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_PROJECT_ROOTS_H
#define AWAITLINT_CHECKS_PROJECT_ROOTS_H

#include "checks/lowering/Program.h"

namespace awaitlint {

struct UserFunctions {
  /// The coroutines, and the other functions that could have a finding.
  std::vector<const clang::FunctionDecl *> Roots;
  /// Those that could have one if a function in another file starts work.
  std::vector<const clang::FunctionDecl *> LinkedRoots;
  /// Those that other files can call, and can't see.
  std::vector<const clang::FunctionDecl *> Exports;
  /// The entries of the class index.
  std::vector<MentionedDecl> Mentions;
  /// The coroutines of templates that await something dependent, by whether
  /// they are instantiated.
  std::vector<clang::SourceLocation> Instantiated, Uninstantiated;
  /// The functions outside system headers that count as a library's, and that
  /// are coroutines or may not have been parsed.
  std::vector<clang::SourceLocation> OpaqueFunctions;
};

/// On the way, it checks the annotations in the user's code.
UserFunctions findUserFunctions(clang::ASTContext &Context, Classifier &Roles);

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_PROJECT_ROOTS_H
