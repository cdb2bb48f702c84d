//===--- BusyLoop.cpp - A loop that never lets go of its thread -----------===//

#include "checks/core/ClassIndex.h"
#include "checks/core/Concurrency.h"
#include "checks/core/Property.h"
#include "checks/rules/Rules.h"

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

/// An operation on Object has failed, or may have if Status is yet to tell.
struct Attempt {
  Place Object;
  /// Nowhere once the failure is known.
  Place Status;
  /// Status is empty on failure, where an error code is not.
  bool IsOptional = false;
  auto operator<=>(const Attempt &) const = default;
};

class Attempts final : public Property<Attempt> {
public:
  explicit Attempts(Core &Facts)
      : Property(Facts, {.Births = kindsOf<Deliver, Raise>(),
                         .Changes = kindsOf<Apply, External>()}) {}

private:
  void begin(Point At, Output &Out) override;
  void transfer(Point At, Attempt Now, Output &Out) override;
};

} // namespace

/// The innermost loop around the birth of a mark, in the function at hand.
static const Loop *loopOf(const CallPath &Birth) {
  const Point At = Birth.top();
  if (const auto *Back = At.as<Repeat>())
    return &At.function().Loops[Back->Loop];
  return At.loop();
}

static bool repeats(Point At, const Loop &Round) {
  return At.is<Repeat>() &&
         &At.function().Loops[At.as<Repeat>()->Loop] == &Round;
}

/// Whether \p At changes something that outlasts a round, whose own locals are
/// those from \p FirstLocal on.
static bool makesProgress(Point At, unsigned FirstLocal) {
  const auto Lasts = [&](Place Each) {
    return Each && !Each.hasRoot(PathStep::Result) &&
           !(Each.isInFrame() &&
             (FirstLocal == 0 || (Each.hasRoot(PathStep::Local) &&
                                  Each.root().number() >= FirstLocal)));
  };
  if (const auto *Call = At.as<External>()) {
    // A function with no object may read a clock, or take from anywhere.
    const Passed &Object = Call->Arguments.front();
    const bool IsCallback = At.site() && At.site()->Body == Visibility::Visible;
    return (Call->Dest && !Object.Value) ||
           (Call->IsHidden && (!Call->Dest || IsCallback)) ||
           llvm::any_of(Call->Arguments, [&](const Passed &Each) {
             return Each.mayChange() && llvm::any_of(Each.Reach, Lasts);
           });
  }
  if (const auto *Done = At.as<Apply>())
    return Done->Site->Entry->Blocks || Done->Site->Entry->Takes == Unit::None;
  if (const auto *Ended = At.as<End>())
    return Ended->How >= Ending::Value && Lasts(Ended->Whole);
  if (const auto *Stepped = At.as<Step>())
    return Lasts(Stepped->Counter);
  if (const auto *Moved = At.as<Move>())
    return Lasts(Moved->Source) || Lasts(Moved->Dest);
  return At.is<Store, Start, Reap, Forget, Raise, Lock>();
}

