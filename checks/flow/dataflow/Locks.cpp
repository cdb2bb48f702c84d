//===--- Locks.cpp - Who holds a lock or a permit -------------------------===//

#include "checks/flow/dataflow/Interpreter.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace awaitlint {

/// Whether \p Held is the lock \p Lock, or a guard of it.
static bool isLockOn(const State &S, const Fact &Held, Place Lock) {
  return Held.At == Lock || S.resolve(Held.At.deref()) == Lock;
}

/// The name by which \p Graph itself took the bare lock \p Held, if it did.
static Place nameOfMutex(const Function &Graph, const Fact &Held) {
  if (!Held.Origin.startsIn(Graph) || Held.has(Fact::Handed))
    return {};
  const Event &Taken = Graph.Events[Held.Origin.index()];
  return Taken.Kind == EventKind::Lock && !Taken.Flag ? Taken.Dest : Place();
}

/// Whether \p Graph takes the bare lock \p Held, and means to release it: not
/// just on a branch that gives up.
static bool hasOwnUnlock(const Function &Graph, const Fact &Held) {
  if (!Held.Origin.startsIn(Graph) || Held.has(Fact::Handed))
    return false;
  const unsigned Lock = Held.Origin.index();
  return llvm::any_of(llvm::seq<unsigned>(Lock, Graph.Events.size()),
                      [&](unsigned Number) {
                        const Event &Each = Graph.Events[Number];
                        return Each.Kind == EventKind::Unlock && !Each.Flag &&
                               Each.Dest == Graph.Events[Lock].Dest &&
                               Graph.accompanies(Number, Lock);
                      });
}

void Interpreter::lock(State &S, const Event &Next) const {
  const Fact Taken{
      .Kind = FactKind::Holds, .At = S.resolve(Next.Dest), .Origin = here()};
  // Inside a lock by another function or another name, it is a hold of its
  // own: the mutex is recursive, or one getter gave two. If an unlock has a
  // condition, that may be whether they are the same.
  const auto Nests = [&](const Fact &Held) {
    const Place Name = nameOfMutex(Graph, Held);
    return hasOwnUnlock(Graph, Taken) &&
           (!Name || (Name != Next.Dest && hasOwnUnlock(Graph, Held)));
  };
  if (llvm::all_of(S.factsOf(FactKind::Holds), [&](const Fact &Held) {
        return Held.At != Taken.At || Nests(Held);
      }))
    S.add(Taken);
}

void Interpreter::unlock(State &S, const Event &Next) const {
  const Place Lock = S.resolve(Next.Dest);
  const bool IsHeldItself = S.find(FactKind::Holds, Lock).has_value();
  const auto Matches = [&](const Fact &Each) {
    return Each.is(FactKind::Holds) &&
           (IsHeldItself ? Each.At == Lock : isLockOn(S, Each, Lock));
  };
  Facts Released = S.extract([&](const Fact &Each) {
    return Matches(Each) && nameOfMutex(Graph, Each) == Next.Dest;
  });
  if (Released.empty())
    Released = S.extract(Matches);
  if (Released.empty())
    S.erase(FactKind::Holds, unnamedMutex());
}

/// Whether this path has passed over the unlock of \p Held. A constant result
/// may tell the caller to do that.
bool Interpreter::skipsUnlock(const State &S, const Fact &Held) const {
  const Event &Ending = Graph.Events[Index];
  const bool Unwinds =
      IsUnwinding || (Ending.Kind == EventKind::EndScope && Ending.Flag);
  // Nothing shows that a failure can happen here, unless the source throws it.
  return (!Unwinds || !S.factsOf(FactKind::Thrown).empty()) &&
         hasOwnUnlock(Graph, Held) &&
         !S.rangeOf(Places.root(PathStep::Result)).exact();
}

/// Keeps \p Held past the end of the pointer to its mutex, if it is leaked.
void Interpreter::leakLock(State &S, Fact Held) const {
  if (!skipsUnlock(S, Held) || S.find(FactKind::Holds, unnamedMutex()))
    return;
  Held.At = unnamedMutex();
  S.add(Held);
}

/// Tells the caller which locks the function didn't mean to return with.
void Interpreter::markLeakedLocks(State &S) const {
  for (Fact Held : S.extract([&](const Fact &Each) {
         return Each.is(FactKind::Holds) && skipsUnlock(S, Each);
       })) {
    Held.Flags |= Fact::IsLeaked;
    S.add(Held);
  }
}

/// Whether whoever gets \p Given can release \p Held with it. An object that
/// merely has a mutex among its members is no guard.
static bool controlsLock(const State &S, Place Given, const Fact &Held) {
  if (isLockOn(S, Held, Given) ||
      (Given.isInFrame() && Held.At.isWithin(Given) &&
       S.find(FactKind::Refers, Held.At)))
    return true;
  return S.find(FactKind::Destructor, Given) && S.any([&](const Fact &Each) {
    return Each.is(FactKind::Refers) && Each.At.isWithin(Given) &&
           Each.Target == Held.At;
  });
}

