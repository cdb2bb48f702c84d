//===--- OwnTimeouts.cpp - Timeouts made of a spawn and a timer -----------===//

#include "checks/rules/timeout/OwnTimeouts.h"
#include "checks/core/Footprint.h"
#include "checks/core/Occurrences.h"

namespace awaitlint {

using namespace action;

/// Whether \p At may stop the task, wait for it, or tell it anything.
static bool mayActOn(const Start &Started, Point At, Footprint &Callees) {
  const auto IsShared = [&](Place Object) {
    return Object && (!Object.hasRoot(PathStep::Local) ||
                      llvm::any_of(Started.Reach, [&](Place Each) {
                        return Each.overlaps(Object);
                      }));
  };
  if (const auto *Call = At.as<External>())
    return llvm::any_of(Call->Arguments, [&](const Passed &Each) {
      return Each.mayChange() && llvm::any_of(Each.Reach, IsShared);
    });
  if (const auto *Call = At.as<Invoke>())
    return llvm::any_of(Started.Reach, [&](Place Each) {
      return bool(Callees.nameIn(*Call, Each));
    });
  if (const auto *Done = At.as<Apply>())
    return IsShared(Done->Subject) || llvm::any_of(Done->Reach, IsShared);
  if (const auto *Ended = At.as<End>())
    return Ended->How != Ending::Scope && IsShared(Ended->Whole) &&
           !Ended->Whole.isInFrame();
  return At.is<Await, Start>();
}

/// The next await after the spawn at \p Spawn, if that waits for a timer.
static std::optional<Point> findTimer(Point Spawn) {
  const llvm::BitVector Before = Spawn.In->reachableFrom(
      Spawn.Id, [&](NodeId Id) { return Point{Spawn.In, Id}.suspends(); });
  for (const NodeId Id : Before.set_bits())
    if (const auto *Step = Point{Spawn.In, Id}.as<Operation>();
        Step && Step->Waits && Step->Entry->Sleeps &&
        Step->Object.hasRoot(PathStep::Local))
      return Point{Spawn.In, Id};
  return std::nullopt;
}

static bool setsForever(Point At) {
  const auto IsForever = [](Point Each) {
    return Each.applies(FunctionRole::Forever) != nullptr;
  };
  const auto *Call = At.as<Invoke>();
  return IsForever(At) || (Call && Call->When == Occasion::Call &&
                           llvm::any_of(Call->Callee->points(), IsForever));
}

static bool returnsOnExpiry(const Start &Started, Point Timer) {
  Footprint Callees(ActionKinds().set());
  const llvm::BitVector After = Timer.In->reachableFrom(Timer.Id);
  // A timer that never expires is a signal.
  return llvm::none_of(Timer.In->points(), [&](Point At) {
    return setsForever(At) ||
           (After[At.Id] && At.node().Event != Timer.node().Event &&
            mayActOn(Started, At, Callees));
  });
}

Findings findOwnTimeouts(Core &Facts) {
  Occurrences Closes(Facts, kindsOf<Apply>(),
                     [](Point At, Occurrences::List &Found) {
                       if (const Apply *Done = At.applies(FunctionRole::Close))
                         Found.push_back({CallPath(At), Done->Subject});
                     },
                     {.EntersTasks = true});
  Findings Found;
  for (const Flow *In : Facts.ownFlows())
    for (const Point At : In->points()) {
      const auto *Started = At.as<Start>();
      if (!Started || Started->Group || Started->IsStoppable ||
          At.node().TaskDepth != 0 ||
          (Started->Handle &&
           (!Started->Detaches || In->isLiveAfter(Started->Handle, At.Id))))
        continue;
      const std::optional<Point> Timer = findTimer(At);
      if (!Timer || !returnsOnExpiry(*Started, *Timer) ||
          llvm::none_of(Closes.within(*In, Started->Body),
                        [&](const Occurrence &Each) {
                          return Each.IsLate &&
                                 Each.Object == Timer->as<Operation>()->Object;
                        }))
        continue;
      Finding &Result = Found.emplace_back(
          At.node().At, "when the timer that waits for this work expires, the "
                        "work keeps running, and nothing can stop or join it");
      Result.note(Timer->node().At,
                  "the function returns once this wait has ended");
      Result.advise({}, "race the work against the timer, or cancel it on "
                        "expiry and await its end");
    }
  return Found;
}

} // namespace awaitlint