void IdleRounds::transfer(Point At, IdleRound Now, Output &Out) {
  const Loop *Round = Out.birth() ? loopOf(*Out.birth()) : nullptr;
  if (Round && repeats(At, *Round))
    return Now.Polls ? Out.report(Now) : void();
  // A sharded scheduler may take the thread at any await.
  const std::optional<TaskTraits> &Task = At.function().Task;
  if ((Round && !Round->Whole.contains(At.node().Event)) ||
      At.is<Suspend, Repeat>() || (At.is<Await>() && Task && Task->IsSharded) ||
      makesProgress(At, Round ? Round->FirstLocal : 0))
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

/// Whether an operation of \p Entry that has failed is likely to fail again.
static bool failsAgain(const FunctionEntry &Entry) {
  return !Entry.Synchronous &&
         (Entry.Fails || Entry.Input == InputKind::Connection ||
          (Entry.Input == InputKind::Message && Entry.Lane != "none" &&
           (Entry.Buffer || Entry.Takes == Unit::Item)));
}

void Attempts::begin(Point At, Output &Out) {
  const CallSite *Site = At.site();
  if (!Site || !Site->Entry || !failsAgain(*Site->Entry) ||
      mayGiveUp(CallPath(At)) || !At.event().as<event::Await>() ||
      !loopOf(CallPath(At)))
    return;
  Place Object;
  Place Status;
  for (Point Before = At; Before.Id != 0 && !Object; --Before.Id)
    if (const auto *Step = Before.as<Operation>())
      Object = Step->Object;
    else if (const auto *Set = Before.as<Clamp>())
      Status = Set->Dest;
  const auto &Awaited = *At.event().as<event::Await>();
  const AwaitSite &Result = At.function().Awaits[Awaited.Site];
  if (At.is<Raise>())
    return Out.add({Object, Facts.nowhere()});
  const Place Dest = At.as<Deliver>()->Dest;
  if (!Status && Dest == Awaited.Dest)
    Status = Result.IsOptional ? Dest
             : !Result.Statuses.empty() && Result.Statuses.front()
                 ? Dest.index(0)
                 : Place();
  if (Status)
    Out.add({Object, Status, Result.IsOptional});
}

/// Whether the ways from the test at \p At meet again with no pause between, as
/// they do around a log message.
static bool decidesNothing(Core &Facts, Point At) {
  while (!At.is<Branch>() && At.In->predecessors(At.Id).size() == 1)
    At.Id = At.In->predecessors(At.Id).front();
  const llvm::BitVector Decided = Facts.controlOf(*At.In).decidedBy(At.Id);
  return At.is<Branch>() && llvm::none_of(Decided.set_bits(), [&](NodeId Id) {
           const Point Each{At.In, Id};
           return Each.suspends() || Each.is<Apply, Leave, Exit>() ||
                  (Each.is<Raise>() && !Each.isFailure()) ||
                  (Each.is<Repeat>() &&
                   Each.function().Loops[Each.as<Repeat>()->Loop].Whole.Begin <
                       At.node().Event &&
                   !Each.function()
                        .Loops[Each.as<Repeat>()->Loop]
                        .Condition.contains(At.node().Event));
         });
}

void Attempts::transfer(Point At, Attempt Now, Output &Out) {
  const bool HasFailed = Now.Status.hasRoot(PathStep::Nowhere);
  const Loop *Round = Out.birth() ? loopOf(*Out.birth()) : nullptr;
  if (Out.birth() &&
      (Out.birth()->inner() || !Round->Whole.contains(At.node().Event)))
    return;
  if (Round && repeats(At, *Round))
    return HasFailed && !Round->IsOverRange ? Out.report(Now) : void();
  if (At.suspends() || At.is<Apply, Lose, Decide>())
    return;
  if (const auto *Tested = At.as<Test>()) {
    // The code has told this error from others, or asks something else.
    if (HasFailed)
      return (Tested->Holds == Relation::NE && Tested->Value != 0) ||
                     decidesNothing(Facts, At)
                 ? Out.add(Now)
                 : void();
    if (Tested->Left == Now.Status && !Tested->Right && Tested->Value == 0) {
      if (Tested->Holds != (Now.IsOptional ? Relation::EQ : Relation::NE))
        return;
      Now.Status = Facts.nowhere();
    } else if (Tested->Holds == Relation::EQ && Tested->Value != 0) {
      return;
    }
  }
  const auto *Call = At.as<External>();
  if (Call && llvm::any_of(Call->Arguments, [&](const Passed &Each) {
        return Each.mayChange() && Each.Object.overlaps(Now.Object);
      }))
    return;
  if (Round && At.is<Leave>())
    Out.noteMilestone();
  Now.Object = followObject(Now.Object, At.action());
  Now.Status = followValue(Now.Status, At.action());
  if (Now.Status)
    Out.add(Now);
}

/// Whether the condition of \p Round looks at something that its rounds change.
static bool isBounded(const Flow &In, const Loop &Round) {
  return llvm::any_of(In.points(), [&](Point Change) {
    const auto *Stepped = Change.as<Step>();
    const auto *Ended = Change.as<End>();
    const Place Changed = Stepped ? Stepped->Counter
                          : Ended && Ended->How >= Ending::Value ? Ended->Whole
                                                                 : Place();
    return Changed && Round.Whole.contains(Change.node().Event) &&
           llvm::any_of(In.points(), [&](Point At) {
             return Round.Condition.contains(At.node().Event) &&
                    At.is<Test, Measure>() && mentions(At.action(), Changed);
           });
  });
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

template <typename Hazard> static Trail placeOf(const Hazard &Found) {
  return (Found.Milestone ? Found.Milestone : Found.Where).trail();
}

Findings checkBusyLoop(Core &Facts) {
  Findings Found;
  for (const IdleRounds::Hazard &Each : IdleRounds(Facts).hazards()) {
    if (drainsLocal(*Each.Birth.top().In, *loopOf(Each.Birth)))
      continue;
    Finding &Result = Found.emplace_back(
        placeOf(Each), "this loop waits for a change without suspending, so no "
                       "other task can run on its thread");
    if (Each.Milestone)
      Result.note(Each.Where.trail(), "the loop comes round with no await");
    Result.advise({}, "await a signal from the task that makes the change, or "
                      "a timer");
  }
  for (const Attempts::Hazard &Each : Attempts(Facts).hazards()) {
    if (isBounded(*Each.Birth.top().In, *loopOf(Each.Birth)))
      continue;
    Finding &Result = Found.emplace_back(
        placeOf(Each), "this loop tries " + calleeOf(Each.Birth.trail(), "it") +
                           " again at once after an error, and spins as long "
                           "as the error lasts");
    Result.note(Each.Birth.trail(), "it fails here");
    Result.advise({},
                  "await a timer before the next attempt, or leave the loop");
  }
  return Found;
}

} // namespace awaitlint
