//===--- Combinators.cpp - Races, timeouts and joins ----------------------===//
//
// A combinator forks the state once for each way that it can end, and writes
// the winner into the result, so that the caller's branches pick their fork.
//
//===----------------------------------------------------------------------===//

#include "checks/flow/dataflow/Alternatives.h"
#include "checks/flow/dataflow/Interpreter.h"

namespace awaitlint {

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

/// Writes into the result who won. \p Winner is null when time ran out.
static void announce(State &S, OutcomeForm Form, Place Dest,
                     const Work *Winner) {
  if (Form == OutcomeForm::Throws)
    return;
  if (Form == OutcomeForm::Unknown || (Winner && Winner->Range)) {
    S.add({FactKind::Blurs, Dest});
    return;
  }
  Place At = Dest;
  if (Form == OutcomeForm::Pair)
    At = Dest.index(0);
  else if (Form == OutcomeForm::Order)
    At = Dest.index(0).index(0);
  else if (Form == OutcomeForm::Each && Winner)
    At = Dest.index(Winner->Number);
  if (Form == OutcomeForm::Optional || Form == OutcomeForm::Each)
    S.setRange(At, Range::exactly(Winner ? 1 : 0));
  else
    S.setRange(At, Range::exactly(Winner ? Winner->Number : 1));
  S.add({FactKind::Verdict, At});
}

States Interpreter::race(State S, const Fact &Task, const Delivery &Result) {
  const Call &Site = *Task.Origin.last().call();
  const FunctionEntry &Entry = *Site.Entry;
  llvm::SmallVector<Work> Operands = operandsOf(S, Task);
  // Losers that are handed back are dropped with a result that nothing reads.
  if (Entry.Losers == LoserFate::Kept && Result.Dest.hasRoot(PathStep::Local) &&
      Graph.Events[Index].Dest == Result.Dest && !isUsedLater(Result.Dest))
    for (Work &Each : Operands)
      Each.Detaches |= Each.Traits && Each.Traits->Drop == TaskDrop::Detaches;
  if (Operands.empty()) {
    waitBlindly(S, Task.At, Result, Task.Origin);
    S.add({FactKind::Blurs, Result.Dest});
    return {std::move(S)};
  }
  // Such a timeout gives the operand's own result, however far it got.
  const bool PassesOn = Site.role() == FunctionRole::Timeout &&
                        Entry.Results == ResultFate::Returned &&
                        Entry.Outcome == OutcomeForm::Unknown;
  const auto DeliveryOf = [&](const Work &Operand) -> Delivery {
    if (Entry.Outcome == OutcomeForm::Throws || PassesOn)
      return Result;
    const Place Holder =
        Entry.Outcome == OutcomeForm::Pair   ? Result.Dest.index(1)
        : Entry.Outcome == OutcomeForm::Each ? Result.Dest.index(Operand.Number)
                                             : Result.Dest;
    return {Holder.content(), {{}, Result.Holds.Permit}};
  };

  llvm::SmallVector<Trial, 2> Trials;
  for (const Work &Each : Operands) {
    checkFresh(S, Each, /*IsRaced=*/true);
    S.erase(FactKind::Orphan, Each.At);
    S.erase(FactKind::Progress, Each.At);
    unpark(S, Each.At);
  }
  for (const Work &Each : Operands) {
    Trials.push_back(tryAlone(S, Each, DeliveryOf(Each)));
    // An operand that can lose makes nobody wait for it.
    for (Effect Done : Trials.back().Alone.Does) {
      if (Done.Kind == EffectKind::Reap)
        Done.Flags &= ~Effect::Waits;
      record(Done);
    }
  }

  const llvm::SmallVector<unsigned> Statuses = statusMembers(Result);
  const bool ReturnsEach = Entry.Results == ResultFate::Returned &&
                           Statuses.size() == Operands.size();
  States After;
  const auto Finish = [&](State Won, const Trial *Winner) {
    announce(Won, Entry.Outcome, Result.Dest,
             Winner ? &Winner->Operand : nullptr);
    if (ReturnsEach) {
      for (const Fact &Taint : taintsOf(Won, Result.Dest.content()))
        Won.add({Taint.Kind, Result.Dest, Taint.Target, Taint.Value, 0,
                 Taint.Origin});
      // The losers may also have been cancelled before they took anything.
      After.push_back(Won);
    }
    for (const Trial &Loser : Trials) {
      if (&Loser == Winner && !Loser.Operand.Range)
        continue;
      // Of what a loser may hand back, a finished step is the most to lose.
      const bool HasFinished = llvm::any_of(Loser.Risks, [](const Risk &Each) {
        return Each.Grade == CancelGrade::Consuming;
      });
      Place Returned = PassesOn && !HasFinished ? Result.Dest : Place();
      if (Entry.Outcome == OutcomeForm::Each && !Loser.Operand.Range) {
        const Place Slot = Result.Dest.index(Loser.Operand.Number);
        Won.setRange(Slot, Range::exactly(HasFinished ? 1 : 0));
        Returned = HasFinished ? Slot.content() : Place();
      } else if (ReturnsEach) {
        const unsigned Member = Statuses[&Loser - Trials.data()];
        if (HasFinished || Site.CancelCode)
          Won.setRange(Result.Dest.index(Member),
                       Range::exactly(HasFinished ? 0 : *Site.CancelCode));
        Returned = valueAfter(Result, Member);
      }
      lose(Won, Task, Loser, Winner, Returned);
    }
    if (!Winner && Entry.Outcome == OutcomeForm::Throws)
      raise(std::move(Won), Task.Origin);
    else
      After.push_back(std::move(Won));
  };

  for (const Trial &Winner : Trials)
    for (const State &Won : Winner.Alone.Normal)
      Finish(Won, &Winner);
  suspend(S, S.countMarks() != 0);
  if (Site.role() == FunctionRole::Timeout)
    Finish(S, nullptr);
  for (const Trial &Each : Trials)
    for (const State &Failed : Each.Alone.Thrown)
      raiseFailure(Failed);
  return After;
}

States Interpreter::join(State S, const Fact &Task, const Delivery &Result) {
  const FunctionEntry &Entry = *Task.Origin.last().call()->Entry;
  const llvm::SmallVector<Work> Operands = operandsOf(S, Task);
  for (const Work &Each : Operands)
    unpark(S, Each.At);
  const Scratch Part(*this);
  States After;
  if (Entry.FailFast) {
    llvm::SmallVector<Trial, 2> Trials;
    for (const Work &Each : Operands)
      Trials.push_back(tryAlone(S, Each, {Part.At}));
    for (const Trial &Failing : Trials) {
      if (Failing.Alone.Thrown.empty() && !Result.IsOptional)
        continue;
      Outcomes Failure = isolate([&] {
        raiseFailure(S);
        return States();
      });
      State &Failed = Failure.Thrown.front();
      for (const Trial &Loser : Trials)
        if (&Loser != &Failing || Loser.Operand.Range)
          lose(Failed, Task, Loser, &Failing, {});
      Raised.push_back(Failed);
      // An optional result carries the failures that are values.
      announce(Failed, OutcomeForm::Optional, Result.Dest, nullptr);
      if (Result.IsOptional)
        After.push_back(std::move(Failed));
    }
  }

  // One order stands for all. An operand that never ends holds up no other.
  States Live = {std::move(S)};
  bool Ends = true;
  for (const Work &Each : Operands) {
    States Next;
    for (const State &Before : Live)
      Next.append(run(Before, Each, {Part.At}));
    for (State &Done : Next) {
      for (const Fact &Taint : taintsOf(Done, Part.At)) {
        Done.add({Taint.Kind, Result.Dest, Taint.Target, Taint.Value, 0,
                  Taint.Origin});
        // The join keeps each result while it waits for the others.
        if (Taint.is(FactKind::Taken) && Taint.Value != TakenPosition &&
            (Operands.size() > 1 || Each.Range))
          record({.Kind = EffectKind::Holding,
                  .Object = Taint.Target,
                  .Where = Taint.Origin});
      }
      Done.forget(Part.At);
    }
    Ends &= !Next.empty();
    if (!Next.empty())
      Live = Alternatives::merged(std::move(Next));
  }
  for (State &Done : Live) {
    if (Entry.FailFast && Result.IsOptional)
      Done.setRange(Result.Dest, Range::exactly(1));
    if (Ends)
      After.push_back(std::move(Done));
  }
  return After;
}

/// Runs a call whose token cancels it when time is up. The call then ends with
/// a status, and keeps the result of any step that has finished.
States Interpreter::runToDeadline(State S, const Fact &Task,
                                  const Delivery &Result) {
  const Call &Site = *Task.Origin.last().call();
  Trial Tried{{Task.At, Task.Origin},
              isolate([&] { return runTask(S, Task, Result); }),
              {},
              Site.role() == FunctionRole::Operation ? &Site : nullptr};
  Tried.Risks = risksOf(Tried, {});
  Out.Does.merge(Tried.Alone.Does);
  Raised.append(Tried.Alone.Thrown);
  States After = Tried.Alone.Normal;

  const llvm::SmallVector<unsigned> Statuses = statusMembers(Result);
  Place Status = Places.root(PathStep::Exception);
  Place Returned;
  if (Site.StatusSink != 0) {
    Status = objectOf(S, Site, Task.At, Site.StatusSink);
    Returned = Result.Dest;
  } else if (Result.hasStatus(Site)) {
    if (Statuses.empty())
      return After;
    Status = Result.Dest.index(Statuses.front());
    Returned = valueAfter(Result, Statuses.front());
  }
  S.erase([&](const Fact &Each) { return Each.is(FactKind::Lost); });
  suspend(S, S.countMarks() != 0);
  S.setRange(Status, Site.CancelCode ? Range::exactly(*Site.CancelCode)
                                     : Range::nonZero());
  S.add({FactKind::Verdict, Status});
  for (const Risk &Cost : Tried.Risks)
    if (Cost.Grade != CancelGrade::Consuming)
      markLoss(S, Tried, Cost, Task.Origin, Returned, 0);
  if (Result.hasStatus(Site))
    After.push_back(std::move(S));
  else
    raise(std::move(S), Task.Origin);
  return After;
}

} // namespace awaitlint
