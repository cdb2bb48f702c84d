//===--- Flows.cpp - The flows of a program -------------------------------===//

#include "checks/core/Flows.h"
#include "checks/core/resolve/Resolve.h"
#include "clang/Basic/Stack.h"

namespace awaitlint {

/// A function may be given a callable that calls it with another, and so on.
static constexpr unsigned MaxNesting = 3;
/// Functions that all call each other would have a flow for each order of
/// calls.
static constexpr size_t MaxFlows = 128;

bool Flows::maySpecialise(FunctionId Id) const {
  const Usage &Used = Made.at(Id);
  return Used.Active < MaxNesting && Used.ByEntry.size() < MaxFlows &&
         Used.Steps <= MaxSteps;
}

const Flow *Flows::get(FunctionId Id, const Memory &Entry) {
  if (Skipped.contains(Id))
    return nullptr;
  Usage &Used = Made[Id];
  const auto [Slot, IsNew] =
      Used.ByEntry.try_emplace(Entry, Id, Functions.function(Id));
  Flow &Result = Slot->second;
  if (!IsNew)
    return &Result;

  Result.Generic = &Used.ByEntry.at({});
  uint64_t Steps = 0;
  ++Used.Active;
  clang::runWithSufficientStackSpace(
      [] {}, [&] { Steps = resolveFunction(*this, Entry, Result); });
  --Used.Active;
  Used.Steps += Steps;
  if (Steps <= MaxSteps)
    return &Result;
  Skipped.insert(Id);
  return nullptr;
}

ActionKinds Flows::kindsBelow(const Flow &Root) {
  return Kinds.get(&Root, [&](ActionKinds &Found) {
    const ActionKinds Before = Found;
    for (const Node &Each : Root.Nodes) {
      Found.set(Each.What.index());
      if (const auto *Call = std::get_if<action::Invoke>(&Each.What))
        Found |= kindsBelow(*Call->Callee);
    }
    return Found != Before;
  });
}

} // namespace awaitlint
