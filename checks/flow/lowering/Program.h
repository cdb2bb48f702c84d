//===--- Program.h - The lowered functions of one AST -----------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_FLOW_LOWERING_PROGRAM_H
#define AWAITLINT_CHECKS_FLOW_LOWERING_PROGRAM_H

#include "checks/flow/graph/Function.h"
#include "checks/model/Classifier.h"

namespace awaitlint {

/// Lowers each function once, when it is first asked for.
class Program final : public FunctionSource {
public:
  explicit Program(Classifier &Roles) : Roles(Roles) {}

  /// \p Decl must have a body.
  FunctionId idOf(const clang::FunctionDecl &Decl);
  FunctionId addRoutine(const Call &Site, clang::SourceLocation Loc);
  const Function &function(FunctionId Id) override;
  PlaceTable &places() override { return Places; }
  Classifier &roles() { return Roles; }

private:
  struct Slot {
    const clang::FunctionDecl *Definition;
    std::optional<Function> Lowered;
  };

  Classifier &Roles;
  PlaceTable Places;
  llvm::DenseMap<const clang::FunctionDecl *, FunctionId> Ids;
  std::deque<Slot> Slots;
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_FLOW_LOWERING_PROGRAM_H
