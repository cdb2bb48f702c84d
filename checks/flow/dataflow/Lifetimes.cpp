//===--- Lifetimes.cpp - The end of objects -------------------------------===//

#include "checks/flow/dataflow/Alternatives.h"
#include "checks/flow/dataflow/Interpreter.h"

namespace awaitlint {

/// The roots of the kind \p Root that \p S mentions, the last made first.
static llvm::SmallVector<Place> rootsOf(const State &S, PathStep Root,
                                        unsigned First) {
  llvm::SmallVector<Place> Roots;
  const auto Add = [&](Place At) {
    if (At.hasRoot(Root) && At.root().number() >= First)
      Roots.push_back(At.root());
  };
  for (const Fact &Each : S.facts()) {
    Add(Each.At);
    Add(Each.Target);
  }
  llvm::for_each(llvm::make_first_range(S.scalars()), Add);
  llvm::sort(Roots, [](Place Left, Place Right) {
    return std::pair(Left.number(), Left) > std::pair(Right.number(), Right);
  });
  Roots.erase(llvm::unique(Roots), Roots.end());
  return Roots;
}

void Interpreter::endScope(State &S, unsigned First) {
  // Twice, since a shared pointee may move to a local that the list lacks.
  for (int Pass = 0; Pass != 2; ++Pass)
    for (const Place Local : rootsOf(S, PathStep::Local, First))
      destroy(S, Local);
}

States Interpreter::leave(States Before, bool Throws) {
  IsUnwinding = Throws;
  Index = Graph.Events.size() - 1;
  for (State &S : Before) {
    endScope(S, 0);
    for (const Place Param : rootsOf(S, PathStep::Param, 0))
      destroy(S, Param);
    markLeakedLocks(S);
    S.erase(FactKind::Pinned, Nowhere);
    S.erase(FactKind::Resumed, Nowhere);
  }
  return Alternatives::merged(std::move(Before));
}

/// Whether \p At is part of a local that a later event mentions.
bool Interpreter::isUsedLater(Place At) const {
  return At.hasRoot(PathStep::Local) &&
         Graph.LastUseOfLocal.lookup(At.root().number()) > Index;
}

void Interpreter::prune(State &S, unsigned Next) {
  llvm::SmallDenseSet<unsigned> Reachable;
  for (const Fact &Each : S.properties())
    if (const Place At = Each.is(FactKind::Refers) ? Each.Target : Each.At;
        Each.is(FactKind::Refers, FactKind::Destructor) &&
        At.hasRoot(PathStep::Local))
      Reachable.insert(At.root().number());
  const auto IsDead = [&](Place At) {
    return At.hasRoot(PathStep::Local) &&
           Graph.LastUseOfLocal.lookup_or(At.root().number(), Next) < Next &&
           !Reachable.contains(At.root().number());
  };
  S.eraseScalars(IsDead);
  for (const Fact &Dead : S.extract([&](const Fact &Each) {
         return (Each.is(FactKind::Consumed, FactKind::Unread) ||
                 (Each.isTaint() &&
                  !Each.is(FactKind::Spawned, FactKind::Borrowed,
                           FactKind::Unshared))) &&
                IsDead(Each.At);
       }))
    if (Dead.is(FactKind::Unread))
      realise(S, Dead);
}

/// Moves what \p Whole points to under another pointer to it, if there is one.
void Interpreter::keepSharedPointees(State &S, Place Whole) {
  while (true) {
    std::optional<Fact> Heir;
    for (const Fact &Each : S.factsOf(FactKind::Refers))
      if (Each.Target.isWithin(Whole) && !Each.At.isWithin(Whole) &&
          Each.Target.derefs() > Whole.derefs() &&
          (!Heir || Heir->Target.isWithin(Each.Target)))
        Heir = Each;
    if (!Heir)
      return;
    const Range Values = S.rangeOf(Heir->At);
    S.erase([&](const Fact &Each) { return Each == *Heir; });
    S.setRange(Heir->At, Values);
    const Facts Aliases = S.extract([&](const Fact &Each) {
      return Each.is(FactKind::Refers) && Each.Target.isWithin(Heir->Target) &&
             !Each.At.isWithin(Heir->Target);
    });
    S.move(Heir->Target, Heir->At.deref());
    for (Fact Alias : Aliases) {
      Alias.Target = Alias.Target.rebase(Heir->Target, Heir->At.deref());
      S.add(Alias);
    }
  }
}

void Interpreter::runDestructor(State &S, const Fact &Destructor) {
  S.erase([&](const Fact &Each) { return Each == Destructor; });
  const FunctionId Body = Engine.functions().definitionOf(Destructor.Value);
  if (Body == NoFunction) {
    for (const Place Part : withPointees(S, Destructor.At)) {
      handOverLocks(S, Part);
      record({EffectKind::Touch, Part});
    }
    return;
  }
  const Scratch Frame(*this);
  State Entry = S;
  Entry.add({FactKind::Refers, Frame.At.index(0), Destructor.At, 1});
  Outcomes After = isolate(
      [&] { return invoke(std::move(Entry), Body, Frame.At, {}, here()); });
  Out.Does.merge(After.Does);
  // Where it is unclear whether the destructor cleans up, it does.
  if (!After.Normal.empty())
    S = std::move(*llvm::min_element(
        After.Normal, [](const State &Left, const State &Right) {
          return Left.countMarks() < Right.countMarks();
        }));
}

/// Whether \p Reap happens only when its group has grown to several tasks, and
/// the event \p Drop can be reached without that.
static bool waitsForBatch(const Function &Graph, const Effect &Reap,
                          unsigned Drop) {
  return llvm::any_of(Graph.Branches, [&](const Region &Branch) {
    const auto Condition =
        llvm::ArrayRef(Graph.Events)
            .slice(Branch.Condition.Begin,
                   Branch.Condition.End - Branch.Condition.Begin);
    return Branch.Whole.contains(Reap.Event) && !Branch.Whole.contains(Drop) &&
           !Branch.Else.contains(Reap.Event) &&
           llvm::any_of(Condition,
                        [&](const Event &Each) {
                          return Each.Kind == EventKind::Measure &&
                                 Each.Source == Reap.Object;
                        }) &&
           llvm::any_of(Condition, [](const Event &Each) {
             return Each.Kind == EventKind::Test && Each.Value > 1;
           });
  });
}

/// Applies the end of \p Whole to a fact about it.
void Interpreter::drop(State &S, const Fact &Ending, Place Whole) {
  const bool IsOwned = Ending.At.derefs() == Whole.derefs();
  switch (Ending.Kind) {
  case FactKind::Task:
    if (IsOwned && Ending.isRunningWork() && Ending.has(Fact::Detaches) &&
        Ending.At.step() != PathStep::Element &&
        !S.find(FactKind::Orphan, Ending.At))
      detach(S, Ending, Ending.Target ? Ending.Target : Nowhere);
    break;
  case FactKind::Orphan:
    if (IsOwned)
      dropLastHold(S, Ending, Whole);
    break;
  case FactKind::Holds:
    if (!IsOwned)
      leakLock(S, Ending);
    break;
  case FactKind::Permit:
    record({EffectKind::Give, Ending.Target, int64_t(Unit::Permit), 0, here()});
    break;
  case FactKind::Progress:
  case FactKind::Unread:
    if (IsOwned)
      realise(S, Ending);
    break;
  case FactKind::Lost:
    if (Ending.Use)
      reportLoss(Ending, Ending.Use);
    break;
  case FactKind::Spawned:
    if (Ending.has(Fact::Detaches) &&
        llvm::none_of(Out.Does, [&](const Effect &Each) {
          return Each.Kind == EffectKind::Reap && Each.Object == Ending.At &&
                 !waitsForBatch(Graph, Each, Index);
        }))
      S.add(
          {.Kind = FactKind::Spawned, .At = Nowhere, .Origin = Ending.Origin});
    break;
  default:
    break;
  }
}

void Interpreter::destroy(State &S, Place Whole) {
  if (!Whole)
    return;
  // Before the other pointers become heirs: those that borrow keep nothing
  // alive.
  endBorrows(S, Whole);
  empty(S, Whole);
}

/// Ends all that \p Whole holds.
void Interpreter::empty(State &S, Place Whole) {
  keepSharedPointees(S, Whole);
  // A destructor can put back what it removes, so each runs once at most.
  Facts Destructors = S.select([&](const Fact &Each) {
    return Each.is(FactKind::Destructor) && Each.At.isWithin(Whole);
  });
  // A place is interned after the places around it, so the outermost is first.
  for (const Fact &Destructor : Destructors)
    if (llvm::is_contained(S.factsOf(FactKind::Destructor), Destructor))
      runDestructor(S, Destructor);
  for (const Fact &Ending :
       S.select([&](const Fact &Each) { return Each.At.isWithin(Whole); }))
    drop(S, Ending, Whole);
  // A pointer to an object that is assigned to stays good.
  const Facts Pointers = S.select([&](const Fact &Each) {
    return Graph.Events[Index].Kind == EventKind::Destroy &&
           (Each.is(FactKind::Borrowed)
                ? Each.At.isWithin(Whole) &&
                      Each.At.derefs() == Whole.derefs() &&
                      !Each.Target.isWithin(Whole)
                : Each.is(FactKind::Refers, FactKind::Measures) &&
                      !Each.At.isWithin(Whole) && Each.Target.isWithin(Whole));
  });
  S.forget(Whole);
  for (const Fact &Pointer : Pointers)
    S.add(Pointer);
}

} // namespace awaitlint
