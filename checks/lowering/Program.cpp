//===--- Program.cpp - The lowered functions of one AST -------------------===//

#include "checks/lowering/Program.h"
#include "checks/fixes/Rewrites.h"
#include "checks/lowering/Lowering.h"
#include "clang/Index/USRGeneration.h"
#include "llvm/Support/xxhash.h"

namespace awaitlint {

uint64_t symbolOf(const clang::Decl &Named) {
  llvm::SmallString<128> Symbol;
  return clang::index::generateUSRForDecl(&Named, Symbol)
             ? 0
             : llvm::xxh3_64bits(Symbol);
}

FunctionId Program::idOf(const clang::FunctionDecl &Decl) {
  FunctionId &Id = Ids[Decl.getCanonicalDecl()];
  if (Id != NoFunction)
    return Id;
  const clang::FunctionDecl *Definition = nullptr;
  Slots.push_back(Decl.getBody(Definition) ? Slot{Definition}
                                           : Slot{&Decl, /*HasBody=*/false});
  return Id = Slots.size();
}

unsigned Program::numberOf(const clang::Decl &Named) {
  const auto [Slot, IsNew] = Numbers.try_emplace(&Named);
  if (IsNew)
    Slot->second = symbolOf(Named);
  return Slot->second;
}

FunctionId Program::addRoutine(clang::SourceLocation Loc, bool IsInDependency,
                               llvm::function_ref<void(Function &)> Write) {
  Function &Graph = Slots.emplace_back().Graph.emplace();
  Graph.Loc = Loc;
  Graph.IsRoutine = true;
  Graph.IsInDependency = IsInDependency;
  Write(Graph);
  return Slots.size();
}

const Function &Program::function(FunctionId Id) {
  Slot &Wanted = Slots[Id - 1];
  assert(Wanted.HasBody && "a function with no body has no graph");
  if (Wanted.Graph)
    return *Wanted.Graph;
  Function &Graph = Wanted.Graph.emplace();
  Lowering(*this, *Wanted.Decl, Graph).run();
  if (!Graph.IsInDependency && Graph.involvesWork())
    Graph.Rewrites = findRewrites(*Wanted.Decl, Roles);
  return Graph;
}

FunctionId Program::definitionOf(FunctionId Id) {
  return Id != NoFunction && Slots[Id - 1].HasBody ? Id : NoFunction;
}

std::vector<Mention> Program::mentionsOf(unsigned Number) {
  std::vector<Mention> Found;
  for (const MentionedDecl &Each : Mentions)
    if (numberOf(*Each.Subject) == Number)
      Found.push_back(numberMention(Each));
  return Found;
}

void Program::lowerAll() {
  for (FunctionId Id = 1; Id <= size(); ++Id)
    if (definitionOf(Id))
      function(Id);
}

} // namespace awaitlint
