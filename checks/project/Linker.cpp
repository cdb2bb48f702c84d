//===--- Linker.cpp - Finds bodies in other files -------------------------===//

#include "checks/project/Linker.h"
#include "llvm/ADT/SetVector.h"
#include <set>

namespace awaitlint {

FunctionId Linker::add(Slot New) {
  Slots.push_back(std::move(New));
  return Slots.size();
}

llvm::Expected<std::vector<FunctionId>> Linker::load(llvm::StringRef Bytes,
                                                     LocationOf Location,
                                                     unsigned Configuration) {
  Configurations.push_back(Configuration);
  Bundle &Contents = Bundles.emplace_back();
  if (llvm::Error Failure = readBundle(Bytes, Contents, Places, Location))
    return Failure;

  const FunctionId Base = Slots.size();
  std::vector<FunctionId> Roots;
  for (auto &[Symbol, Graph, IsRoot] : Contents.Functions) {
    const bool HasBody = Graph.has_value();
    if (HasBody)
      renumberCallees(*Graph, [&](FunctionId Id) { return Base + Id; });
    const FunctionId Id =
        add({Symbol, std::move(Graph), HasBody, Bundles.size() - 1});
    if (IsRoot)
      Roots.push_back(Id);
    if (HasBody && !Symbol.empty())
      Definitions[Symbol].push_back(Id);
  }
  return Roots;
}

FunctionId Linker::definitionOf(FunctionId Id) {
  if (Id == NoFunction || slot(Id).HasBody)
    return Id;
  const auto Known = Definitions.find(slot(Id).Symbol);
  if (!IsLinking || Known == Definitions.end())
    return NoFunction;
  const auto ConfigurationOf = [&](FunctionId Each) {
    const std::optional<unsigned> Origin = slot(Each).Origin;
    return Origin ? Configurations[*Origin] : 0;
  };
  FunctionId Found = Known->second.front();
  for (const FunctionId Each : Known->second) {
    // Two programs of a project may each have a function of this name.
    if (function(Each).Loc != function(Found).Loc)
      return NoFunction;
    if (ConfigurationOf(Found) != ConfigurationOf(Id) &&
        ConfigurationOf(Each) == ConfigurationOf(Id))
      Found = Each;
  }
  return Found;
}

std::vector<unsigned>
Linker::findBundlesBelow(llvm::ArrayRef<FunctionId> Roots) {
  std::set<unsigned> Found;
  llvm::SetVector<FunctionId> Reached(llvm::from_range, Roots);
  for (size_t Next = 0; Next != Reached.size(); ++Next)
    renumberCallees(*slot(Reached[Next]).Graph, [&](FunctionId Callee) {
      if (const FunctionId Body = definitionOf(Callee); Body != NoFunction) {
        Reached.insert(Body);
        if (Body != Callee)
          Found.insert(*slot(Body).Origin);
      }
      return Callee;
    });
  return {Found.begin(), Found.end()};
}

uint64_t Linker::maxSteps() const {
  uint64_t Highest = 0;
  for (const Bundle &Each : Bundles)
    Highest = std::max(Highest, Each.MaxSteps);
  return Highest;
}

llvm::DenseSet<FunctionId>
Linker::findCallers(llvm::function_ref<bool(FunctionId)> Matches) {
  llvm::DenseMap<FunctionId, llvm::SmallVector<FunctionId, 2>> Callers;
  llvm::SmallVector<FunctionId> Pending;
  for (FunctionId Id = 1; Id <= Slots.size(); ++Id) {
    if (std::optional<Function> &Graph = slot(Id).Graph)
      renumberCallees(*Graph, [&](FunctionId Callee) {
        Callers[Callee].push_back(Id);
        return Callee;
      });
    else
      Callers[definitionOf(Id)].push_back(Id);
    if (Matches(Id))
      Pending.push_back(Id);
  }
  llvm::DenseSet<FunctionId> Found;
  while (!Pending.empty())
    if (const FunctionId Id = Pending.pop_back_val(); Found.insert(Id).second)
      Pending.append(Callers[Id]);
  return Found;
}

} // namespace awaitlint
