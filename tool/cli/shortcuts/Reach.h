//===--- Reach.h - Where a library can reach the user's code ----*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_SHORTCUTS_REACH_H
#define AWAITLINT_TOOL_CLI_SHORTCUTS_REACH_H

#include "llvm/ADT/DenseMap.h"

namespace clang {
class CXXRecordDecl;
class Decl;
class DeclContext;
class SourceManager;
} // namespace clang

namespace awaitlint::cli {

/// Whether \p Class has the member that every mutex has.
bool hasUnlock(const clang::CXXRecordDecl &Class);

/// A library's template gets at the user's templates through its arguments, or
/// because the user has added to the library.
class Reach {
public:
  explicit Reach(const clang::SourceManager &Sources) : Sources(Sources) {}

  bool isInLibrary(const clang::Decl &D) const;

  /// Whether \p D is the user's, or is made from something of the user's. A
  /// library's mutex counts too, as only a guard may instantiate its lock().
  bool involvesUser(const clang::Decl &D);

  /// Whether the user's code in \p Scope has a template or a specialization
  /// that a library can pick for types of its own.
  bool extendsLibrary(const clang::DeclContext &Scope);

private:
  bool hasUserArgument(const clang::Decl &D);

  const clang::SourceManager &Sources;
  llvm::DenseMap<const clang::Decl *, bool> Known;
};

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_SHORTCUTS_REACH_H
