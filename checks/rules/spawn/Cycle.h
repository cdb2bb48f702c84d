//===--- Cycle.h - The ways from a spawn round to itself --------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_RULES_SPAWN_CYCLE_H
#define AWAITLINT_CHECKS_RULES_SPAWN_CYCLE_H

#include "checks/core/CallPath.h"

namespace awaitlint {

/// A loop around a spawn, or a recursive call that follows it. Paths that need
/// a failure are left out.
class Cycle {
public:
  /// \p Latch is the loop's Repeat, or the call.
  Cycle(Point Spawn, NodeId Latch);

  const Flow &In;
  const NodeId Spawn;
  const NodeId Latch;
  /// For recursion, the whole function.
  const Loop Around;

  bool isRecursion() const { return Point{&In, Latch}.is<action::Invoke>(); }
  bool contains(NodeId Id) const {
    return Around.Whole.contains(In.Nodes[Id].Event) &&
           In.Nodes[Id].TaskDepth == In.Nodes[Spawn].TaskDepth;
  }
  auto points() const {
    return llvm::make_filter_range(
        In.points(), [this](Point At) { return contains(At.Id); });
  }

  bool outlivesRound(Place Object) const {
    return Object && !(Object.hasRoot(PathStep::Local) &&
                       Object.root().number() >= Around.FirstLocal);
  }
  /// Whether every way round passes \p Id.
  bool passesEachRound(NodeId Id) const;
  /// Whether one arm of \p Branch leaves the cycle.
  bool mayEndAt(NodeId Branch) const;
  /// The nodes from which the spawn can come next, with none of \p Avoided
  /// before.
  llvm::BitVector leadingToSpawn(const llvm::BitVector &Avoided) const {
    return leadingTo(Spawn, Avoided);
  }

private:
  llvm::BitVector leadingTo(NodeId Goal, const llvm::BitVector &Avoided) const;

  llvm::BitVector StaysInside;
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_RULES_SPAWN_CYCLE_H
