//===--- TimeoutDropsHandle.cpp - A loser that runs on --------------------===//

#include "checks/core/Occurrences.h"
#include "checks/core/Property.h"
#include "checks/rules/Advice.h"
#include "checks/rules/Rules.h"
#include "checks/rules/timeout/Aftermath.h"
#include "checks/rules/timeout/OwnTimeouts.h"
#include "llvm/ADT/StringExtras.h"

namespace awaitlint {

using namespace action;

namespace {

/// What can still join or stop a task that runs on when it is dropped.
struct Hold {
  Place Handle;
  /// Its abort handle, if it has one.
  Place Stopper = {};
  auto operator<=>(const Hold &) const = default;
};

/// Reports a suspension during which a task's only holds are in the frame, and
/// so would end if the coroutine were destroyed.
class FrameHolds final : public Property<Hold> {
public:
  explicit FrameHolds(Core &Facts)
      : Property(Facts,
                 {.Births = kindsOf<Start>(), .Changes = holdActions()}) {}

  static ActionKinds holdActions() {
    return kindsOf<Poll, Finish, Apply, Copy, Move, Store, End, Escape, Expose,
                   Forget, External>();
  }

private:
  void begin(Point At, Output &Out) override {
    if (const Start &Started = *At.as<Start>();
        Started.Detaches && !Started.IsStoppable)
      Out.add({Started.Handle});
  }
  void transfer(Point At, Hold Now, Output &Out) override;
};

/// Reports a loser that runs on out of reach, at once or when its last hold
/// ends.
class Orphans final : public Property<Hold> {
public:
  explicit Orphans(Core &Facts);

  /// Where the work that \p At leaves behind was started, if that is known.
  Trail startOfWork(Point At);

private:
  void begin(Point At, Output &Out) override;
  void transfer(Point At, Hold Now, Output &Out) override;
  void selectInnerWork(Point At, Occurrences::List &Found);
  Trail findInnerWork(Point At, LoserFate Fate);
  bool isWork(Point At);

