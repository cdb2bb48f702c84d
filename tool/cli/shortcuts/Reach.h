//===--- Reach.h - Where a library can reach the user's code ----*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_SHORTCUTS_REACH_H
#define AWAITLINT_TOOL_CLI_SHORTCUTS_REACH_H

#include "checks/model/Classifier.h"

namespace awaitlint::cli {

/// Whether \p Class has the member that every mutex has.
bool hasUnlock(const clang::CXXRecordDecl &Class);

/// A library's template gets at the user's templates through its arguments, or
/// because the user has added to the library.
class Reach {
public:
  Reach(const clang::SourceManager &Sources, Classifier &Roles)
      : Sources(Sources), Roles(Roles) {}

  bool isInLibrary(const clang::Decl &D) const;

  /// Whether \p D has, or is made from, a template of the user's that is yet to
  /// be instantiated. A library's mutex counts too, as only a guard may
  /// instantiate its lock().
  bool involvesUser(const clang::Decl &D);

  /// Whether the user has templates with asynchronous work in them that a
  /// library can find by overloading or specialization, and for which types.
  enum class Hooks { None, ForUsersTypes, ForAnyType };
  Hooks findHooks(const clang::DeclContext &Scope);

  /// From now on, every declaration of the user's involves the user.
  void widen();

private:
  bool hasUserArgument(const clang::Decl &D);
  bool hasTemplates(const clang::Decl &D);
  bool mayInvolveWork(const clang::Stmt *Code);
  bool hasTemplateWithWork(const clang::Decl &D);
  bool takesUsersType(const clang::FunctionDecl &Function);
  bool mayBeHook(const clang::Decl &D);
  bool extendsLibrary(const clang::Decl &D);

  const clang::SourceManager &Sources;
  Classifier &Roles;
  llvm::DenseMap<const clang::Decl *, bool> Known;
  bool IsWide = false;
};

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_SHORTCUTS_REACH_H
