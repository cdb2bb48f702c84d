//===--- BusyLoop.cpp - A loop that never lets go of its thread -----------===//

#include "checks/core/ClassIndex.h"
#include "checks/core/Property.h"
#include "checks/rules/Rules.h"
#include "checks/rules/busy/Retries.h"
#include "checks/rules/busy/Rounds.h"

namespace awaitlint {

using namespace action;

namespace {

/// A round of a loop that has changed nothing so far.
struct IdleRound {
  Place None;
  /// It has looked at something that only another task can change.
  bool Polls = false;
  auto operator<=>(const IdleRound &) const = default;
};

class IdleRounds final : public Property<IdleRound> {
public:
  explicit IdleRounds(Core &Facts)
      : Property(Facts, {.Births = kindsOf<Repeat>(), .Changes = {}}) {}

private:
  void begin(Point At, Output &Out) override {
    const Function &Graph = At.function();
    if (Graph.IsCoroutine && !Graph.IsRoutine && !Graph.Yields && Graph.Task &&
        !Graph.Loops[At.as<Repeat>()->Loop].IsOverRange)
      Out.add({Facts.nowhere()});
  }
  void transfer(Point At, IdleRound Now, Output &Out) override;
  bool concerns(Point, const IdleRound &) override { return true; }
};

} // namespace

void IdleRounds::transfer(Point At, IdleRound Now, Output &Out) {
  const Loop *Round = Out.birth() ? loopOf(*Out.birth()) : nullptr;
  if (Round && repeats(At, *Round))
    return Now.Polls ? Out.report(Now) : void();
  // A sharded scheduler may take the thread at any await.
  const std::optional<TaskTraits> &Task = At.function().Task;
  if ((Round && !Round->Whole.contains(At.node().Event)) ||
      At.is<Suspend, Repeat>() || (At.is<Await>() && Task && Task->IsSharded) ||
      makesProgress(At, Round))
    return;
  // An attempt that doesn't wait gets somewhere if it succeeds.
  if (const auto *Tested = At.as<Test>();
      Tested && Tested->Holds == Relation::NE &&
      llvm::any_of(At.In->points({1, At.Id}), [&](Point Each) {
        return Each.is<Take>() && Each.as<Take>()->Answer == Tested->Left;
      }))
    return;
  if (At.is<Test, Measure, External, Take>())
    forEachOperand(At.action(), [&](Place Each) {
      // A callee's parameter may stand for a local of the round.
      Now.Polls |= Round ? Each && (!Each.isInFrame() || At.In->isExposed(Each))
                         : ownerOf(Each) || Each.hasGlobalRoot();
    });
  Now.Polls |= At.is<Take>();
  if (Round && At.is<Leave>())
    Out.noteMilestone();
  Out.add(Now);
}

/// Whether \p Round runs until a container of the function's own is empty.
static bool drainsLocal(const Flow &In, const Loop &Round) {
  return isBounded(In, Round) && llvm::any_of(In.points(), [&](Point At) {
           const auto *Measured = At.as<Measure>();
           return Measured && Round.Condition.contains(At.node().Event) &&
                  Measured->Container.isInFrame() &&
                  !In.isExposed(Measured->Container);
         });
}

Findings checkBusyLoop(Core &Facts) {
  Findings Found;
  for (const IdleRounds::Hazard &Each : IdleRounds(Facts).hazards()) {
    if (drainsLocal(*Each.Birth.top().In, *loopOf(Each.Birth)))
      continue;
    Finding &Result = Found.emplace_back(
        (Each.Milestone ? Each.Milestone : Each.Where).trail(),
        "this loop waits for a change without suspending, so no "
        "other task can run on its thread");
    if (Each.Milestone)
      Result.note(Each.Where.trail(), "the loop comes round with no await");
    Result.advise({}, "await a signal from the task that makes the change, or "
                      "a timer");
  }
  checkRetries(Facts, Found);
  return Found;
}

} // namespace awaitlint
