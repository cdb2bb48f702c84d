//===--- Retries.cpp - A retry with no pause ------------------------------===//

#include "checks/rules/busy/Retries.h"
#include "checks/core/Concurrency.h"
#include "checks/core/Occurrences.h"
#include "checks/core/Property.h"
#include "checks/rules/busy/Rounds.h"

namespace awaitlint {

using namespace action;

namespace {

/// An operation on Object has failed, or may have if Status is yet to tell.
struct Attempt {
  /// Nowhere once it has ended, if each attempt makes a new one.
  Place Object = {};
  /// What tells of the failure, if anything does.
  Place Status = {};
  /// Status is zero on failure, where an error code is not.
  bool IsZero = false;
  bool HasFailed = false;
  /// The failure would be the same with a new object.
  bool IsOfPeer = false;
  auto operator<=>(const Attempt &) const = default;
};

class Attempts final : public Property<Attempt> {
public:
  explicit Attempts(Core &Facts)
      : Property(Facts, {.Births = kindsOf<Deliver, Wait, Raise>(),
                         .Changes = kindsOf<Apply, External>()}) {}

private:
  void begin(Point At, Output &Out) override;
  void transfer(Point At, Attempt Now, Output &Out) override;
};

} // namespace

/// Whether \p Entry makes or takes a connection.
static bool connects(const FunctionEntry &Entry) {
  return Entry.Fails || Entry.Input == InputKind::Connection;
}

/// Whether an operation of \p Entry that has failed is likely to fail again.
static bool failsAgain(const FunctionEntry &Entry) {
  return !Entry.Synchronous &&
         (connects(Entry) ||
          (Entry.Input == InputKind::Message && Entry.Lane != "none" &&
           (Entry.Buffer || Entry.Takes == Unit::Item)));
}

void Attempts::begin(Point At, Output &Out) {
  const auto *Awaited = At.event().as<event::Await>();
  if (!Awaited)
    return;
  Attempt Made;
  const FunctionEntry *Entry = nullptr;
  for (const Point Before : At.In->statementBefore(At.Id)) {
    const auto *Step = Before.as<Operation>();
    const Apply *Reopened = Before.applies(FunctionRole::Close);
    if (Step && Before.site() == At.site()) {
      Entry = Step->Entry;
      Made.Object = Step->Object;
    } else if (Reopened && Reopened->Dest == Awaited->Operand) {
      Entry = Reopened->Site->Entry;
      Made.Object = Reopened->Subject;
    } else if (const auto *Set = Before.as<Clamp>()) {
      Made.Status = Set->Dest;
    }
    if (Entry)
      break;
  }
  // A helper that reads is mostly given another stream for each call.
  if (!Entry || !failsAgain(*Entry) || mayGiveUp(CallPath(At)) ||
      !(At.loop() || connects(*Entry)))
    return;
  Made.IsOfPeer = Entry->Fails;
  const AwaitSite &Result = At.function().Awaits[Awaited->Site];
  if (At.is<Raise>()) {
    Made.Status = {};
    Made.HasFailed = true;
    return Out.add(Made);
  }
  const Place Dest =
      At.is<Wait>() ? At.as<Wait>()->Dest : At.as<Deliver>()->Dest;
  if (!Made.Status && Dest && Dest == Awaited->Dest)
    Made.Status = Result.IsOptional ? Dest
                  : !Result.Statuses.empty() && Result.Statuses.front()
                      ? Dest.index(0)
                      : Place();
  Made.IsZero = Result.IsOptional;
  if (Made.Status)
    Out.add(Made);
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

/// Whether a failure of any kind gets past the test at \p At.
static bool passes(Core &Facts, Point At, Attempt &Now) {
  const Test &Tested = *At.as<Test>();
  if (Now.Status && Tested.Left == Now.Status && !Tested.Right &&
      Tested.Value == 0) {
    Now.HasFailed = true;
    return Tested.Holds == (Now.IsZero ? Relation::EQ : Relation::NE);
  }
  // The code tells this error from others, or asks something else.
  if (Now.HasFailed)
    return (Tested.Holds == Relation::NE && Tested.Value != 0) ||
           decidesNothing(Facts, At);
  return Tested.Holds != Relation::EQ || Tested.Value == 0;
}

/// Follows the status into what a helper returns.
static void followResult(Point At, Attempt &Now) {
  if (const auto *Copied = At.as<Copy>();
      Copied && Copied->Source == Now.Status &&
      Copied->Dest.hasRoot(PathStep::Result))
    Now.Status = Copied->Dest;
  if (const auto *Set = At.as<Assign>();
      Set && Now.HasFailed && !Now.Status.hasRoot(PathStep::Result) &&
      !Set->Dest.parent() && Set->Dest.name().empty()) {
    Now.Status = Set->Dest;
    Now.IsZero = Set->Value == 0;
  }
}

/// Follows an exception into the status that an adapter makes of it.
static void followAdapter(Point At, Attempt &Now) {
  if (!Now.HasFailed || !At.is<Assign, Clamp>() ||
      !At.event().as<event::Await>())
    return;
  Now.IsZero = At.is<Assign>();
  Now.Status = Now.IsZero ? At.as<Assign>()->Dest : At.as<Clamp>()->Dest;
}

void Attempts::transfer(Point At, Attempt Now, Output &Out) {
  const Loop *Round = Out.birth() ? loopOf(*Out.birth()) : nullptr;
  if (Round && !Round->Whole.contains(At.node().Event))
    return;
  if (Round && repeats(At, *Round))
    return Now.HasFailed && !Round->IsOverRange ? Out.report(Now) : void();
  if (At.suspends() || At.is<Apply, Lose>() ||
      (At.is<Test>() && !passes(Facts, At, Now)))
    return;
  if (const auto *Caught = At.as<Catch>();
      Caught && Caught->Matches && Caught->IsOwn)
    return;
  const auto *Call = At.as<External>();
  // A callback that is told of the error may end the loop.
  if (Call && Call->IsHidden && Now.HasFailed && Round && Round->Leaves &&
      At.site() && At.site()->Body == Visibility::Visible)
    return;
  if (Call && llvm::any_of(Call->Arguments, [&](const Passed &Each) {
        return Each.mayChange() && Each.Object.overlaps(Now.Object);
      }))
    return;
  if (Round && At.is<Leave>())
    Out.noteMilestone();
  followAdapter(At, Now);
  if (Out.birth() && !Round)
    followResult(At, Now);
  Now.Object = followObject(Now.Object, At.action());
  if (Now.IsOfPeer && (!Now.Object || (At.is<Exit>() && Out.birth())))
    Now.Object = Facts.nowhere();
  if (Now.Status)
    Now.Status = followValue(Now.Status, At.action());
  if (Now.Status || Now.HasFailed)
    Out.add(Now);
}

/// Whether a round may wait for something before it comes to \p Attempt. The
/// earlier steps of making a connection don't count.
static bool waitsFirst(const CallPath &Attempt, const Loop *Round) {
  const Point Goal = Attempt.top();
  const auto Waits = [&](NodeId Id) {
    const Point At{Goal.In, Id};
    const unsigned Index = At.node().Event;
    return At.suspends() && Index != Goal.node().Event &&
           At.node().TaskDepth == Goal.node().TaskDepth &&
           (!Round || Round->Whole.contains(Index)) &&
           !(At.site() && At.site()->Entry && At.site()->Entry->Fails);
  };
  const llvm::BitVector Leads = Goal.In->leadingTo(Goal.Id);
  return llvm::any_of(Leads.set_bits(), Waits) ||
         (Attempt.inner() && waitsFirst(Attempt.inner(), nullptr));
}

/// Whether \p Round may take another peer for each attempt.
static bool movesOn(Point Attempt, const Loop &Round) {
  const llvm::BitVector Leads = Attempt.In->leadingTo(Attempt.Id);
  const auto GivesNext = [&](Point At) {
    const unsigned Index = At.node().Event;
    if (!Round.Whole.contains(Index))
      return false;
    const auto *Call = At.event().as<event::Call>();
    if (Call && At.site()->IsAwaitable)
      return false;
    if (Call && At.is<Invoke, External>() &&
        At.site()->Body != Visibility::Library)
      return Leads[At.Id] && Call->Dest;
    if (const auto *Library = At.as<External>();
        Library && Call && !Call->Dest &&
        Library->Arguments.front().Object.isInFrame())
      return makesProgress(At, &Round);
    return (At.is<Step, End, Apply>() || (At.is<Move>() && Leads[At.Id]) ||
            Round.Condition.contains(Index)) &&
           makesProgress(At, &Round);
  };
  return llvm::any_of(Attempt.In->points({1, Attempt.In->whole().End}),
                      GivesNext);
}

/// Whether a test among \p Events of \p In looks at \p Object.
static bool heeds(const Flow &In, Span Events, Place Object) {
  return llvm::any_of(In.points(), [&](Point At) {
    return At.is<Test, External>() && Events.contains(At.node().Event) &&
           mentions(At.action(), Object);
  });
}

/// Whether \p Round ends when the channel that \p Attempt receives from is
/// closed, which is its only lasting error.
static bool endsWithChannel(const Attempts::Hazard &Attempt,
                            const Loop &Round) {
  const CallSite *Site = Attempt.Birth.leaf().site();
  return Site && Site->Entry && Site->Entry->Takes == Unit::Item &&
         heeds(*Attempt.Birth.top().In, Round.Condition, Attempt.Born.Object);
}

static void selectSetting(Point At, Occurrences::List &Found) {
  if (const End &Ended = *At.as<End>(); Ended.How >= Ending::Value)
    Found.push_back({CallPath(At), Ended.Whole});
}

/// Whether \p Round, or a callee, sets something that decides if it comes to \p
/// Attempt again, such as a flag or the state of a machine.
static bool isSteered(Occurrences &Settings, Point Attempt, const Loop &Round) {
  const Flow &In = *Attempt.In;
  const auto Decides = [&](const Occurrence &Set) {
    return heeds(In, Round.Condition, Set.Object) ||
           llvm::any_of(In.points({1, Attempt.Id}), [&](Point At) {
             return At.is<Test>() && Round.Whole.contains(At.node().Event) &&
                    mentions(At.action(), Set.Object);
           });
  };
  return llvm::any_of(In.points(), [&](Point At) {
    return !At.suspends() && At.node().TaskDepth == 0 &&
           Round.Whole.contains(At.node().Event) &&
           llvm::any_of(Settings.at(At), Decides);
  });
}

void checkRetries(Core &Facts, Findings &Found) {
  Occurrences Settings(Facts, kindsOf<End>(), selectSetting);
  llvm::SmallPtrSet<const Loop *, 4> Reported;
  for (const Attempts::Hazard &Each : Attempts(Facts).hazards()) {
    const Loop &Round = *loopOf(Each.Birth);
    if (isBounded(*Each.Birth.top().In, Round) ||
        waitsFirst(Each.Birth, &Round) || endsWithChannel(Each, Round) ||
        isSteered(Settings, Each.Birth.top(), Round) ||
        (Each.Reported.IsOfPeer && movesOn(Each.Birth.top(), Round)) ||
        !Reported.insert(&Round).second)
      continue;
    Finding &Result = Found.emplace_back(
        (Each.Milestone ? Each.Milestone : Each.Where).trail(),
        "this loop tries " +
            calleeOf(Each.Birth.top().node().At, "to connect") +
            " again at once after an error, and spins as long as the error "
            "lasts");
    Result.note(Each.Birth.trail(), "it fails here");
    Result.advise({},
                  "await a timer before the next attempt, or leave the loop");
  }
}

} // namespace awaitlint
