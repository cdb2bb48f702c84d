//===--- Program.h - The lowered functions of one AST -----------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_LOWERING_PROGRAM_H
#define AWAITLINT_CHECKS_LOWERING_PROGRAM_H

#include "checks/graph/Function.h"
#include "checks/model/Classifier.h"
#include <deque>

namespace awaitlint {

/// A hash of the USR, by which every file knows \p Named.
uint64_t symbolOf(const clang::Decl &Named);

/// A field that a member function leaves readied or non-blocking.
struct PreparedMember {
  const clang::FieldDecl *Field;
  FunctionRole How;
  const clang::FunctionDecl *By;
};

/// A function that the class index lists under Subject.
struct MentionedDecl {
  const clang::FunctionDecl *By;
  /// A member, a global or a class.
  const clang::Decl *Subject;
  /// For a class, the member that holds its objects.
  const clang::Decl *Holder = nullptr;
};

/// Lowers each function once, when it is first asked for.
class Program final : public FunctionSource {
public:
  explicit Program(Classifier &Roles) : Roles(Roles) {}

  FunctionId idOf(const clang::FunctionDecl &Decl);
  /// Tells a member or a global from others of its name, in every file alike.
  unsigned numberOf(const clang::Decl &Named);
  /// Adds a function with no source, whose graph \p Write fills in.
  FunctionId addRoutine(clang::SourceLocation Loc, bool IsInDependency,
                        llvm::function_ref<void(Function &)> Write);
  const Function &function(FunctionId Id) override;
  FunctionId definitionOf(FunctionId Id) override;
  bool isOwn(FunctionId) override { return true; }
  std::vector<Mention> mentionsOf(unsigned Number) override;
  PlaceTable &places() override { return Places; }
  Classifier &roles() { return Roles; }

  llvm::DenseMap<const clang::CXXRecordDecl *, std::vector<PreparedMember>>
      PreparedMembers;

  std::vector<MentionedDecl> Mentions;
  Mention numberMention(const MentionedDecl &Each) {
    return {idOf(*Each.By), Each.Holder ? numberOf(*Each.Holder) : 0};
  }

  /// Lowers every function that has a number, and all that those lead to.
  void lowerAll();
  FunctionId size() const { return Slots.size(); }
  /// The definition if there is one. Null for a routine.
  const clang::FunctionDecl *declOf(FunctionId Id) const {
    return Slots[Id - 1].Decl;
  }

private:
  struct Slot {
    const clang::FunctionDecl *Decl = nullptr;
    bool HasBody = true;
    std::optional<Function> Graph = {};
  };

  Classifier &Roles;
  PlaceTable Places;
  std::deque<Slot> Slots;
  llvm::DenseMap<const clang::Decl *, unsigned> Numbers;
  llvm::DenseMap<const clang::FunctionDecl *, FunctionId> Ids;
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_LOWERING_PROGRAM_H
