//===--- Losers.cpp - What becomes of an operand that loses ---------------===//

#include "checks/flow/dataflow/Interpreter.h"

namespace awaitlint {

static const FunctionEntry &entryOf(Trail Step) {
  return *Step.last().call()->Entry;
}

/// The worst that cancelling the operand costs, for each side of each object.
/// Its result, had it finished, would be at \p Dest.
llvm::SmallVector<Risk, 2> Interpreter::risksOf(const Trial &Tried,
                                                Place Dest) {
  llvm::SmallVector<Risk, 2> Risks;
  const auto Add = [&](const Risk &New) {
    if (!New.Object || New.Grade == CancelGrade::Stateless)
      return;
    auto *Same = llvm::find_if(Risks, [&](const Risk &Old) {
      return Old.Object == New.Object &&
             (Old.Grade == CancelGrade::Buffered) ==
                 (New.Grade == CancelGrade::Buffered) &&
             entryOf(Old.Step).Flow == entryOf(New.Step).Flow;
    });
    if (Same == Risks.end())
      Risks.push_back(New);
    else if (Same->Grade < New.Grade)
      *Same = New;
  };
  const auto EndsWithOperand = [&](Place Buffer) {
    return !Buffer || Buffer.isWithin(Tried.Operand.At);
  };
  // A coroutine that ends with a bare permit has returned it, in effect.
  const auto KeepsPermit = [&](const Effect &Take) {
    return entryOf(Take.Where).Takes == Unit::Permit &&
           llvm::none_of(Tried.Alone.Does,
                         [&](const Effect &Each) {
                           return Each.Object == Take.Object &&
                                  (Each.Kind == EffectKind::Give ||
                                   Each.Kind == EffectKind::Touch);
                         }) &&
           llvm::any_of(Tried.Alone.Normal, [](const State &Won) {
             return Won.factsOf(FactKind::Permit).empty();
           });
  };
  for (const Effect &Done : Tried.Alone.Does) {
    if (Done.Task)
      continue;
    if (Done.Kind == EffectKind::Holding && !Done.Buffer)
      Add({Done.Object, CancelGrade::Partial, Done.Where});
    if (Done.Kind != EffectKind::Operation || !Done.has(Effect::Waits))
      continue;
    const CancelGrade Grade = entryOf(Done.Where).Grade;
    if (Grade == CancelGrade::Buffered && EndsWithOperand(Done.Buffer))
      Add({Done.Object, CancelGrade::Partial, Done.Where});
    // A coroutine sees the result of each of its own steps.
    else if (Grade != CancelGrade::Consuming || Tried.Operation ||
             KeepsPermit(Done))
      Add({Done.Object, Grade, Done.Where, Done.Buffer});
  }
  if (!Tried.Operation)
    for (const State &Won : Tried.Alone.Normal)
      for (const Fact &Data : Won.factsOf(FactKind::Taken))
        if (Data.At.isWithin(Dest) && Data.Value != TakenPosition &&
            llvm::any_of(Tried.Alone.Does, [&](const Effect &Done) {
              return Done.Kind == EffectKind::Operation &&
                     Done.Where == Data.Origin;
            }))
          Add({Data.Target, CancelGrade::Consuming, Data.Origin});
  return Risks;
}

/// When \p Combinator throws away the finished \p Step of a loser. \p Winner is
/// null for the combinator's own timer.
static LossCondition conditionFor(const FunctionEntry &Combinator,
                                  const Trial &Loser, Trail Step,
                                  const Trial *Winner) {
  // An eager coroutine may have finished before the combinator looks at it.
  const bool HasHeadStart = !Loser.Operation && Loser.Operand.Traits &&
                            Loser.Operand.Traits->Start == TaskStart::Eager;
  for (const PairFact &Pair : Combinator.Pairs) {
    const auto IsRival = [&](const Effect &Done) {
      return Done.Kind != EffectKind::Operation || Done.Task ||
             !Done.has(Effect::Waits) ||
             entryOf(Done.Where).Family == Pair.Rival;
    };
    if (Pair.Operand == entryOf(Step).Family && !HasHeadStart &&
        (!Winner || llvm::all_of(Winner->Alone.Does, IsRival)))
      return Pair.Loses;
  }
  return Combinator.Results == ResultFate::Atomic ? LossCondition::Never
                                                  : LossCondition::Always;
}

/// Whether \p Object ends with this function, and no other task can reach it.
bool Interpreter::isPrivate(const State &S, Place Object) const {
  return Object.hasRoot(PathStep::Local) && Object.isInFrame() &&
         llvm::none_of(
             S.factsOf(FactKind::Shared),
             [&](const Fact &Each) { return Object.isWithin(Each.At); }) &&
         llvm::none_of(Out.Does, [&](const Effect &Each) {
           return Each.Kind == EffectKind::Touch &&
                  Object.isWithin(Each.Object);
         });
}

/// \p Returned is where the combinator hands back the loser's result, if known.
void Interpreter::lose(State &S, const Fact &Race, const Trial &Loser,
                       const Trial *Winner, Place Returned) {
  const FunctionEntry &Combinator = entryOf(Race.Origin);
  const Work &Operand = Loser.Operand;
  const bool IsLazy = Operand.Traits &&
                      Operand.Traits->Start == TaskStart::Lazy &&
                      Operand.Traits->Await <= TaskAwait::ValueOnce;
  LoserFate Fate = Combinator.Losers;
  if (Operand.IsLent)
    Fate = IsLazy ? Combinator.LentLazy : Combinator.Lent;
  if (Operand.Detaches && !(Fate == LoserFate::Kept && Operand.IsLent))
    Fate = LoserFate::Detached;
  abandon(S, Race, Loser, Fate);
  if (Fate == LoserFate::Kept && Operand.IsLent) {
    park(S, Loser, Race.Origin);
    // Its progress lasts as long as it does, and it may outlast its handle.
    const bool RunsOn = S.find(FactKind::Orphan, Operand.At) && Loser.Task &&
                        Loser.Task->has(Fact::Detaches);
    for (const Risk &Cost : Loser.Risks)
      if (Cost.Grade >= CancelGrade::Partial && !Operand.Range && !RunsOn)
        S.add({FactKind::Progress, Operand.At, Cost.Object, int64_t(Cost.Grade),
               Loser.lockSteps().empty() ? 0U : Fact::TakesLock, Operand.Site,
               Race.Origin, Cost.Step});
    return;
  }

  // Whatever the operand was, it no longer runs on its owner's behalf.
  S.erase([&](const Fact &Each) {
    return Each.At.isWithin(Operand.Range ? Operand.Range : Operand.At) &&
           (Each.isRunningWork() || Each.is(FactKind::Spawned));
  });
  if (Operand.IsLent && !Operand.Range && Operand.Traits &&
      Operand.Traits->Await <= TaskAwait::ValueOnce)
    S.add({.Kind = FactKind::Consumed,
           .At = Operand.At,
           .Flags = Fact::Interrupted,
           .Origin = Operand.Site});
  if (Fate == LoserFate::Kept || Fate == LoserFate::Detached)
    return;

  if (const Call *Site = Loser.Operation; Site && Site->StatusSink != 0)
    S.setRange(objectOf(S, *Site, Operand.At, Site->StatusSink),
               Site->Entry->Grade == CancelGrade::Consuming ? Range()
                                                            : Range::nonZero());
  for (const Risk &Cost : Loser.Risks) {
    unsigned Flags = 0;
    if (Cost.Grade == CancelGrade::Consuming) {
      const LossCondition When =
          conditionFor(Combinator, Loser, Cost.Step, Winner);
      if (When == LossCondition::Never ||
          (When == LossCondition::IfShared && isPrivate(S, Cost.Object)) ||
          (Combinator.Results == ResultFate::Returned && !Returned))
        continue;
      Flags = When == LossCondition::OnThreads ? Fact::OnThreads : 0;
    } else if (Combinator.Results == ResultFate::Returned && !Returned &&
               Combinator.Outcome == OutcomeForm::Order &&
               Cost.Grade == CancelGrade::Partial && Loser.Operation &&
               entryOf(Cost.Step).Resumable) {
      continue;
    }
    markLoss(S, Loser, Cost, Race.Origin, Returned, Flags);
  }
}

void Interpreter::markLoss(State &S, const Trial &Loser, const Risk &Cost,
                           Trail Cause, Place Returned, unsigned Flags) {
  const FunctionEntry &Step = entryOf(Cost.Step);
  if (!Loser.lockSteps().empty())
    Flags |= Fact::TakesLock;
  Fact Loss{FactKind::Lost, Cost.Object,        {},    int64_t(Cost.Grade),
            Flags,          Loser.Operand.Site, Cause, Cost.Step};
  const auto KeepIn = [&](FactKind Kind, Place Keeper) {
    Loss.Kind = Kind;
    Loss.Target = std::exchange(Loss.At, Keeper);
  };
  if (Cost.Grade == CancelGrade::Buffered) {
    if (Cost.Buffer == Nowhere)
      return;
    KeepIn(FactKind::Progress, Cost.Buffer);
  } else if (Returned && (Cost.Grade == CancelGrade::Consuming ||
                          (Cost.Grade == CancelGrade::Partial &&
                           Loser.Operation && Step.Resumable))) {
    KeepIn(FactKind::Unread, Returned);
  } else if (Step.Takes == Unit::Permit && !isPrivate(S, Cost.Object)) {
    return reportLoss(Loss, {});
  }
  S.add(Loss);
}

/// Whether \p Graph does nothing with the variable \p Stopper but make it and
/// call it.
static bool isOnlyAborted(const Function &Graph, Place Stopper) {
  return llvm::all_of(Graph.Events,
                      [&](const Event &Each) {
                        if (!llvm::is_contained(Graph.placesIn(Each), Stopper))
                          return true;
                        return Each.Kind == EventKind::Call &&
                               (Each.Dest == Stopper ||
                                Graph.Calls[Each.Value].role() ==
                                    FunctionRole::Abort);
                      }) &&
         !Stopper.parent();
}

/// Reports a loser that runs on out of reach, or marks its last handle.
void Interpreter::abandon(State &S, const Fact &Race, const Trial &Loser,
                          LoserFate Fate) {
  const Work &Operand = Loser.Operand;
  if ((Operand.Traits && Operand.Traits->Await == TaskAwait::Shared) ||
      S.find(FactKind::Consumed, Operand.At))
    return;
  const std::optional<Fact> &Task = Loser.Task;
  // With no fact, as for a parameter, the type has to tell. In a function
  // template the caller chooses the type, and gets the finding.
  const bool TypeTells = Operand.Traits && !Graph.Instance.ends_with(">");
  const bool IsHandle =
      Task ? Task->isRunningWork() && Task->has(Fact::Detaches)
           : TypeTells && Operand.Traits->Start == TaskStart::Eager &&
                 Operand.Traits->Drop == TaskDrop::Detaches;
  Fact Mark{.Kind = FactKind::Orphan,
            .At = Operand.At,
            .Cause = Race.Origin,
            .Via = Task ? Task->Origin : Trail()};
  if (Task && Task->has(Fact::Stoppable)) {
    const Facts Stoppers = S.select([&](const Fact &Each) {
      return Each.is(FactKind::Controls) && Each.Target == Operand.At;
    });
    Mark.At = Stoppers.size() == 1 ? Stoppers.front().At : Place();
    if (IsHandle && !Operand.IsLent && Fate != LoserFate::Kept &&
        Fate != LoserFate::Cancelled)
      S.add(Mark);
    // An abort handle that goes nowhere else helps only where it is called.
    if (!Operand.IsLent || !Mark.At.hasRoot(PathStep::Local) ||
        (isUsedLater(Mark.At) && !isOnlyAborted(Graph, Mark.At)))
      return;
    Mark.At = Operand.At;
  }
  const auto Inner = llvm::find_if(Loser.Alone.Does, [&](const Effect &Done) {
    return !Done.Task && !Done.has(Effect::IsStoppable) &&
           (Done.Kind == EffectKind::Detaching ||
            (Done.Kind == EffectKind::Joining && Fate != LoserFate::Cancelled &&
             (!Done.Buffer || Done.Buffer.isWithin(Operand.At))));
  });
  const bool HoldsWork = Inner != Loser.Alone.Does.end();
  if (HoldsWork && !IsHandle)
    Mark.Via = Inner->Where;
  if (Fate == LoserFate::Kept) {
    if ((IsHandle || HoldsWork) && Operand.IsLent && !Operand.Range)
      S.add(Mark);
    return;
  }

  bool RunsOn = !Operand.IsLent &&
                (HoldsWork || (IsHandle && Fate != LoserFate::Cancelled));
  if (Fate == LoserFate::Detached) {
    const Call *Made = Task ? Task->Origin.last().call() : nullptr;
    RunsOn |= Task ? Task->has(Fact::IsWork) || !Loser.Risks.empty() ||
                         Made->role() == FunctionRole::Join
                   : TypeTells;
    // The caller still has the handle that it lent.
    RunsOn &= !Operand.IsLent;
    // Work that never suspends has ended before it can lose.
    RunsOn &= llvm::any_of(Loser.Alone.Does,
                           [](const Effect &Done) { return Done.suspends(); });
  }
  if (!RunsOn)
    return;

  Hazard Found{
      .Kind = HazardKind::AbandonedWork, .At = Mark.Cause, .Via = Mark.Via};
  for (const Fact &Pointer : S.factsOf(FactKind::Refers)) {
    std::string Name = Pointer.Target == Places.root(PathStep::Param).deref()
                           ? "this"
                           : Graph.spell(Pointer.Target);
    const bool IsEmptyLambda = S.find(FactKind::Closure, Pointer.Target) &&
                               pointeesOf(S, Pointer.Target).empty();
    if (Pointer.At.isWithin(Operand.At) && Pointer.Value != 0 &&
        !IsEmptyLambda && !Pointer.Target.hasRoot(PathStep::Global) &&
        !Name.empty() && !llvm::is_contained(Found.Borrows, Name))
      Found.Borrows.push_back(std::move(Name));
  }
  report(std::move(Found));
}

/// Reports \p Orphan as \p Whole ends, unless an abort handle takes it over.
void Interpreter::dropLastHold(State &S, Fact Orphan, Place Whole) {
  for (const Fact &Link : S.factsOf(FactKind::Controls))
    if (Link.Target == Orphan.At && !Link.At.isWithin(Whole) &&
        (!Link.At.hasRoot(PathStep::Local) || isUsedLater(Link.At))) {
      Orphan.At = Link.At;
      return S.add(Orphan);
    }
  report({.Kind = HazardKind::AbandonedWork,
          .At = Orphan.Cause,
          .Via = Orphan.Via,
          .Use = here(),
          .Object = Orphan.At});
}

} // namespace awaitlint
