//===--- Calls.cpp - Calls whose body is visible --------------------------===//

#include "checks/flow/dataflow/CallContext.h"
#include "checks/flow/dataflow/Interpreter.h"
#include "checks/flow/dataflow/UnusedTasks.h"

namespace awaitlint {

void Interpreter::bindArguments(State &S, const Call &Site, Place Frame) {
  for (const auto &[Number, Passed] : llvm::enumerate(Site.Arguments)) {
    const Place At = S.resolve(Passed.At);
    if (std::optional<Fact> Task = S.find(FactKind::Task, At);
        Task && Task->Origin.startsIn(Graph)) {
      S.erase([&](const Fact &Each) { return Each == *Task; });
      Task->Cause = here(Passed.Loc);
      S.add(*Task);
    }
    if (Passed.How == Passing::Value)
      S.move(At, Frame.index(Number));
    else
      S.add({FactKind::Refers, Frame.index(Number), At, 1});
  }
}

/// The object that argument \p Number stands for, behind any pointer.
Place Interpreter::objectOf(const State &S, const Call &Site, Place Frame,
                            unsigned Number) {
  const Argument &Passed = Site.Arguments[Number];
  Place At = Frame.index(Number);
  if (Passed.How != Passing::Value)
    At = At.deref();
  if (Passed.Pointee)
    At = Passed.Pointee == PathStep::Deref ? At.deref() : At.content();
  return S.resolve(At);
}

States Interpreter::call(const Event &Next, State S) {
  const Call &Site = Graph.Calls[Next.Value];
  const Place Dest = S.resolve(Next.Dest);
  if (Site.MayThrow)
    raiseFailure(S);
  const Scratch Frame(*this);
  bindArguments(S, Site, Frame.At);

  FunctionId Callee = Engine.functions().definitionOf(Site.Callee);
  Visibility Body = Callee == NoFunction ? Site.Body : Visibility::Visible;
  if (Body == Visibility::Visible && Callee == NoFunction) {
    const Place Self = Frame.At.index(0);
    std::optional<Fact> Closure =
        S.find(FactKind::Closure, S.resolve(Self.deref()));
    // The callable may be a view of one.
    if (const std::optional<Fact> Viewed =
            S.find(FactKind::Closure, S.resolve(Self.deref().deref()));
        Viewed && !Closure) {
      Closure = Viewed;
      S.erase(FactKind::Refers, Self);
      S.add({FactKind::Refers, Self, Closure->At, 1});
    }
    Callee = Closure ? Closure->Value : NoFunction;
    Body = Closure ? Visibility::Visible : Visibility::Hidden;
  }
  const Function *Target = Body == Visibility::Visible
                               ? &Engine.functions().function(Callee)
                               : nullptr;
  // A library's wrapper may pass an argument otherwise than the callee takes
  // it.
  if (Target && Site.Callee == NoFunction)
    for (const auto &[Number, Passed] :
         llvm::drop_begin(llvm::enumerate(Site.Arguments))) {
      const Place At = Frame.At.index(Number);
      if (Number >= Target->ParamIsReference.size() ||
          Target->ParamIsReference[Number] == (Passed.How != Passing::Value))
        continue;
      const Place Object = S.resolve(Passed.At);
      if (Passed.How == Passing::Value) {
        S.move(At, Object);
        S.add({FactKind::Refers, At, Object, 1});
      } else {
        S.forget(At);
        copy(S, At, Object,
             Passed.Pointee == PathStep::Deref ? Shape::Pointer
                                               : Shape::Object);
      }
    }

  States After;
  if (Site.Entry) {
    After = callModelled(std::move(S), Site, Frame.At, Dest);
  } else if (Target && !Target->IsCoroutine) {
    After = invoke(std::move(S), Callee, Frame.At, Dest, here());
  } else {
    if (Target && Target->Task && !Target->Yields)
      makeTask(S, Site, Frame.At, Dest, Callee, /*IsWork=*/true);
    else
      callOpaque(S, Site, Target ? Visibility::Hidden : Body, Frame.At, Dest,
                 Next.Type);
    After.push_back(std::move(S));
  }
  if (std::optional<Hazard> Found = findUnusedTask(here(), After))
    report(std::move(*Found));
  for (States *Group : {&After, &Raised})
    for (State &Each : *Group)
      Each.forget(Frame.At);
  return After;
}

/// Calls \p Closure with nothing known of its arguments.
States Interpreter::callClosure(State S, Place Closure, Place Dest,
                                Trail Site) {
  const FunctionId Id = S.find(FactKind::Closure, Closure)->Value;
  const Function &Target = Engine.functions().function(Id);
  if (Target.Yields)
    return {std::move(S)};
  const Scratch Frame(*this);
  S.add({FactKind::Refers, Frame.At.index(0), Closure, 1});
  return invoke(std::move(S), Id, Frame.At, Dest, Site);
}

States Interpreter::invoke(State S, FunctionId Id, Place Frame, Place Dest,
                           Trail Site) {
  const Function &Callee = Engine.functions().function(Id);
  State Rest = S;
  const CallContext Context(Places, Rest, Frame, Callee);
  const Summary *Solved = Engine.summaryOf(Id, Context.entry());
  if (!Solved) {
    giveUp(S, Frame, Dest);
    return {std::move(S)};
  }
  adopt(Rest, *Solved, Id, Context, Site);
  if (Solved->Suspends)
    suspend(Rest, S.countMarks() != 0);

  const auto Lift = [&](Trail &Each) {
    if (Each.startsIn(Callee))
      Each = Site.then(Each);
  };
  const auto Resume = [&](const State &Exit, Place Result) {
    State Merged = Rest;
    for (Fact Each : Exit.facts()) {
      if (Each.is(FactKind::Taken) && Each.At.hasRoot(PathStep::Result) &&
          Callee.IsCoroutine && Each.Origin.startsIn(Callee)) {
        const bool IsStored = Exit.any([&](const Fact &Other) {
          return Other.is(FactKind::Taken) && Other.Origin == Each.Origin &&
                 Other.Value == Each.Value && Other.At.root() != Each.At.root();
        });
        if (Each.Value == TakenCount && IsStored)
          continue;
        Each.Value = Each.Value == TakenItem ? TakenResult : Each.Value;
        Each.Flags = 0;
      }
      Each.At = Context.toCaller(Each.At, Result);
      Each.Target = Context.toCaller(Each.Target, Result);
      for (Trail *Part : {&Each.Origin, &Each.Cause, &Each.Via, &Each.Use})
        Lift(*Part);
      Merged.add(Each);
    }
    for (const auto &[At, Values] : Exit.scalars())
      Merged.setRange(Context.toCaller(At, Result), Values);
    return Merged;
  };
  States After;
  for (const State &Exit : Solved->Returns)
    After.push_back(Resume(Exit, Dest));
  // A callee that waits for a task sees only the borrows that it was given.
  for (const Fact &Borrow : S.factsOf(FactKind::Borrowed))
    for (State &Each : After)
      if (!Borrow.At.isWithin(Frame) &&
          !Each.find(FactKind::Borrowed, Borrow.At))
        Each.erase([&](const Fact &Other) {
          return Other.is(FactKind::Borrowed) && Other.Origin == Borrow.Origin;
        });
  // A procedure that closes a stream on some path skips that if it is closed.
  if (!Dest)
    for (const Fact &Loss : S.factsOf(FactKind::Lost))
      if (llvm::any_of(After, [&](const State &Each) {
            return !Each.find(FactKind::Lost, Loss.At);
          }))
        for (State &Each : After)
          Each.erase(FactKind::Lost, Loss.At);
  // As in raiseFailure(), a failure may not be what follows a lost race.
  for (const State &Exit : Solved->Throws) {
    State Failed = Resume(Exit, {});
    if (Exit.factsOf(FactKind::Thrown).empty())
      for (const Fact &Handle : Rest.factsOf(FactKind::Orphan))
        Failed.erase(FactKind::Orphan, Handle.At);
    raise(std::move(Failed), {});
  }
  return After;
}

static void markIfEarly(Effect &Give, const Effects &Among) {
  bool WaitsLater = Give.has(Effect::IsEarly);
  bool WaitsEarlier = false;
  for (const Effect &Each : Among)
    if (Each.suspends()) {
      WaitsLater |= Each.Event > Give.Event;
      WaitsEarlier |= Each.Event < Give.Event;
    }
  Give.Flags = WaitsLater && !WaitsEarlier ? Effect::IsEarly : 0;
}

/// Whether \p Test, made in \p Callee, may cap a loop in a caller. Adds the
/// flag Decides if it does so wherever the call stands.
static bool concernsCaller(const Function &Callee, const Summary &Solved,
                           Effect &Test) {
  if (Test.has(Effect::Decides))
    return true;
  const Region *Part = Callee.regionDecidedBy(Test.Event);
  if (Part && Part->IsOverRange)
    return false;
  const bool IsLoop = Callee.isLoop(Part);
  std::set<Trail> Guarded;
  for (const State &Exit : Solved.Returns)
    for (const Fact &Spawn : Exit.factsOf(FactKind::Spawned))
      if (Spawn.Origin.startsIn(Callee) &&
          (!Part || Part->Whole.contains(Spawn.Origin.index()) ||
           (Part->Leaves && !IsLoop && Test.Event < Spawn.Origin.index())))
        Guarded.insert(Spawn.Origin);
  const bool Waits = Part && Part->Suspends;
  // The caller may branch on the answer.
  const auto Answers = [&] {
    return !IsLoop && (!Part || Part->Leaves) &&
           llvm::any_of(Callee.Events, [](const Event &Each) {
             return Each.Kind == EventKind::Constant &&
                    Each.Dest.hasRoot(PathStep::Result);
           });
  };
  if (!Waits && Guarded.empty())
    return Answers();
  Test.Flags |= Effect::Decides;
  if (!Waits && Guarded.size() == 1 && !Answers())
    Test.Where = *Guarded.begin();
  return true;
}

/// Takes over the callee's effects, and the hazards that this call completes.
void Interpreter::adopt(const State &S, const Summary &Callee, FunctionId Id,
                        const CallContext &Context, Trail Site) {
  const Function &Body = Engine.functions().function(Id);
  const auto Lift = [&](Trail Each) {
    return Each.startsIn(Body) ? Site.then(Each) : Each;
  };
  Out.Callees.emplace(Id, &Callee);
  for (const auto &[Touched, Where] : Callee.Touches)
    noteAccess(S, Context.toCaller(Touched.first), Touched.second, Lift(Where));
  for (Effect Each : Callee.Does) {
    const Place Object = Context.toCaller(Each.Object);
    const Place Buffer = Context.toCaller(Each.Buffer);
    const bool NeedsObject =
        Each.Object && Each.Kind != EffectKind::Operation &&
        Each.Kind != EffectKind::Wait && Each.Kind != EffectKind::Block &&
        !Each.has(Effect::IsOpaque);
    if ((NeedsObject && !Object) ||
        (Each.Kind == EffectKind::Test && !concernsCaller(Body, Callee, Each)))
      continue;
    if (Each.Kind == EffectKind::Give && !Each.Task)
      markIfEarly(Each, Callee.Does);
    if (Each.Kind == EffectKind::Reap)
      Each.Value = int64_t(Unit::None);
    // A buffer that the callee only pointed to may live on.
    Each.Buffer = Each.Buffer && !Buffer && !Each.Buffer.isInFrame() &&
                          !Each.Buffer.hasRoot(PathStep::Result)
                      ? Nowhere
                      : Buffer;
    if (Each.has(Effect::IsStoppable) && hasAbortHandleInFrame(S, Buffer))
      Each.Flags = 0;
    Each.Object = Object;
    Each.Where = Lift(Each.Where);
    Each.Task = Lift(Each.Task);
    record(Each);
  }

  for (Hazard Each : Callee.Hazards) {
    if (Each.Kind == HazardKind::HeldLock) {
      HeldInOperand.insert(Each.Cause);
      continue;
    }
    const Summary *Own = Engine.rootSummaryOf(Id);
    if (!Own || (Own->Hazards.contains(Each) && !Each.isPresumed()))
      continue;
    for (Trail *Part : {&Each.At, &Each.Cause, &Each.Via, &Each.Use})
      *Part = Lift(*Part);
    Each.Object = Context.toCaller(Each.Object);
    report(std::move(Each));
  }
}

} // namespace awaitlint
