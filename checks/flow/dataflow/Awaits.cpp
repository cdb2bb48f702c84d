//===--- Awaits.cpp - Running work, and suspending ------------------------===//

#include "checks/flow/dataflow/Interpreter.h"

namespace awaitlint {

bool Interpreter::hasAbortHandleInFrame(const State &S, Place Handle) {
  return llvm::any_of(S.factsOf(FactKind::Controls), [&](const Fact &Each) {
    return Each.Target == Handle && Each.At.isInFrame();
  });
}

/// Notes that \p Task would run on if its handle ended during this wait.
void Interpreter::noteJoining(const State &S, const Fact &Task) {
  if (!Task.has(Fact::Detaches))
    return;
  const bool IsStoppable =
      Task.has(Fact::Stoppable) && !hasAbortHandleInFrame(S, Task.At);
  record({.Kind = EffectKind::Joining,
          .Flags = IsStoppable ? Effect::IsStoppable : 0U,
          .Where = Task.Origin,
          .Buffer = Task.At});
}

States Interpreter::await(const Event &Next, State S) {
  const Await &Point = Graph.Awaits[Next.Value];
  const Place Operand = S.resolve(Next.Source);
  if (!Point.MaySuspend && !S.find(FactKind::Task, Operand))
    return {std::move(S)};
  if (Point.IsGroup)
    reap(Operand, /*Waits=*/true);
  // What an awaiter refers to may be how a task says that it has ended.
  if (!S.find(FactKind::Task, Operand))
    for (const Place Part : withPointees(S, Operand))
      Recent.push_back({EffectKind::Wait, Part});
  const Work Awaited{Point.RunsAwaiter ? Place() : Operand, here(), Point.Task};
  const Facts Locks = Point.MaySuspend && !isRefused(S, Awaited)
                          ? locksKeptFrom(S, Operand)
                          : Facts();
  const Delivery Result{S.resolve(Next.Dest), Point.Holds, Point.Statuses,
                        Point.IsVoid, Point.IsOptional};
  HeldInOperand.clear();
  States After = run(std::move(S), Awaited, Result);

  // An eager library hands back a future in place of its result or its error.
  if (Next.Type == Shape::OneShot && Graph.Task &&
      Graph.Task->Start == TaskStart::Eager)
    for (State &Each : After)
      Each.add({FactKind::Prepared, Result.Dest});

  // The operand may release a lock by other means before it suspends.
  for (const Fact &Held : Locks)
    if (After.empty() || HeldInOperand.contains(Held.Origin) ||
        llvm::any_of(After, [&](const State &Each) {
          return llvm::is_contained(Each.factsOf(FactKind::Holds), Held);
        }))
      report({.Kind = HazardKind::HeldLock,
              .At = here(),
              .Cause = Held.Origin,
              .Object = Held.At,
              .Flags = Held.Flags});
  return After;
}

/// Whether \p Awaited fails before it can suspend: it has been used up, or one
/// of its operands has.
bool Interpreter::isRefused(const State &S, const Work &Awaited) {
  if (S.find(FactKind::Consumed, Awaited.At))
    return !Awaited.IsGuarded && Awaited.Traits &&
           Awaited.Traits->Await == TaskAwait::Once;
  const std::optional<Fact> Task = S.find(FactKind::Task, Awaited.At);
  return Task && !Task->has(Fact::Runs) &&
         llvm::is_contained(
             {FunctionRole::Race, FunctionRole::Timeout, FunctionRole::Join},
             Task->Origin.last().call()->role()) &&
         llvm::any_of(operandsOf(S, *Task), [&](const Work &Operand) {
           return isRefused(S, Operand);
         });
}

void Interpreter::checkFresh(State &S, const Work &Awaited, bool IsRaced) {
  const std::optional<Fact> Spent = S.find(FactKind::Consumed, Awaited.At);
  if (!Spent || Spent->has(Fact::IsReported))
    return;
  S.erase(FactKind::Consumed, Awaited.At);
  // Such a task does harm only where it wins every round.
  if (Awaited.Traits && Awaited.Traits->Await == TaskAwait::ValueOnce &&
      Spent->Flags == 0 && !(IsRaced && Spent->Origin == Awaited.Site))
    return;
  // A task that was moved here goes by the name that it was moved from.
  Place Named = Awaited.At;
  for (const Fact &Each : S.factsOf(FactKind::Consumed))
    if (Each.Origin == Spent->Origin && !Graph.spell(Each.At).empty())
      Named = Each.At;
  report({.Kind = HazardKind::SecondAwait,
          .At = Awaited.Site,
          .Cause = Spent->Origin,
          .Object = Named,
          .Flags = Spent->Flags});
  // A run gets past this await only if a guard leaves it out.
  S.add(Awaited.IsGuarded ? *Spent
                          : Fact{.Kind = FactKind::Consumed,
                                 .At = Awaited.At,
                                 .Flags = Fact::IsReported});
}

States Interpreter::run(State S, const Work &Awaited, const Delivery &Result) {
  const Place At = Awaited.At;
  checkFresh(S, Awaited, /*IsRaced=*/false);
  S.erase(FactKind::Orphan, At);
  S.erase(FactKind::Progress, At);
  returnBorrows(S, Awaited.Range ? Awaited.Range : At);
  unpark(S, At);
  for (const Fact &Part : S.select([&](const Fact &Each) {
         return Each.is(FactKind::PartOf) && At.isWithin(Each.At);
       })) {
    reap(Part.Target, /*Waits=*/true);
    if (const std::optional<Fact> Held = S.find(FactKind::Spawned, Part.Target);
        Held && Held->has(Fact::Detaches))
      record({.Kind = EffectKind::Joining,
              .Where = Held->Origin,
              .Buffer = Part.Target});
  }
  if (Awaited.Range)
    reap(Awaited.Range, /*Waits=*/true);

  const std::optional<Fact> Task = S.find(FactKind::Task, At);
  // A handle that was handed on may stand for any of the work.
  if (!Task && Awaited.Traits && At.hasRoot(PathStep::Local) &&
      At.isInFrame() && !At.name().empty())
    Recent.push_back({EffectKind::Block});
  const bool IsAgain =
      Task && !Task->has(Fact::IsWork) && Awaited.Traits &&
      Awaited.Traits->Await == TaskAwait::Repeatable &&
      Task->Origin.last().call()->role() == FunctionRole::Operation;
  if (Task && Task->isRunningWork())
    noteJoining(S, *Task);
  if (Task && !IsAgain)
    S.erase([&](const Fact &Each) { return Each == *Task; });

  Outcomes After = isolate([&]() -> States {
    if (Task)
      return Task->Origin.last().call()->Deadline
                 ? runToDeadline(std::move(S), *Task, Result)
                 : runTask(std::move(S), *Task, Result);
    if (!S.find(FactKind::Closure, At)) {
      waitBlindly(S, At, Result, Awaited.Site);
      return {std::move(S)};
    }
    // A callable is the work itself, or makes it.
    const Scratch Made(*this);
    States Done;
    for (State &Each : callClosure(std::move(S), At, Made.At, Awaited.Site)) {
      if (Each.find(FactKind::Task, Made.At)) {
        Done.append(run(std::move(Each), {Made.At, Awaited.Site}, Result));
      } else {
        Each.move(Made.At, Result.Dest);
        Done.push_back(std::move(Each));
      }
    }
    return Done;
  });

  const auto UseUp = [&](States &Group) {
    for (State &Each : Group) {
      if (Task && !IsAgain) {
        // The object outlasts its work, and may be given more.
        const Facts Pointers = Each.select([&](const Fact &Pointer) {
          return Pointer.is(FactKind::Refers) && Pointer.Target == At &&
                 !Pointer.At.isWithin(At);
        });
        empty(Each, At);
        for (const Fact &Pointer : Pointers)
          Each.add(Pointer);
      }
      if (Awaited.Traits && Awaited.Traits->Await <= TaskAwait::ValueOnce &&
          !Awaited.Range && !Each.find(FactKind::Consumed, At))
        Each.add(
            {.Kind = FactKind::Consumed, .At = At, .Origin = Awaited.Site});
    }
    return States();
  };
  UseUp(After.Normal);
  // What a failure gives back says nothing of when the task would have.
  isolate([&] { return UseUp(After.Thrown); });
  Out.Does.merge(After.Does);
  Raised.append(After.Thrown);
  return std::move(After.Normal);
}

States Interpreter::runTask(State S, const Fact &Task, const Delivery &Result) {
  const Call &Site = *Task.Origin.last().call();
  if (Task.Value != NoFunction) {
    raiseFailure(S);
    return invoke(std::move(S), Task.Value, Task.At, Result.Dest, Task.Origin);
  }
  switch (Task.has(Fact::Runs) && Site.Entry ? FunctionRole::None
                                             : Site.role()) {
  case FunctionRole::Operation:
    operate(S, Task, Result, /*Waits=*/true);
    return {std::move(S)};
  case FunctionRole::Race:
  case FunctionRole::Timeout:
    return race(std::move(S), Task, Result);
  case FunctionRole::Join:
    return join(std::move(S), Task, Result);
  case FunctionRole::Adapter:
  case FunctionRole::Spawn:
    if (const auto Operands = operandsOf(S, Task); Operands.size() == 1) {
      const bool WasOffloaded =
          S.find(FactKind::Offloaded, worker()).has_value();
      enterExecutor(S, Site, Graph.IsCoroutine);
      States After = adapt(std::move(S), Site, Operands.front(), Result);
      if (!WasOffloaded)
        for (State &Each : After)
          Each.erase(FactKind::Offloaded, worker());
      return After;
    }
    break;
  case FunctionRole::Ready:
    return becomeReady(std::move(S), Task, Result);
  case FunctionRole::Reap:
    if (const std::optional<unsigned> Number = Site.subject())
      reap(objectOf(S, Site, Task.At, *Number), /*Waits=*/true,
           Site.Entry->Takes);
    break;
  default:
    if (Task.has(Fact::IsWork) && Site.Body != Visibility::Library) {
      useArguments(S, Site, Task.At, Task.Origin);
      // A call that gets something to fill in is no wait for a permit.
      if (const std::optional<unsigned> Number = Site.subject();
          Number && Result.IsVoid &&
          llvm::none_of(llvm::drop_begin(Site.Arguments, *Number + 1),
                        [](const Argument &Each) {
                          return Each.Pointee == PathStep::Deref &&
                                 !Each.IsPointeeConst;
                        }))
        record(
            {EffectKind::Wait, objectOf(S, Site, Task.At, *Number), *Number});
    } else {
      for (const Place Part : pointeesOf(S, Task.At))
        Recent.push_back({EffectKind::Wait, Part});
    }
  }
  waitBlindly(S, Task.At, Result, Task.Origin);
  if (Site.Body != Visibility::Library &&
      !(Site.Task && Site.Task->Start == TaskStart::Eager))
    accessArguments(S, Task);
  return {std::move(S)};
}

/// Awaits work of which only the type is known.
void Interpreter::waitBlindly(State &S, Place Awaited, const Delivery &Result,
                              Trail Site) {
  record({EffectKind::Wait});
  suspend(S, S.countMarks() != 0);
  for (const Place Part : withPointees(S, Awaited))
    read(S, Part);
  raiseFailure(S);
  if (Result.IsVoid)
    return;
  // What it was given may come back in its result.
  for (const Place Part : withPointees(S, Awaited))
    for (const Fact &Taint : taintsOf(S, Part))
      if (Taint.is(FactKind::Taken) && Part.isInFrame())
        S.add({Taint.Kind, Result.Dest, Taint.Target, Taint.Value, 0,
               Taint.Origin});
  S.add({FactKind::Awaited, Result.Dest});
  takeHoldings(S, Result.Holds, Site, Nowhere);
}

/// With \p KeepsScalars, other code is taken to leave flags alone: they may be
/// what keeps a mark from becoming a hazard.
void Interpreter::suspend(State &S, bool KeepsScalars) {
  Out.Suspends = true;
  agePointers(S);
  // Cancelled here, it would drop the handles that it means to use or was lent.
  for (const Fact &Each : S.facts())
    if ((Each.isRunningWork() || Each.is(FactKind::Spawned)) &&
        (isUsedLater(Each.At) || Each.At.step() == PathStep::Outer))
      noteJoining(S, Each);
  if (!KeepsScalars)
    S.eraseScalars([&](Place At) {
      // Without its value, an unlocked guard would seem to own its mutex.
      if (const std::optional<Fact> Guard = S.find(FactKind::Refers, At);
          Guard && Guard->Value != 0)
        return false;
      return !At.isInFrame() ||
             llvm::any_of(S.factsOf(FactKind::Shared), [&](const Fact &Each) {
               return At.isWithin(Each.At);
             });
    });
  const Facts Data =
      S.extract([](const Fact &Each) { return Each.is(FactKind::Taken); });
  for (Fact Each : Data) {
    const bool IsSaved = llvm::any_of(Data, [&](const Fact &Other) {
      return Other.Origin == Each.Origin && Other.Value == Each.Value &&
             !Other.At.isInFrame() && !Other.At.hasRoot(PathStep::Local) &&
             !Other.At.hasRoot(PathStep::Result);
    });
    Each.Flags |= Fact::Aged;
    if (!IsSaved || !Each.At.isInFrame())
      S.add(Each);
  }
}

} // namespace awaitlint
