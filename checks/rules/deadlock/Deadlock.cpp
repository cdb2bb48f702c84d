//===--- Deadlock.cpp - A task waits for itself ---------------------------===//

#include "checks/rules/deadlock/Deadlock.h"
#include "checks/core/Concurrency.h"
#include "checks/rules/Rules.h"

namespace awaitlint {

using namespace action;

/// Whether \p At may end, close or hand over \p Sender.
static bool letsGo(Point At, Place Sender) {
  if (const auto *Moved = At.as<Move>())
    return Sender.isWithin(Moved->Source);
  if (const auto *Ended = At.as<End>())
    return Ended->Whole == Sender;
  return hides(At.action(), Sender) ||
         (At.is<Invoke>() && mentions(At.action(), Sender)) ||
         (At.applies(FunctionRole::Close) &&
          At.as<Apply>()->Subject.root() == Sender.root());
}

/// Reports a loop that receives from one half of a pair until the channel is
/// closed, while the function still has the other half.
static void checkReceives(const Flow &In, Findings &Found) {
  for (const Point At : In.points()) {
    const auto *Received = At.as<Deliver>();
    if (!Received || !Received->Entry->NeedsLastSender ||
        At.node().TaskDepth != 0 || !Received->Object.isInFrame() ||
        Received->Object.step() != PathStep::Index ||
        Received->Object.number() > 1)
      continue;
    const Place Sender =
        Received->Object.parent().index(1 - Received->Object.number());
    const Loop *Round = In.Graph.loopAround(At.node().Event, At.node().Event);
    if (!Round || mayGiveUp(CallPath(At)) ||
        llvm::any_of(In.points(), [&](Point Each) {
          return Each.node().Event < Round->Whole.End && letsGo(Each, Sender);
        }))
      continue;
    const llvm::SmallVector<Point> Exits = exitsOf(In, *Round);
    if (Exits.size() != 1 || !Exits.front().as<Test>()->isForZero() ||
        Exits.front().as<Test>()->Left != Received->Dest)
      continue;
    Finding &Result = Found.emplace_back(
        At.node().At, "this loop receives until the channel closes, which it "
                      "can't while this task keeps a sender");
    if (const Place Pair = Sender.root(); Pair.hasRoot(PathStep::Local))
      Result.note(In.Graph.Events[In.Graph.Declarations[Pair.number()]].Loc,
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
  for (const Flow *Each : Facts.ownFlows())
    checkReceives(*Each, Found);
  return Found;
}

} // namespace awaitlint
