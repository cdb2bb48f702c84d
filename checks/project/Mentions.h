//===--- Mentions.h - The entries of the class index ------------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_PROJECT_MENTIONS_H
#define AWAITLINT_CHECKS_PROJECT_MENTIONS_H

#include "checks/lowering/Program.h"
#include "llvm/ADT/SetVector.h"

namespace awaitlint {

/// Lists under each member, global and class the functions that may change it.
/// What they really do is read from their flows, once a check asks.
class MentionCollector {
public:
  explicit MentionCollector(Classifier &Roles) : Roles(Roles) {}

  void note(const clang::FunctionDecl &By, const clang::Stmt &Statement);
  /// Says that \p Function makes or starts work, and so may its class.
  void noteWork(const clang::FunctionDecl &Function);
  /// \p CallersOf gives the function around a lambda too.
  using Callers =
      llvm::function_ref<llvm::ArrayRef<const clang::FunctionDecl *>(
          const clang::FunctionDecl *)>;
  std::vector<MentionedDecl> finish(Callers CallersOf);

private:
  using Pair = std::pair<const clang::FunctionDecl *, const clang::ValueDecl *>;
  using Classes = llvm::SmallSetVector<const clang::CXXRecordDecl *, 2>;

  bool hasWork(const clang::CXXRecordDecl &Class);
  bool isPrivatePart(const clang::FunctionDecl &By,
                     const clang::ValueDecl &Field);
  void findOwned(clang::QualType Type, unsigned Depth, Classes &Found);

  Classifier &Roles;
  /// These count if their class has work, and the others in any class.
  llvm::SetVector<Pair> Named, Shared;
  llvm::DenseSet<Pair> Deleted;
  llvm::SetVector<const clang::CXXMethodDecl *> Workers;
  llvm::DenseMap<const clang::CXXRecordDecl *, bool> WorkClasses;
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_PROJECT_MENTIONS_H
