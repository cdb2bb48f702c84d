//===--- Program.cpp - The lowered functions of one AST -------------------===//

#include "checks/flow/lowering/Program.h"
#include "checks/flow/lowering/Lowering.h"
#include "checks/flow/lowering/Routine.h"

namespace awaitlint {

FunctionId Program::idOf(const clang::FunctionDecl &Decl) {
  const clang::FunctionDecl *Definition = nullptr;
  Decl.getBody(Definition);
  FunctionId &Id = Ids[Definition];
  if (Id == NoFunction) {
    Slots.push_back({Definition, std::nullopt});
    Id = Slots.size();
  }
  return Id;
}

FunctionId Program::addRoutine(const Call &Site, clang::SourceLocation Loc) {
  lowerRoutine(Site, Loc, Slots.emplace_back().Lowered.emplace(), Places);
  return Slots.size();
}

const Function &Program::function(FunctionId Id) {
  Slot &Wanted = Slots[Id - 1];
  if (!Wanted.Lowered)
    Lowering(*this, *Wanted.Definition, Wanted.Lowered.emplace()).run();
  return *Wanted.Lowered;
}

} // namespace awaitlint
