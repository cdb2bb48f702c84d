//===--- Deadlock.cpp - A task waits for itself ---------------------------===//

#include "checks/rules/deadlock/Deadlock.h"
#include "checks/core/Concurrency.h"
#include "checks/rules/Rules.h"

namespace awaitlint {

using namespace action;

/// Whether \p At may end, close or hand over the other half of the pair that
/// has \p Receiver.
static bool letsGo(Point At, Place Receiver) {
  const auto IsSender = [&](Place Each) {
    return Each.overlaps(Receiver.parent()) && !Each.isWithin(Receiver);
  };
  if (const auto *Moved = At.as<Move>())
    return IsSender(Moved->Source);
  if (const auto *Ended = At.as<End>())
    return IsSender(Ended->Whole);
  bool Touches = false;
  if (At.is<Escape, Expose, Invoke>() || At.applies(FunctionRole::Close))
    forEachOperand(At.action(), [&](Place Each) {
      Touches |= IsSender(Each) || (At.is<Apply>() && Each == Receiver);
    });
  return Touches;
}

/// Reports a loop that receives from one half of a pair until the channel is
/// closed, while the function still has the other half.
static void checkReceives(const Flow &In, Findings &Found) {
  for (const Point At : In.points()) {
    const auto *Received = At.as<Deliver>();
    if (!Received || !Received->Entry->NeedsLastSender ||
        At.node().TaskDepth != 0 || !Received->Object.isInFrame() ||
        !Received->Object.hasRoot(PathStep::Local) ||
        !Received->Object.parent())
      continue;
    const Place Receiver = Received->Object;
    // A class of the user's may have the receiver alone.
    if (Receiver.step() != PathStep::Index &&
        llvm::none_of(In.points(), [&](Point Each) {
          const auto *Call = Each.as<External>();
          return Call && !Call->IsHidden && Call->Dest == Receiver.parent();
        }))
      continue;
    const Loop *Round = At.loop();
    if (!Round || mayGiveUp(CallPath(At)) ||
        llvm::any_of(In.points(), [&](Point Each) {
          return Each.node().Event < Round->Whole.End && letsGo(Each, Receiver);
        }))
      continue;
    const llvm::SmallVector<Point> Exits = exitsOf(In, *Round);
    if (Exits.size() != 1 || !Exits.front().as<Test>()->isForZero() ||
        Exits.front().as<Test>()->Left != Received->Dest)
      continue;
    Finding &Result = Found.emplace_back(
        At.node().At, "this loop receives until the channel closes, which it "
                      "can't while this task keeps a sender");
    Result.note(
        In.Graph.Events[In.Graph.Declarations[Receiver.root().number()]].Loc,
        "the sender is made here");
    Result.advise({}, "close the sender before the loop, or move it into the "
                      "last task that needs it");
  }
}

Findings checkDeadlock(Core &Facts) {
  ClassIndex Index(Facts);
  Findings Found;
  checkHeldLocks(Facts, Index, Found);
  checkJoins(Facts, Index, Found);
  checkSelfJoins(Facts, Found);
  for (const Flow *Each : Facts.ownFlows())
    checkReceives(*Each, Found);
  return Found;
}

} // namespace awaitlint
