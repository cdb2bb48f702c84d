//===--- Attribution.cpp - Whose hazard it is -----------------------------===//

#include "checks/flow/dataflow/Attribution.h"

namespace awaitlint {

Attribution::Attribution(const Solver &Engine, FunctionSource &Functions) {
  llvm::SmallVector<const Summary *> Pending;
  for (const auto &[Id, Solved] : Engine.rootSummaries()) {
    Roots[&Functions.function(Id)] = &Solved;
    if (!Engine.isCalled(Id))
      Pending.push_back(&Solved);
  }
  llvm::DenseSet<const Summary *> Seen;
  while (!Pending.empty())
    for (const auto &[Id, Callee] : Pending.pop_back_val()->Callees)
      if (Seen.insert(Callee).second) {
        Calls[&Functions.function(Id)].push_back(Callee);
        Pending.push_back(Callee);
      }
}

bool Attribution::isOwn(HazardKind Kind, Trail At) const {
  const auto Has = [&](const Summary *Solved) {
    if (!Solved)
      return false;
    const auto Found = Solved->Hazards.lower_bound({Kind, At});
    return Found != Solved->Hazards.end() && Found->Kind == Kind &&
           Found->At == At;
  };
  return Has(Roots.lookup(&At.function())) &&
         llvm::all_of(Calls.lookup(&At.function()), Has);
}

bool Attribution::stands(const Hazard &Found) const {
  if (Found.Kind != HazardKind::BlockedThread &&
      Found.Kind != HazardKind::UnreadyCall)
    return true;
  for (Trail Inner = Found.At.next(); Inner; Inner = Inner.next())
    if (isOwn(Found.Kind, Inner))
      return false;
  return !Found.isPresumed() || isOwn(Found.Kind, Found.At);
}

} // namespace awaitlint
