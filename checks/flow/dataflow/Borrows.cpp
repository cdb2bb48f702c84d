//===--- Borrows.cpp - Work that outlives what it refers to ---------------===//

#include "checks/flow/dataflow/Interpreter.h"
#include "llvm/Support/SaveAndRestore.h"

namespace awaitlint {

/// What the work in \p Holder refers to outside itself. Via is set where the
/// work, by its \p Touches, needs that after the call that starts it.
Facts Interpreter::borrowsOf(const State &S, Place Holder,
                             const Accesses &Touches, bool IsInline) {
  const auto Touch = [&](Place At, AccessKind Kind) {
    const auto Found = Touches.find({At.root(), Kind});
    return Found == Touches.end() ? Trail() : Found->second;
  };
  // The slot of an argument lies directly in the task, or in the call being
  // made.
  const auto IsKept = [&](const Fact &Pointer) {
    const Place Frame = Pointer.At.parent();
    const std::optional<Fact> Task = S.find(FactKind::Task, Frame);
    const Call *Site = Task              ? Task->Origin.last().call()
                       : Frame == Holder ? here().call()
                                         : nullptr;
    // A callable that isn't known may be a plain function.
    if (Site && Site->Body == Visibility::Visible &&
        Site->Callee == NoFunction && Pointer.At == Frame.index(0) &&
        !S.find(FactKind::Closure, Pointer.Target))
      return true;
    return Site && Site->KeepsArguments &&
           Pointer.At.step() == PathStep::Index &&
           Pointer.At.number() < Site->Arguments.size() &&
           Site->Arguments[Pointer.At.number()].How != Passing::Value &&
           !S.find(FactKind::Task, Pointer.Target);
  };
  // Work that runs already has had its borrows noted.
  const auto IsInRunningWork = [&](const Fact &Pointer) {
    return llvm::any_of(S.factsOf(FactKind::Task), [&](const Fact &Task) {
      return Task.has(Fact::Runs) && Pointer.At.isWithin(Task.At);
    });
  };

  const llvm::SmallVector<Place> Reached = withPointees(S, Holder);
  const Facts Pointers = S.select([&](const Fact &Each) {
    return Each.is(FactKind::Refers, FactKind::PartOf) &&
           !IsInRunningWork(Each) && llvm::any_of(Reached, [&](Place Part) {
             return Each.At.isWithin(Part) &&
                    (Each.is(FactKind::Refers) ||
                     (Each.Value != 0 && Each.At != Part));
           });
  });
  Facts Borrows;
  for (const Fact &Pointer : Pointers) {
    const Place Owner = S.storageOf(Pointer.Target);
    if (Owner.isWithin(Holder) || Owner.hasRoot(PathStep::Global) ||
        llvm::any_of(Pointers, [&](const Fact &Each) {
          return Each.Target == Pointer.Target && IsKept(Each);
        }))
      continue;
    if (const std::optional<Fact> Closure = S.find(FactKind::Closure, Owner);
        Closure && !Engine.functions().function(Closure->Value).usesCaptures())
      continue;
    Trail Use = Touch(Owner, AccessKind::Late);
    if (!Use && !IsInline)
      Use = Touch(Owner, AccessKind::Early);
    if (IsInline && !Owner.isInFrame() && Touch(Owner, AccessKind::Retains))
      Use = {};
    Borrows.push_back({.Kind = FactKind::Borrowed,
                       .At = Owner,
                       .Target = Holder,
                       .Via = Use});
  }
  return Borrows;
}

/// Reports the work that still needs a part of \p Whole, which ends here.
void Interpreter::endBorrows(State &S, Place Whole) {
  if (!Whole.isInFrame() || IsUnwinding ||
      (Graph.IsMain && Index + 2 >= Graph.Events.size()))
    return;
  // An assignment ends what the object owns, but not the object.
  const bool IsAssigned = Graph.Events[Index].Kind == EventKind::Destroy;
  const auto Ends = [&](Place At) {
    if (!At.isWithin(Whole))
      return false;
    bool IsContent = false;
    for (; At.derefs() == Whole.derefs() && At != Whole; At = At.parent())
      IsContent |= At.step() == PathStep::Content;
    if (At == Whole)
      return IsContent || !IsAssigned;
    return llvm::any_of(S.factsOf(FactKind::Unshared), [&](const Fact &Heap) {
      return At.isWithin(Heap.At) && At.derefs() == Heap.At.derefs() &&
             Heap.At.parent().isInFrame();
    });
  };
  // Work ends with a variable that holds it, unless that lets it run on.
  const auto GoesOn = [&](Place Holder, unsigned Flags) {
    return !Holder.isWithin(Whole) &&
           (!Holder.hasFrameRoot() || isUsedLater(Holder) ||
            (Flags & Fact::Detaches) ||
            (Holder.hasRoot(PathStep::Param) && !Holder.isInFrame()));
  };

  for (const Fact &Borrow : S.extract([&](const Fact &Each) {
         return Each.is(FactKind::Borrowed) && Ends(Each.At);
       }))
    if (GoesOn(Borrow.Target, Borrow.Flags))
      reportBorrow(S, Borrow);

  // A lazy task needs what it would use if it ran now.
  const Facts Tasks(S.factsOf(FactKind::Task));
  for (const Fact &Task : Tasks) {
    if (Task.has(Fact::Runs) || !Task.Origin.startsIn(Graph) ||
        !GoesOn(Task.At, 0) ||
        llvm::any_of(Tasks,
                     [&](const Fact &Outer) {
                       return Outer != Task && Task.At.isWithin(Outer.At);
                     }) ||
        llvm::none_of(pointeesOf(S, Task.At),
                      [&](Place Part) { return Ends(S.storageOf(Part)); }))
      continue;
    const Outcomes Trial = rehearse([&] {
      State Later = S;
      Later.erase([](const Fact &Each) {
        return Each.isMark() || Each.is(FactKind::Stale, FactKind::Borrowed);
      });
      const Scratch Result(*this);
      const llvm::SaveAndRestore Unreported(Out.Hazards);
      const llvm::SaveAndRestore Uncalled(Out.Callees);
      const llvm::SaveAndRestore Unnested(IsUnwinding, true);
      return run(std::move(Later), {Task.At, Task.Origin}, {Result.At});
    });
    for (Fact Borrow : borrowsOf(S, Task.At, Trial.Touches, /*IsInline=*/false))
      if (Ends(Borrow.At)) {
        Borrow.Origin = Task.Origin;
        reportBorrow(S, Borrow);
      }
  }
}

void Interpreter::reportBorrow(const State &S, const Fact &Borrow) {
  const Place Root = Borrow.At.root();
  if (!Borrow.Via || (Root.step() == PathStep::Local && Root.name().empty() &&
                      !llvm::is_contained(Graph.Temporaries, Root)))
    return;
  report(
      {.Kind = HazardKind::DanglingBorrow,
       .At = Borrow.Origin,
       .Via = Borrow.Via,
       .Use = here(),
       .Object = Root,
       .Flags = S.find(FactKind::Closure, Borrow.At) ? Fact::IsClosure : 0U});
}

/// Ends the borrows of the tasks that \p Done may have waited for.
void Interpreter::settleBorrows(State &S, const Effect &Done) {
  const auto IsPolled = [&] {
    return Done.has(Effect::Decides) ||
           llvm::any_of(Graph.Loops, [&](const Region &Loop) {
             return Loop.Suspends &&
                    (Loop.Condition.contains(Index) ||
                     (Loop.Whole.contains(Index) &&
                      llvm::any_of(Graph.Branches, [&](const Region &Branch) {
                        return Branch.Leaves &&
                               Branch.Condition.contains(Index);
                      })));
           });
  };
  if (!S.any([](const Fact &Each) {
        return Each.is(FactKind::Borrowed, FactKind::Task);
      }))
    return;
  bool IsSignal = false;
  switch (Done.Kind) {
  case EffectKind::Block:
  case EffectKind::Reap:
    if (!Done.Object)
      return S.erase(
          [](const Fact &Each) { return Each.is(FactKind::Borrowed); });
    if (Done.has(Effect::Waits))
      returnBorrows(S, Done.Object);
    return;
  case EffectKind::Touch:
    S.erase([&](const Fact &Each) {
      return Each.is(FactKind::Borrowed) && Each.Target == Done.Object;
    });
    // Outside a coroutine, code that is out of sight is free to wait.
    IsSignal = !Graph.IsCoroutine && Done.Value == 0;
    break;
  case EffectKind::Test:
    IsSignal = IsPolled();
    // A loop over a container of tasks awaits them all.
    if (IsSignal) {
      returnBorrows(S, Done.Object);
      for (const unsigned Slot : llvm::seq(MaxTasksInRange))
        S.erase(FactKind::Refers, Done.Object.index(Slot).element());
    }
    break;
  case EffectKind::Wait:
    // A free function merely works with its first argument.
    IsSignal = Done.Value == 0;
    break;
  case EffectKind::Operation: {
    const FunctionEntry &Entry = *Done.Where.last().call()->Entry;
    IsSignal =
        Done.has(Effect::Waits) &&
        (Entry.Grade == CancelGrade::Stateless || Entry.Takes != Unit::None);
    break;
  }
  default:
    break;
  }
  if (!IsSignal)
    return;
  // A task can tell of its end through any object that it shares.
  for (const Fact &Shared : S.select([&](const Fact &Each) {
         return Each.is(FactKind::Borrowed) && Done.Object.isWithin(Each.At);
       }))
    S.erase([&](const Fact &Each) {
      return Each.is(FactKind::Borrowed) && Each.Origin == Shared.Origin;
    });
}

/// Notes that the work in \p Holder has ended, or is out of sight.
void Interpreter::returnBorrows(State &S, Place Holder) {
  S.erase([&](const Fact &Each) {
    return Each.is(FactKind::Borrowed) && Each.Target.isWithin(Holder);
  });
}

} // namespace awaitlint
