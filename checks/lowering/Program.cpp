//===--- Program.cpp - The lowered functions of one AST -------------------===//

#include "checks/lowering/Program.h"
#include "checks/lowering/Lowering.h"
#include "checks/lowering/Routine.h"
#include "clang/Index/USRGeneration.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/xxhash.h"

namespace awaitlint {

std::string symbolOf(const clang::Decl &Named) {
  llvm::SmallString<128> Symbol;
  return clang::index::generateUSRForDecl(&Named, Symbol) ? ""
                                                          : std::string(Symbol);
}

FunctionId Program::idOf(const clang::FunctionDecl &Decl) {
  FunctionId &Id = Ids[Decl.getCanonicalDecl()];
  if (Id != NoFunction)
    return Id;
  const clang::FunctionDecl *Definition = nullptr;
  if (!Decl.getBody(Definition))
    return Id = add({symbolOf(Decl)});
  Id = add({.HasBody = true});
  Bodies[Id] = Definition;
  return Id;
}

unsigned Program::numberOf(const clang::Decl &Named) {
  const auto [Slot, IsNew] = Numbers.try_emplace(&Named);
  if (IsNew)
    Slot->second = llvm::xxh3_64bits(symbolOf(Named));
  return Slot->second;
}

FunctionId Program::addRoutine(const CallSite &Site,
                               clang::SourceLocation Loc) {
  const FunctionId Id = add({.HasBody = true});
  lowerRoutine(Site, Loc, slot(Id).Graph.emplace(), places());
  return Id;
}

const Function &Program::function(FunctionId Id) {
  std::optional<Function> &Graph = slot(Id).Graph;
  if (!Graph)
    Lowering(*this, *Bodies.lookup(Id), Graph.emplace()).run();
  return *Graph;
}

Bundle Program::bundle(llvm::ArrayRef<const clang::FunctionDecl *> Roots,
                       llvm::ArrayRef<const clang::FunctionDecl *> Exports) {
  Bundle Result;
  llvm::MapVector<FunctionId, FunctionId> Renumbered;
  const auto Include = [&](FunctionId Id) {
    if (Renumbered.try_emplace(Id, Renumbered.size() + 1).second)
      Result.Functions.push_back({slot(Id).Symbol});
    return Renumbered[Id];
  };
  for (const clang::FunctionDecl *Each : Roots)
    Result.Functions[Include(idOf(*Each)) - 1].IsRoot = true;
  for (const clang::FunctionDecl *Each : Exports)
    Result.Functions[Include(idOf(*Each)) - 1].Symbol = symbolOf(*Each);
  for (size_t Next = 0; Next != Renumbered.size(); ++Next) {
    const FunctionId Id = (Renumbered.begin() + Next)->first;
    if (!slot(Id).HasBody)
      continue;
    Function Graph = function(Id);
    renumberCallees(Graph, Include);
    Result.Functions[Next].Graph = std::move(Graph);
  }
  return Result;
}

} // namespace awaitlint
