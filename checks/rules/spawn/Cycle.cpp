//===--- Cycle.cpp - The ways from a spawn round to itself ----------------===//

#include "checks/rules/spawn/Cycle.h"

namespace awaitlint {

static Loop loopAt(Point Latch) {
  if (const auto *Round = Latch.as<action::Repeat>())
    return Latch.function().Loops[Round->Loop];
  return {.Loc = Latch.node().At.loc(),
          .Whole = {0, static_cast<unsigned>(Latch.function().Events.size())},
          .Condition = {},
          .Leaves = true};
}

Cycle::Cycle(Point Spawn, NodeId Latch)
    : In(*Spawn.In), Spawn(Spawn.Id), Latch(Latch),
      Around(loopAt({Spawn.In, Latch})),
      StaysInside(leadingTo(Latch, llvm::BitVector(In.Nodes.size()))) {}

llvm::BitVector Cycle::leadingTo(NodeId Goal,
                                 const llvm::BitVector &Avoided) const {
  llvm::BitVector Found(In.Nodes.size());
  llvm::SmallVector<NodeId> Pending;
  const auto Reach = [&](NodeId Id) {
    if (!Found[Id] && !Avoided[Id] && contains(Id) &&
        !Point{&In, Id}.isFailure()) {
      Found.set(Id);
      Pending.push_back(Id);
    }
  };
  Reach(Goal);
  while (!Pending.empty()) {
    const NodeId Id = Pending.pop_back_val();
    llvm::for_each(In.predecessors(Id), Reach);
    if (Id == 0 && isRecursion())
      Reach(Latch);
  }
  return Found;
}

bool Cycle::passesEachRound(NodeId Id) const {
  llvm::BitVector Avoided(In.Nodes.size());
  Avoided.set(Id);
  return !leadingTo(Spawn, Avoided)[Latch] || !leadingTo(Latch, Avoided)[Spawn];
}

bool Cycle::mayEndAt(NodeId Branch) const {
  return StaysInside[Branch] &&
         llvm::any_of(In.Nodes[Branch].Next,
                      [&](NodeId Arm) { return !StaysInside[Arm]; });
}

} // namespace awaitlint
