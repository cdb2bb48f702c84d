//===--- Calls.cpp - What a call does at once -----------------------------===//

#include "checks/core/resolve/Calls.h"
#include "checks/core/resolve/Awaits.h"
#include "checks/core/resolve/Combinators.h"
#include "checks/core/resolve/Lifetimes.h"
#include "checks/core/resolve/Operands.h"
#include "checks/core/resolve/Tasks.h"
#include "checks/core/resolve/Values.h"

namespace awaitlint {

using action::Evidence;

Arguments argumentsOf(FlowWriter &W, const CallSite &Site, Place Frame) {
  const Memory &Known = W.known();
  Arguments Given;
  for (const auto &[Number, Formal] : llvm::enumerate(Site.Arguments)) {
    Place Value = Frame ? Frame.index(Number) : Formal.At;
    if (Frame && Formal.How != Passing::Value)
      Value = Formal.At ? Value.deref() : Place();
    Value = Known.resolve(Value);
    const Place Object =
        Formal.Pointee ? Known.resolve(Value.child(*Formal.Pointee)) : Value;
    Given.push_back({&Formal, Value, Object, W.keep(Known.reachOf(Value))});
  }
  return Given;
}

Place subjectOf(const CallSite &Site, llvm::ArrayRef<Passed> Given) {
  const std::optional<unsigned> Number = Site.subject();
  return Number ? Given[*Number].Object : Place();
}

void touch(FlowWriter &W, Place Object, bool IsDestructor) {
  static const Argument Receiver{.How = Passing::MutableReference};
  const Passed Given{&Receiver, Object, Object,
                     W.keep(W.known().reachOf(Object))};
  W.emit(action::External{
      {}, Shape::Object, /*IsHidden=*/true, W.keep(Given), IsDestructor});
}

static void expectCallbacks(FlowWriter &W, Place Closure) {
  const FactList Bodies = W.known().all<fact::Callable>(Closure);
  for (const Fact &Each : Bodies)
    if (const FunctionId Body = Each.as<fact::Callable>()->Body;
        !W.Functions.function(Body).Yields)
      invoke(W, Body, Slot{{}, Closure}, {}, W.here(),
             action::Occasion::Callback);
  if (!Bodies.empty())
    exposePointees(W, Closure);
}

void release(FlowWriter &W, const CallSite &Site, llvm::ArrayRef<Passed> Given,
             bool IsHidden) {
  for (const auto &[Number, Each] : llvm::enumerate(Given)) {
    const Argument &Formal = *Each.Formal;
    if (!Each.Value)
      continue;
    // A lazy member takes its share too late.
    if (IsHidden
            ? Each.Object.derefs() != 0 || Each.Object.hasRoot(PathStep::Outer)
            : Formal.Role == TypeRole::SharedPointer)
      if (!IsHidden || Number != 0 || !Site.IsInert)
        W.emit(action::Share{Each.Object});
    expectCallbacks(W, Each.Value);

    const bool IsByValue = Formal.How == Passing::Value;
    const bool TakesCharge = IsHidden || Formal.Task;
    const bool IsPlain = Formal.Type == Shape::Scalar ||
                         Formal.Type == Shape::Count ||
                         Formal.Type == Shape::Pointer;
    if (Formal.Pointee == PathStep::Deref && Formal.mayChange() &&
        TakesCharge) {
      forgetAlternatives(W, Each.Object);
      escape(W, Each.Object, /*IsGiven=*/false);
    }
    if (IsPlain || Formal.How == Passing::ConstReference)
      continue;
    const bool IsGiven = IsByValue || Formal.Role == TypeRole::UniquePointer;
    if (TakesCharge || IsGiven) {
      forgetAlternatives(W, Each.Value);
      escape(W, Each.Value, IsGiven);
    }
  }
}

static void useArguments(FlowWriter &W, llvm::ArrayRef<Passed> Given) {
  for (const Passed &Each : Given) {
    if (Each.Formal->How != Passing::Value && Each.Value)
      W.emit(action::Use{Each.Value});
    usePointees(W, Each.Value);
  }
}

static void callExternal(FlowWriter &W, const CallSite &Site, bool IsHidden,
                         Place Dest, Shape Type) {
  const Arguments Given = argumentsOf(W, Site);
  useArguments(W, Given);
  if (Site.Task || Site.IsAwaitable) {
    release(W, Site, Given, IsHidden);
    return makeTask(
        W, Site, Dest, NoFunction,
        IsHidden || (Site.Task && Site.Task->Unlisted == UnlistedCall::Work));
  }
  W.emit(action::External{Dest, Type, IsHidden, W.keep(Given)});
  release(W, Site, Given, IsHidden);
  for (const Passed &Each : Given)
    if (Each.Formal->How == Passing::Value &&
        Each.Formal->Type != Shape::Scalar && Each.Formal->Type != Shape::Count)
      discard(W, Each.Value);
  if (Site.MayThrow)
    W.mayRaise(IsHidden ? Evidence::Hidden : Evidence::None);
  takeHoldings(W, Site.Holds, W.here(), W.root(PathStep::Nowhere));
}

/// Applies an abort, an abort handle or a detach to the tasks in \p Subject.
static void control(FlowWriter &W, const CallSite &Site, Place Subject,
                    Place Dest) {
  Memory &Known = W.known();
  W.noteNeeded(Subject);
  forgetAlternatives(W, Subject);
  for (Fact Held : Known.extract([&](const Fact &Each) {
         const auto *Task = Each.as<fact::Task>();
         return Each.At == Subject && Task && Task->isRunningWork();
       })) {
    auto &Task = std::get<fact::Task>(Held.What);
    // A handle that detaches anyway can only be emptied.
    if (Site.role() == FunctionRole::Detach && Task.Detaches)
      W.emit(action::Finish{Subject, /*UsesUp=*/true});
    Task.IsStoppable = true;
    if (Site.role() == FunctionRole::AbortHandle)
      Known.add(Held);
  }
  if (Site.role() == FunctionRole::AbortHandle)
    Known.add({Dest, fact::Stopper(), Subject});
  // The handle is left with work that is about to end.
  if (Site.role() == FunctionRole::Abort && !Known.has<fact::Stopper>(Subject))
    Known.add({Subject, fact::Task{W.here()}});
}

/// Whether \p Holder holds work that has not started, perhaps in an adapter.
static bool holdsIdleWork(const Memory &Known, Place Holder) {
  const FactList Inside = Known.select([&](const Fact &Each) {
    return Each.At.isWithin(Holder) && Each.is<fact::Task>();
  });
  const auto Any = [&](bool fact::Task::*Trait) {
    return llvm::any_of(Inside, [&](const Fact &Each) {
      return Each.as<fact::Task>()->*Trait;
    });
  };
  return Any(&fact::Task::IsWork) && !Any(&fact::Task::Runs);
}

static void callModelled(FlowWriter &W, const CallSite &Site, Place Dest) {
  const FunctionEntry &Entry = *Site.Entry;
  const Arguments Given = argumentsOf(W, Site);
  const Place Subject = subjectOf(Site, Given);
  const bool IsDeferred = Site.IsAwaitable && !Entry.Synchronous;
  const bool IsEager = Entry.Start == TaskStart::Eager ||
                       (Site.Task && Site.Task->Start == TaskStart::Eager);
  const FunctionRole Role = Site.role();
  const action::Apply Applied{&Site, Subject, Dest,
                              W.keep(W.known().reachOf(Subject))};
  const auto UseSubject = [&] {
    if (Subject)
      W.emit(action::Use{Subject});
  };
  switch (Role) {
  case FunctionRole::Immediate:
  case FunctionRole::NoEffect:
    return;
  case FunctionRole::Token:
    return W.known().add({Dest, fact::Token(), Subject});
  case FunctionRole::Adapter:
    if (const std::optional<unsigned> Work = Site.numberOf(Entry.Work);
        Work && Entry.Start == TaskStart::Eager && !isAwaitedAtOnce(W, Dest) &&
        holdsIdleWork(W.known(), Given[*Work].Value))
      return spawn(W, Site, Dest);
    break;
  case FunctionRole::Close:
  case FunctionRole::NonBlocking:
    UseSubject();
    forgetAlternatives(W, Subject);
    return W.emit(Applied);
  case FunctionRole::Abort:
    UseSubject();
    for (const Fact &Link : W.known().all<fact::Stopper>(Subject)) {
      W.emit(action::Apply{&Site, Link.Target});
      control(W, Site, Link.Target, {});
    }
    [[fallthrough]];
  case FunctionRole::AbortHandle:
  case FunctionRole::Detach:
    W.emit(Applied);
    return control(W, Site, Subject, Dest);
  case FunctionRole::Spawn:
    if (IsDeferred && !groupOf(Site) && !IsEager)
      return makeTask(W, Site, Dest, NoFunction, /*IsWork=*/false);
    return spawn(W, Site, Dest);
  default:
    break;
  }
  if (Role == FunctionRole::Bundle ||
      (IsDeferred && Role != FunctionRole::Call))
    return makeTask(W, Site, Dest, NoFunction, /*IsWork=*/false);

  // What isn't awaited happens at once.
  if (Role == FunctionRole::Operation)
    UseSubject();
  W.emit(Applied);
  if (Entry.Expires && Role == FunctionRole::Blocks)
    return;
  if (Role == FunctionRole::Operation) {
    if (!Entry.Synchronous && !Dest)
      startOperation(W, Site, Given);
    release(W, Site, Given, /*IsHidden=*/false);
    operate(W, W.here(), Given, {Dest, Site.Holds});
  } else if (Role == FunctionRole::Reap) {
    W.emit(action::Reap{Subject});
  } else if (Role == FunctionRole::Join) {
    const Operands Work = operandsOf(W, W.here(), Given);
    for (const Operand &Each : Work)
      W.emit(action::Finish{Each.Holder});
    if (Work.empty())
      W.emit(action::Reap{{}, /*Waits=*/true});
  } else if (Role == FunctionRole::Adapter && Entry.Synchronous) {
    adapt(W, W.here(), Given,
          {.Dest = Dest,
           .IsAtHand = !W.known().has<fact::Task, fact::Callable>(Subject)});
  } else {
    return callExternal(W, Site, /*IsHidden=*/false, Dest, Shape::Object);
  }
  if (Site.MayThrow)
    W.mayRaise(Evidence::None);
}

llvm::SmallVector<Slot> slotsFor(FlowWriter &W, const Function &Callee,
                                 llvm::ArrayRef<Passed> Given) {
  llvm::SmallVector<Slot> Slots;
  for (const auto &[Each, Param] : llvm::zip(Given, Callee.Params)) {
    if (Param.IsReference) {
      Slots.push_back({{}, Each.Value});
      continue;
    }
    // A library's wrapper may pass an argument otherwise than it is taken.
    Place Value = Each.Value;
    if (Each.Formal->How != Passing::Value)
      copy(W, Value = W.newScratch(), Each.Value, Each.Formal->Type);
    Slots.push_back({Value, W.known().resolve(Value.deref())});
  }
  return Slots;
}

static void callBody(FlowWriter &W, const CallSite &Site, FunctionId Id,
                     Place Closure, Place Dest, Shape Type) {
  const Function &Callee = W.Functions.function(Id);
  if (Callee.IsCoroutine && (!Callee.Task || Callee.Yields))
    return callExternal(W, Site, /*IsHidden=*/true, Dest, Type);
  if (Site.MayThrow)
    W.mayRaise(Evidence::None);
  Arguments Given = argumentsOf(W, Site);
  if (Closure)
    Given.front().Value = Closure;
  const llvm::SmallVector<Slot> Slots = slotsFor(W, Callee, Given);
  if (Callee.IsCoroutine)
    return makeTask(W, Site, Dest, Id, /*IsWork=*/true, Slots);
  invoke(W, Id, Slots, Dest, W.here(), action::Occasion::Call);
}

/// Notes in each task that this function made where it is passed on.
static void notePassing(FlowWriter &W, const CallSite &Site) {
  for (const Argument &Formal : Site.Arguments) {
    const Place At = W.known().resolve(Formal.At);
    for (Fact Held : W.known().all<fact::Task>(At)) {
      auto &Task = std::get<fact::Task>(Held.What);
      if (!Task.Origin.startsIn(W.Graph))
        continue;
      W.known().erase([&](const Fact &Each) { return Each == Held; });
      Task.PassedAt = W.here(Formal.Loc);
      W.known().add(Held);
    }
  }
}

void resolveCall(FlowWriter &W, const event::Call &Call) {
  const CallSite &Site = W.Graph.Calls[Call.Site];
  const Memory &Known = W.known();
  const Place Dest = Known.resolve(Call.Dest);
  notePassing(W, Site);
  if (Site.Entry)
    return callModelled(W, Site, Dest);
  if (const FunctionId Id = W.Functions.definitionOf(Site.Callee))
    return callBody(W, Site, Id, {}, Dest, Call.Type);
  if (Site.Body == Visibility::Skipped) {
    const auto Given =
        llvm::map_range(Site.Arguments, [&](const Argument &Each) {
          return Known.resolve(Each.At);
        });
    return giveUp(W, Places(Given), Dest);
  }
  if (Site.Body != Visibility::Visible)
    return callExternal(W, Site, Site.Body == Visibility::Hidden, Dest,
                        Call.Type);

  // The callable may be a view of one.
  Place Closure = Known.resolve(Site.Arguments.front().At);
  W.noteNeeded(Closure);
  if (!Known.has<fact::Callable>(Closure))
    Closure = Known.resolve(Closure.deref());
  const FactList Bodies = Known.all<fact::Callable>(Closure);
  if (Bodies.empty())
    return callExternal(W, Site, /*IsHidden=*/true, Dest, Call.Type);
  W.choose(Bodies.size(), [&](size_t Number) {
    callBody(W, Site, Bodies[Number].as<fact::Callable>()->Body, Closure, Dest,
             Call.Type);
  });
}

} // namespace awaitlint
