//===--- Program.h - The lowered functions of one AST -----------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_LOWERING_PROGRAM_H
#define AWAITLINT_CHECKS_LOWERING_PROGRAM_H

#include "checks/model/Classifier.h"
#include "checks/project/Linker.h"

namespace awaitlint {

/// The USR, by which every file knows \p Named.
std::string symbolOf(const clang::Decl &Named);

/// A field that a member function leaves readied or non-blocking.
struct PreparedMember {
  const clang::FieldDecl *Field;
  FunctionRole How;
  const clang::FunctionDecl *By;
};

/// Lowers each function once, when it is first asked for.
class Program final : public Linker {
public:
  explicit Program(Classifier &Roles) : Roles(Roles) {}

  FunctionId idOf(const clang::FunctionDecl &Decl);
  /// Tells a member or a global from others of its name, in every file alike.
  unsigned numberOf(const clang::Decl &Named);
  FunctionId addRoutine(const CallSite &Site, clang::SourceLocation Loc);
  const Function &function(FunctionId Id) override;
  Classifier &roles() { return Roles; }

  llvm::DenseMap<const clang::CXXRecordDecl *, std::vector<PreparedMember>>
      PreparedMembers;

  /// Gathers \p Roots and \p Exports, with all that they call.
  Bundle bundle(llvm::ArrayRef<const clang::FunctionDecl *> Roots,
                llvm::ArrayRef<const clang::FunctionDecl *> Exports);

private:
  Classifier &Roles;
  llvm::DenseMap<const clang::Decl *, unsigned> Numbers;
  llvm::DenseMap<const clang::FunctionDecl *, FunctionId> Ids;
  llvm::DenseMap<FunctionId, const clang::FunctionDecl *> Bodies;
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_LOWERING_PROGRAM_H