void Interpreter::handOverLocks(State &S, Place Given) {
  S.extract([&](const Fact &Each) {
    return Each.is(FactKind::Holds) && controlsLock(S, Given, Each);
  });
}

/// A mutex in \p Given that has no guard, and that this function unlocks only
/// in the other arm of an `if` or never, is left to code that is out of sight.
void Interpreter::expectUnlock(State &S, Place Given) const {
  S.extract([&](const Fact &Held) {
    const auto Unlocks = [&](unsigned Number) {
      const Event &Each = Graph.Events[Number];
      return Each.Kind == EventKind::Unlock &&
             S.resolve(Each.Dest) == Held.At &&
             !Graph.isInElseOf(Number, Index) &&
             !Graph.isInElseOf(Index, Number);
    };
    const auto Guards = [&](const Fact &Each) {
      return Each.is(FactKind::Destructor) &&
             llvm::any_of(withPointees(S, Each.At),
                          [&](Place Part) { return Held.At.isWithin(Part); });
    };
    return Held.is(FactKind::Holds) && Held.At.isWithin(Given) &&
           Held.Origin.startsIn(Graph) && !Held.has(Fact::IsLeaked) &&
           llvm::none_of(llvm::seq<unsigned>(Graph.Events.size()), Unlocks) &&
           !hasOwnUnlock(Graph, Held) && !S.any(Guards);
  });
}

/// The locks that are held and not handed to the operand \p Awaited.
Facts Interpreter::locksKeptFrom(const State &S, Place Awaited) {
  llvm::SmallVector<Place> Given;
  for (const Fact &Each : S.facts())
    if (Each.At.isWithin(Awaited) &&
        Each.is(FactKind::Refers, FactKind::Destructor))
      Given.push_back(Each.Target ? Each.Target : Each.At);
  // A body shows whether it unlocks a guard's mutex.
  const std::optional<Fact> Task = S.find(FactKind::Task, Awaited);
  if (Task && Task->Value != NoFunction)
    llvm::erase_if(Given, [&](Place Each) {
      return !S.find(FactKind::Destructor, Each) &&
             !S.find(FactKind::Refers, Each) && S.any([&](const Fact &Held) {
               return Held.is(FactKind::Holds) &&
                      S.resolve(Held.At.deref()) == Each;
             });
    });
  return S.select([&](const Fact &Held) {
    return Held.is(FactKind::Holds) && !Held.At.isWithin(Awaited) &&
           llvm::none_of(
               Given, [&](Place Each) { return controlsLock(S, Each, Held); });
  });
}

/// Takes what a result holds by its type. A permit comes from \p Pool.
void Interpreter::takeHoldings(State &S, const Holdings &Holds, Trail From,
                               Place Pool) {
  S.add(
      {.Kind = FactKind::Holds, .At = S.resolve(Holds.Guard), .Origin = From});
  if (!Holds.Permit)
    return;
  S.add({FactKind::Permit, S.resolve(Holds.Permit), Pool});
  record({EffectKind::Take, Pool, int64_t(Unit::Permit), 0, From});
}

llvm::SmallVector<Effect> Trial::lockSteps() const {
  return llvm::filter_to_vector(Alone.Does, [](const Effect &Done) {
    return Done.Kind == EffectKind::Operation && !Done.Task &&
           Done.Where.last().call()->Entry->takesLock();
  });
}

/// Marks the locks of a lent operand that only its owner's await moves on.
void Interpreter::park(State &S, const Trial &Loser, Trail Race) {
  const Work &Operand = Loser.Operand;
  if (!Loser.Task || Loser.Task->has(Fact::Runs) ||
      (Operand.Traits && Operand.Traits->Start == TaskStart::Eager))
    return;
  for (const Effect &Step : Loser.lockSteps())
    if (!S.find(FactKind::Parked, Step.Object))
      S.add({FactKind::Parked, Step.Object, Operand.At, 0, 0, Operand.Site,
             Race, Step.Where});
}

void Interpreter::unpark(State &S, Place Holder) {
  S.erase([&](const Fact &Each) {
    return Each.is(FactKind::Parked) && Each.Target.isWithin(Holder);
  });
}

void Interpreter::waitForLock(State &S, Place Lock, Trail Where) {
  const std::optional<Fact> Ahead = S.find(FactKind::Parked, Lock);
  if (!Ahead)
    return;
  S.erase(FactKind::Parked, Lock);
  report({HazardKind::SelfWait, Where, Ahead->Cause, Ahead->Via, Ahead->Origin,
          Lock});
}

} // namespace awaitlint
