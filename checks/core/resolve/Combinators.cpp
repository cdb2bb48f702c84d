//===--- Combinators.cpp - Races, joins and adapters ----------------------===//

#include "checks/core/resolve/Combinators.h"
#include "checks/core/resolve/Calls.h"
#include "checks/core/resolve/Lifetimes.h"
#include "checks/core/resolve/Operands.h"
#include "checks/core/resolve/Tasks.h"
#include "checks/core/resolve/Values.h"

namespace awaitlint {

using action::Evidence;
using action::Progress;

/// The members of a tuple of results where each operand's status lies.
static llvm::SmallVector<unsigned> statusMembers(const Delivery &Result) {
  llvm::SmallVector<unsigned> Members;
  for (const auto &[Number, IsStatus] : llvm::enumerate(Result.Statuses))
    if (IsStatus)
      Members.push_back(Number);
  return Members;
}

/// The value that follows the status \p Member, if there is one.
static Place valueAfter(const Delivery &Result, unsigned Member) {
  return Member + 1 < Result.Statuses.size() && !Result.Statuses[Member + 1]
             ? Result.Dest.index(Member + 1)
             : Place();
}

/// Gives \p Status the code of a cancelled call, or else any that is a failure.
static void setFailure(FlowWriter &W, Place Status,
                       std::optional<int64_t> Code = {}) {
  if (Code)
    return W.emit(action::Assign{Status, *Code});
  W.emit(action::Clamp{Status});
  W.emit(action::Test{Status, Relation::NE});
}

/// Writes \p Body on the paths where \p Work takes part.
static void ifEnabled(FlowWriter &W, const Operand &Work,
                      FlowWriter::Procedure Body) {
  if (!Work.Guard)
    return Body();
  W.choose(2, [&](size_t IsOff) {
    W.emit(action::Test{Work.Guard, IsOff != 0 ? Relation::EQ : Relation::NE});
    if (IsOff == 0)
      Body();
  });
}

static Fork forkOf(Trail Origin, llvm::ArrayRef<Operand> Work) {
  return {Origin, {}, Work.size() == 1 && Work.front().Range};
}

/// Polls all of \p Work at once. Returns false if that fails straight away.
static bool pollAll(FlowWriter &W, llvm::ArrayRef<Operand> Work) {
  for (const Operand &Each : Work)
    ifEnabled(W, Each,
              [&] { W.emit(pollOf(Each, /*IsRaced=*/true), Each.Site); });
  return llvm::none_of(Work,
                       [&](const Operand &Each) { return isRefused(W, Each); });
}

static LoserFate fateOf(const FunctionEntry &Combinator, const Operand &Loser) {
  const bool IsLazy = Loser.Traits && Loser.Traits->Start == TaskStart::Lazy &&
                      (Loser.Traits->Await == TaskAwait::Once ||
                       Loser.Traits->Await == TaskAwait::ValueOnce);
  LoserFate Fate = Combinator.Losers;
  if (Loser.IsLent)
    Fate = IsLazy ? Combinator.LentLazy : Combinator.Lent;
  return Loser.Detaches && !(Fate == LoserFate::Kept && Loser.IsLent)
             ? LoserFate::Detached
             : Fate;
}

static void lose(FlowWriter &W, Trail Origin, action::Lose Lost) {
  const Contestant &Loser = *Lost.Loser;
  Lost.Combinator = Origin.last().call()->Entry;
  Lost.Fate = fateOf(*Lost.Combinator, Loser);
  W.emit(Lost, Origin);
  if (Lost.Fate == LoserFate::Kept && Loser.IsLent)
    return;
  // Whatever the operand was, it no longer runs on its owner's behalf.
  W.known().erase([&](const Fact &Each) {
    const auto *Task = Each.as<fact::Task>();
    return Task && Task->isRunningWork() && Each.At.isWithin(Loser.Holder);
  });
  const CallSite *Site = Loser.Operation;
  if (!Site || Site->StatusSink == 0 || Lost.Fate == LoserFate::Kept ||
      Lost.Fate == LoserFate::Detached)
    return;
  const Place Status =
      argumentsOf(W, *Site, Loser.Made->frameIn(Loser.Holder))[Site->StatusSink]
          .Object;
  if (Site->Entry->Grade == CancelGrade::Consuming)
    W.emit(action::Clamp{Status});
  else
    setFailure(W, Status);
}

static void expire(FlowWriter &W, Trail Origin) {
  const std::vector<std::string> &Lineage = Origin.last().call()->ExpiryType;
  W.emit(
      action::Raise{Evidence::Explicit, Lineage.empty() ? nullptr : &Lineage},
      Origin);
}

namespace {

class Race {
public:
  Race(FlowWriter &W, Trail Origin, const Delivery &Result)
      : W(W), Origin(Origin), Site(*Origin.last().call()), Entry(*Site.Entry),
        Result(Result), Statuses(statusMembers(Result)) {}