  FrameHolds Joins;
  Occurrences InnerWork;
  Occurrences Operations;
};

} // namespace

/// Whether \p At aborts, detaches, joins or hands over the task of \p Now.
static bool settles(Point At, const Hold &Now) {
  const auto *Done = At.as<Apply>();
  const auto *Ended = At.as<Finish>();
  return (Done &&
          (Done->Subject == Now.Handle ||
           (Now.Stopper && Done->Subject == Now.Stopper)) &&
          (At.applies(FunctionRole::Abort) ||
           At.applies(FunctionRole::Detach))) ||
         (Ended && Now.Handle.isWithin(Ended->Holder)) ||
         hides(At.action(), Now.Handle) || hides(At.action(), Now.Stopper);
}

void FrameHolds::transfer(Point At, Hold Now, Output &Out) {
  if (settles(At, Now))
    return;
  if (const Apply *Made = At.applies(FunctionRole::AbortHandle);
      Made && Made->Subject == Now.Handle)
    Now.Stopper = Made->Dest;
  if (const auto *Copied = At.as<Copy>();
      Copied && Copied->Source == Now.Stopper && !Copied->Dest.isInFrame())
    return;
  const auto *Polled = At.as<Poll>();
  if ((Polled ? Now.Handle.isWithin(Polled->Holder)
              : At.suspends() && At.In->isLive(Now.Handle, At.Id)) &&
      (!Now.Stopper || Now.Stopper.isInFrame()))
    Out.report(Now);
  Out.add({followValue(Now.Handle, At.action()),
           followValue(Now.Stopper, At.action())});
}

Orphans::Orphans(Core &Facts)
    : Property(Facts, {.Births = kindsOf<Lose>(),
                       .Changes = FrameHolds::holdActions(),
                       .FollowsVerdict = true}),
      Joins(Facts), InnerWork(Facts, kindsOf<Enter, Apply, Invoke, External>(),
                              [this](Point At, Occurrences::List &Found) {
                                selectInnerWork(At, Found);
                              }),
      Operations(awaitedOperations(Facts)) {}

static bool detachesEagerly(const std::optional<TaskTraits> &Traits) {
  return Traits && Traits->Start == TaskStart::Eager &&
         Traits->Drop == TaskDrop::Detaches;
}

/// Finds the tasks that run on if the coroutine that waits for them is dropped.
/// Kind is 1 for those that do so even if it is cancelled.
void Orphans::selectInnerWork(Point At, Occurrences::List &Found) {
  if (At.is<Enter>())
    for (const auto &[From, Result] : Joins.solver().candidatesOf(*At.In))
      if (llvm::any_of(Result.Reports, [&](const Outcome::Report &Each) {
            return Joins.markOf(Each.Arriving).Handle.isInFrame();
          }))
        Found.push_back({From.Path});
  if (const auto *Done = At.as<Apply>();
      Done && Done->Site->role() == FunctionRole::Adapter &&
      Done->Site->Entry->Losers == LoserFate::Detached)
    Found.push_back({.Path = CallPath(At), .Kind = 1});
  const auto *Call = At.as<Invoke>();
  if (At.site() && At.event().as<event::Await>() &&
      !At.site()->hasArgument(TypeRole::StopToken) &&
      (Call ? Call->When == Occasion::Await &&
                  detachesEagerly(Call->Callee->Graph.Task)
            : At.is<External>() && detachesEagerly(At.site()->Task)))
    Found.push_back({CallPath(At)});
}

Trail Orphans::findInnerWork(Point At, LoserFate Fate) {
  const Contestant &Loser = *At.as<Lose>()->Loser;
  for (const Occurrence &Each : InnerWork.within(*At.In, Loser.Body))
    if (!Each.IsInCallback &&
        (Each.Kind == 1 || Fate != LoserFate::Cancelled) &&
        !(Loser.Made && Each.Path.trail() == Loser.Made->Origin))
      return Each.Path.trail();
  return Fate == LoserFate::Cancelled ? Trail() : Loser.HeldWork;
}

/// With no fact, as for a parameter, the type has to tell. In a function
/// template the caller chooses the type, and gets the finding.
static bool typeTells(Point At) {
  return At.as<Lose>()->Loser->Traits && !At.function().Instance.ends_with(">");
}

/// Whether the loser at \p At is the handle of a task that detaches.
static bool isHandle(Point At) {
  const Contestant &Loser = *At.as<Lose>()->Loser;
  return Loser.Made ? Loser.Made->isRunningWork() && Loser.Made->Detaches
                    : typeTells(At) && detachesEagerly(Loser.Traits);
}

/// Losers that are handed back are dropped with a result that nothing reads.
static LoserFate fateAt(Point At) {
  const Lose &Lost = *At.as<Lose>();
  const Contestant &Loser = *Lost.Loser;
  const auto *Awaited = At.event().as<event::Await>();
  return Lost.Fate == LoserFate::Kept && !Loser.IsLent && Loser.Traits &&
                 Loser.Traits->Drop == TaskDrop::Detaches && Awaited &&
                 !At.In->isLiveAfter(Awaited->Dest, At.Id)
             ? LoserFate::Detached
             : Lost.Fate;
}

Trail Orphans::startOfWork(Point At) {
  const Trail Inner = isHandle(At) ? Trail() : findInnerWork(At, fateAt(At));
  const std::optional<fact::Task> &Made = At.as<Lose>()->Loser->Made;
  return Inner || !Made ? Inner : Made->Origin;
}

/// Whether the loser is more than a library's wait that costs nothing.
bool Orphans::isWork(Point At) {
  const Contestant &Loser = *At.as<Lose>()->Loser;
  if (!Loser.Made)
    return typeTells(At);
  return Loser.Made->IsWork ||
         Loser.Made->site().role() == FunctionRole::Join ||
         llvm::any_of(Operations.within(*At.In, Loser.Body),
                      [](const Occurrence &Each) {
                        return entryOf(Each).Grade != CancelGrade::Stateless;
                      });
}

void Orphans::begin(Point At, Output &Out) {
  const Lose &Lost = *At.as<Lose>();
  const Contestant &Loser = *Lost.Loser;
  if (!Lost.Combinator ||
      (Loser.Traits && Loser.Traits->Await == TaskAwait::Shared))
    return;
  const LoserFate Fate = fateAt(At);
  const bool DropsHandle = isHandle(At) && Fate != LoserFate::Cancelled;
  if (Loser.Made && Loser.Made->IsStoppable) {
    if (DropsHandle && !Loser.IsLent && Fate != LoserFate::Kept)
      Out.add({Loser.Stopper});
    if (!Loser.IsLent || !Loser.Stopper.hasRoot(PathStep::Local))
      return;
  }
  const bool HoldsWork = DropsHandle || findInnerWork(At, Fate);
  if (Fate == LoserFate::Kept) {
    if (HoldsWork && Loser.IsLent && !Loser.Range)
      Out.add({Loser.Holder, Loser.Stopper});
    return;
  }
  // The caller still has a handle that it lent, and work that never suspends
  // has ended before it can lose.
  if (!Loser.IsLent &&
      (Fate == LoserFate::Detached
           ? (HoldsWork || isWork(At)) && At.In->suspendsIn(Loser.Body)
           : HoldsWork))
    Out.report({Loser.Holder});
}

void Orphans::transfer(Point At, Hold Now, Output &Out) {
  const auto *Polled = At.as<Poll>();
  const Apply *Made = At.applies(FunctionRole::AbortHandle);
  const auto *Stored = At.as<Store>();

  if (const auto *Copied = At.as<Copy>();
      Copied && Now.Stopper.isWithin(Copied->Source))
    return;
  // Whether a failure can follow a lost race is unknown.
  if (settles(At, Now) || (Polled && Now.Handle.isWithin(Polled->Holder)) ||
      (Made && Made->Subject == Now.Handle) ||
      (Stored && Now.Handle.isWithin(Stored->Item)) ||
      (At.isFailure() &&
       !(Out.birth() && Out.birth()->top().node().Event == At.node().Event)))
    return;
  Out.doubt(At.asksAbout(Now.Handle));
  const Hold Next{followValue(Now.Handle, At.action()),
                  followValue(Now.Stopper, At.action())};
  const auto *Ended = At.as<End>();
  if (Next.Handle || !Ended || !Ended->owns(Now.Handle))
    Out.add(Next);
  else if (At.In->isLiveAfter(Next.Stopper, At.Id))
    Out.add({Next.Stopper});
  else
    Out.report(Now);
}

static void noteBorrows(Finding &Result, const CallPath &Lost,
                        llvm::ArrayRef<Place> Borrowed) {
  llvm::SmallVector<std::string> Names;
  for (const Place Each : Borrowed)
    if (std::string Name = Each.step() == PathStep::Outer && Each.number() == 0
                               ? "this"
                               : Lost.spell(Each);
        !Name.empty() && !llvm::is_contained(Names, Name))
      Names.push_back(std::move(Name));
  if (!Names.empty())
    Result.note(Result.Headline.Loc, "the abandoned work still borrows '" +
                                         llvm::join(Names, "', '") + "'");
}

static Finding describe(const Orphans::Hazard &Found, Trail Work,
                        const Loans::Split &Held, const Loop *Around) {
  const Trail At = Found.Birth.trail().asWritten();
  const FunctionEntry &Race = *Found.Birth.leaf().as<Lose>()->Combinator;
  const char *When = Race.Role == FunctionRole::Timeout
                         ? "when this timeout expires, the work"
                     : Race.Role == FunctionRole::Join
                         ? "when an operand of this join fails, the other work"
                         : "the work that loses this race";
  Finding Result(At, std::string(When) +
                         " keeps running, and nothing can stop or join it");
  if (At.next())
    Result.note(At, "it loses here");
  if (Work)
    Result.note(Work, "the work starts here");
  const bool IsDroppedLater = Found.Where.leaf().is<End>();
  if (IsDroppedLater)
    Result.note(Found.Where.trail(),
                quoted(Found.spell(&Hold::Handle), "its handle") +
                    " is dropped here, with no abort, join or detach");
  else
    noteBorrows(Result, Found.Birth, Held.Borrowed);
  // Work that was started before the loop is the same in each round.
  const bool PilesUp = Around && (!Work.startsIn(At.function()) ||
                                  Around->Whole.contains(Work.index()));
  if (PilesUp)
    Result.note(Around->Loc, "abandoned attempts pile up in this loop");
  // A library's connect or lookup ends by itself.
  const bool IsLibrarys = Work && Work.last().call() &&
                          Work.last().call()->Body == Visibility::Library &&
                          Work.last().call()->role() != FunctionRole::Spawn &&
                          !IsDroppedLater;
  Result.IsRemark =
      (Held.HoldsItself || IsLibrarys) && Held.Borrowed.empty() && !PilesUp;
  if (IsDroppedLater)
    Result.advise({}, "abort the work when it loses, and await its end");
  else
    Result.advise(pickAdvice(Race.Advices),
                  "keep a handle, and abort the work with it when it loses");
  if (isHandle(Found.Birth.leaf()))
    Result.Fix = At.rewrite(RewriteKind::AbortOnExpiry);
  return Result;
}

/// Whether one callee starts both \p Work and its \p Race, and so has the
/// finding itself, although the race is returned and awaited here.
static bool isCalleesOwn(Trail Race, Trail Work) {
  const std::optional<TaskTraits> &Result = Race.last().call()->Task;
  return Race.next() && Work && Work.next() && Race.loc() == Work.loc() &&
         Result && Result->Start == TaskStart::Eager &&
         !Race.next().function().IsInDependency &&
         !Race.next().function().IsRoutine &&
         !Race.next().function().IsCoroutine;
}

Findings checkTimeoutDropsHandle(Core &Facts) {
  Orphans Losers(Facts);
  Loans Lent(Facts);
  Retries Rounds(Facts);
  Findings Found = findOwnTimeouts(Facts);
  for (const Orphans::Hazard &Each : Losers.hazards())
    if (const Trail Work =
            Each.Birth.lift(Losers.startOfWork(Each.Birth.leaf()));
        !isCalleesOwn(Each.Birth.trail().asWritten(), Work))
      Found.push_back(describe(Each, Work, Lent.of(Each.Birth.leaf()),
                               Rounds.loopAfter(Each.Birth)));
  return Found;
}

} // namespace awaitlint