  void write(llvm::ArrayRef<Operand> Work);

private:
  bool passesOn() const;
  Delivery deliveryOf(const Operand &Work) const;
  void loseTo(const Contestant &Loser, const Contestant *Winner);
  void announce(const Contestant *Winner);
  void finish(const Contestant *Winner);

  FlowWriter &W;
  const Trail Origin;
  const CallSite &Site;
  const FunctionEntry &Entry;
  const Delivery &Result;
  const llvm::SmallVector<unsigned> Statuses;
  llvm::SmallVector<Contestant *, 2> Contestants;
};

} // namespace

/// Whether it is a timeout that gives the operand's result, however far it got.
bool Race::passesOn() const {
  return Site.role() == FunctionRole::Timeout &&
         Entry.Results == ResultFate::Returned &&
         Entry.Outcome == OutcomeForm::Unknown;
}

Delivery Race::deliveryOf(const Operand &Work) const {
  if (Entry.Outcome == OutcomeForm::Throws ||
      Entry.Outcome == OutcomeForm::Error || passesOn())
    return Result;
  const Place Holder = Entry.Outcome == OutcomeForm::Pair ? Result.Dest.index(1)
                       : Entry.Outcome == OutcomeForm::Each
                           ? Result.Dest.index(Work.Number)
                           : Result.Dest;
  return {Holder.content(), {{}, Result.Holds.Permit}};
}

void Race::loseTo(const Contestant &Loser, const Contestant *Winner) {
  action::Lose Lost{&Loser, Winner};
  const bool HasSlot = Entry.Outcome == OutcomeForm::Each && !Loser.Range;
  const bool HasStatus = Entry.Results == ResultFate::Returned &&
                         Statuses.size() == Contestants.size();
  if (!HasSlot && !HasStatus) {
    Lost.Returned = passesOn() ? Result.Dest : Place();
    // The last member then has the results of all the elements.
    if (Loser.Range && Entry.Outcome == OutcomeForm::Order &&
        !Result.Statuses.empty()) {
      Lost.Got = Progress::Finished;
      Lost.Returned = Result.Dest.index(Result.Statuses.size() - 1);
    }
    return lose(W, Origin, Lost);
  }
  W.choose(2, [&](size_t HasFinished) {
    Lost.Got = HasFinished != 0 ? Progress::Finished : Progress::Unfinished;
    if (HasSlot) {
      const Place Slot = Result.Dest.index(Loser.Number);
      W.emit(action::Assign{Slot, static_cast<int64_t>(HasFinished)});
      Lost.Returned = HasFinished != 0 ? Slot.content() : Place();
    } else {
      const unsigned Member = Statuses[Loser.Number];
      if (HasFinished != 0 || Site.CancelCode)
        W.emit(action::Assign{Result.Dest.index(Member),
                              HasFinished != 0 ? 0 : *Site.CancelCode});
      Lost.Returned = valueAfter(Result, Member);
    }
    lose(W, Origin, Lost);
  });
}

/// Writes into the result who won. \p Winner is null when time ran out.
void Race::announce(const Contestant *Winner) {
  const OutcomeForm Form = Entry.Outcome;
  if (Form == OutcomeForm::Throws)
    return;
  if (Form == OutcomeForm::Unknown || (Winner && Winner->Range) ||
      (Form == OutcomeForm::Error && (Winner || !Result.IsOptional)))
    return W.emit(action::Decide{Result.Dest});
  Place At = Result.Dest;
  if (Form == OutcomeForm::Pair)
    At = At.index(0);
  else if (Form == OutcomeForm::Order)
    At = At.index(0).index(0);
  else if (Form == OutcomeForm::Each && Winner)
    At = At.index(Winner->Number);
  if (Form == OutcomeForm::Optional || Form == OutcomeForm::Error ||
      Form == OutcomeForm::Each)
    W.emit(action::Assign{At, Winner ? 1 : 0});
  else
    W.emit(action::Assign{At, Winner ? Winner->Number : 1});
  W.emit(action::Decide{At, /*IsKnown=*/true});
}

void Race::finish(const Contestant *Winner) {
  const bool Throws = !Winner && Entry.Outcome == OutcomeForm::Throws;
  if (Throws)
    expire(W, Origin);
  if (Winner && Entry.Results == ResultFate::Returned &&
      Statuses.size() == Contestants.size())
    W.emit(action::Derive{Result.Dest, Result.Dest.content()});
  for (const Contestant *Loser : Contestants)
    if (Loser != Winner || Loser->Range)
      ifEnabled(W, *Loser, [&] { loseTo(*Loser, Winner); });
  announce(Winner);
  if (Throws)
    W.unwind();
}

void Race::write(llvm::ArrayRef<Operand> Work) {
  for (const Operand &Each : Work)
    Contestants.push_back(&enterRace(W, Each));
  const bool HasTimer = Site.role() == FunctionRole::Timeout;
  W.choose(Work.size() + (HasTimer ? 1 : 0), [&](size_t Number) {
    if (Number == Work.size()) {
      W.emit(action::Suspend());
      return finish(nullptr);
    }
    Contestant &Winner = *Contestants[Number];
    // An operand that takes no part can't win.
    if (Winner.Guard)
      W.choose(2, [&](size_t IsOff) {
        W.emit(action::Test{Winner.Guard,
                            IsOff != 0 ? Relation::EQ : Relation::NE});
        if (IsOff != 0)
          W.Now.Tails.clear();
      });
    const Delivery Won = deliveryOf(Winner);
    const NodeId Begin = W.nextNode();
    const Path Failed =
        W.catching([&] { run(W, Winner, Won); }, /*Observes=*/false);
    Winner.Body = {Begin, W.nextNode()};
    // Where the order of completion is the result, a failure wins like any
    // other end.
    (Entry.Outcome == OutcomeForm::Order ? W.Now : *W.Handler).merge(Failed);
    Winner.Dest = Won.Dest;
    // The winner stays in its container, with no result left.
    if (Winner.Range && Winner.IsLent && Entry.Lent == LoserFate::Kept &&
        Winner.Traits && Winner.Traits->Await <= TaskAwait::ValueOnce)
      W.emit(action::Finish{Winner.Holder, /*UsesUp=*/true}, Winner.Site);
    finish(&Winner);
  });
  Fork &Added = W.Out.Forks.emplace_back(forkOf(Origin, Work));
  for (const Contestant *Each : Contestants)
    Added.Bodies.push_back(Each->Body);
}

void race(FlowWriter &W, Trail Origin, llvm::ArrayRef<Passed> Given,
          const Delivery &Result) {
  const Operands Work = operandsOf(W, Origin, Given);
  if (Work.empty()) {
    waitBlindly(W, {}, Result, Origin);
    return W.emit(action::Decide{Result.Dest});
  }
  if (pollAll(W, Work))
    Race(W, Origin, Result).write(Work);
}

void join(FlowWriter &W, Trail Origin, llvm::ArrayRef<Passed> Given,
          const Delivery &Result, Place Frame) {
  const bool FailsFast = Origin.last().call()->Entry->FailFast;
  const Operands Work = operandsOf(W, Origin, Given);
  if (!pollAll(W, Work))
    return;
  llvm::SmallVector<Contestant *, 2> Contestants;
  if (FailsFast)
    for (const Operand &Each : Work)
      Contestants.push_back(&enterRace(W, Each));
  W.emit(action::Branch());
  const Path Before = W.Now;

  // One order stands for all. An operand that never ends holds up no other.
  const Place Results = Frame.index(Given.size());
  llvm::SmallVector<bool> MayFail;
  bool Ends = true;
  Fork Parts = forkOf(Origin, Work);
  for (const Operand &Each : Work) {
    const Path Earlier = W.Now;
    const Place Dest = Results.index(Each.Number);
    const NodeId Begin = W.nextNode();
    const Path Failed = W.catching([&] { run(W, Each, {Dest}); }, FailsFast);
    Parts.Bodies.push_back({Begin, W.nextNode()});
    MayFail.push_back(Failed.isLive() || Result.IsOptional);
    W.Handler->merge(Failed);
    if (FailsFast) {
      Contestants[Each.Number]->Body = Parts.Bodies.back();
      Contestants[Each.Number]->Dest = Dest;
    }
    Ends &= W.Now.isLive();
    if (!W.Now.isLive())
      W.Now = Earlier;
  }
  W.Out.Forks.push_back(std::move(Parts));
  // The join keeps each result while it waits for the others.
  if (Work.size() != 1 || Work.front().Range)
    W.emit(action::Suspend());
  // One that hands its results back when it is cancelled can't lose them.
  if (Origin.last().call()->Entry->Results != ResultFate::Returned)
    W.emit(action::Derive{Result.Dest, Results});
  if (FailsFast && Result.IsOptional)
    W.emit(action::Assign{Result.Dest, 1});
  Path After = Ends ? W.Now : Path();

  for (const Contestant *Failing : Contestants) {
    if (!MayFail[Failing->Number])
      continue;
    W.Now = Before;
    W.emit(action::Suspend());
    W.emit(action::Raise{Evidence::None}, Origin);
    for (const Contestant *Loser : Contestants)
      if (Loser != Failing || Loser->Range)
        lose(W, Origin, {Loser, Failing});
    W.Handler->merge(W.Now);
    // An optional result carries the failures that are values.
    if (Result.IsOptional) {
      W.emit(action::Assign{Result.Dest, 0});
      W.emit(action::Decide{Result.Dest, /*IsKnown=*/true});
      After.merge(W.Now);
    }
  }
  W.Now = std::move(After);
}

/// Runs \p Work, and turns its exception into a value.
static void runWrapped(FlowWriter &W, const Operand &Work,
                       const Delivery &Result, bool IsOptional) {
  const Place Status = IsOptional ? Result.Dest : Result.Dest.index(0);
  const Place Value = IsOptional ? Result.Dest.content() : Result.Dest.index(1);
  Path Other = W.catching([&] { run(W, Work, {Value, Result.Holds}); },
                          /*Observes=*/true);
  if (IsOptional)
    W.emit(action::Assign{Status, 1});
  std::swap(W.Now, Other);
  discard(W, W.root(PathStep::Exception));
  setFailure(W, Status, IsOptional ? std::optional<int64_t>(0) : std::nullopt);
  W.emit(action::Decide{Status, /*IsKnown=*/true});
  W.Now.merge(Other);
}

void adapt(FlowWriter &W, Trail Origin, llvm::ArrayRef<Passed> Given,
           const Delivery &Result) {
  const CallSite &Site = *Origin.last().call();
  const Operands Work = operandsOf(W, Origin, Given);
  if (Work.size() != 1)
    return waitBlindly(W, {}, Result, Origin);
  if (Site.Entry->Losers == LoserFate::Detached)
    for (const Fact &Held : W.known().all<fact::Task>(Work[0].Holder))
      if (const auto &Task = *Held.as<fact::Task>(); Task.IsWork)
        W.emit(action::Apply{&Site, Held.At}, Task.Origin);

  const bool Hops = movesToPool(Site, W.Graph.IsCoroutine);
  if (Hops)
    W.emit(action::Hop{Site.Entry->Hops ? action::Destination::Stay
                                        : action::Destination::Visit});
  const Wrapper Wraps = Site.role() == FunctionRole::Spawn && Site.ReportsStatus
                            ? Wrapper::Tuple
                            : Site.Entry->Wraps;
  if (Wraps == Wrapper::None)
    run(W, Work[0], Result);
  else
    runWrapped(W, Work[0], Result, Wraps == Wrapper::Optional);
  if (Hops && !Site.Entry->Hops)
    W.emit(action::Hop{action::Destination::Back});
}

// The call then ends with a status, and keeps the result of any step that has
// finished.
void runToDeadline(FlowWriter &W, const fact::Task &Task, Place Holder,
                   const Delivery &Result) {
  const CallSite &Site = Task.site();
  const Place Frame = Task.frameIn(Holder);
  const llvm::SmallVector<unsigned> Statuses = statusMembers(Result);
  const bool Throws = !Result.hasStatus(Site);
  Place Status = W.root(PathStep::Exception);
  Place Returned;
  if (Site.StatusSink != 0) {
    Status = argumentsOf(W, Site, Frame)[Site.StatusSink].Object;
    Returned = Result.Dest;
  } else if (!Throws) {
    if (Statuses.empty())
      return runTask(W, Task, Frame, Result);
    Status = Result.Dest.index(Statuses.front());
    Returned = valueAfter(Result, Statuses.front());
  }

  Contestant &Timed =
      W.Out.Contestants.emplace_back(Operand{Holder, Task.Origin});
  Timed.Made = Task;
  Timed.Operation = Site.role() == FunctionRole::Operation ? &Site : nullptr;
  W.choose(2, [&](size_t Expires) {
    if (Expires == 0) {
      const NodeId Begin = W.nextNode();
      runTask(W, Task, Frame, Result);
      Timed.Body = {Begin, W.nextNode()};
      return;
    }
    W.emit(action::Suspend());
    if (Throws)
      expire(W, Task.Origin);
    setFailure(W, Status, Site.CancelCode);
    W.emit(action::Lose{&Timed, nullptr, LoserFate::Cancelled,
                        Progress::Unfinished, Returned},
           Task.Origin);
    W.emit(action::Decide{Status, /*IsKnown=*/true});
    if (Throws)
      W.unwind();
  });
}

} // namespace awaitlint
