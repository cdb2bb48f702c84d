//===--- Awaits.cpp - What running a task does ----------------------------===//

#include "checks/core/resolve/Awaits.h"
#include "checks/core/resolve/Calls.h"
#include "checks/core/resolve/Combinators.h"
#include "checks/core/resolve/Lifetimes.h"
#include "checks/core/resolve/Operands.h"
#include "checks/core/resolve/Tasks.h"
#include "checks/core/resolve/Values.h"
#include "llvm/ADT/Sequence.h"

namespace awaitlint {

using action::Evidence;

/// Whether \p Holder holds an adapter that owns a one-shot task.
static bool wrapsOneShot(const Memory &Known, Place Holder) {
  return llvm::any_of(Known.all<fact::Task>(Holder), [&](const Fact &Held) {
    const fact::Task &Task = *Held.as<fact::Task>();
    return Task.site().role() == FunctionRole::Adapter &&
           llvm::any_of(
               llvm::enumerate(Task.site().Arguments), [&](const auto &Each) {
                 return Each.value().How == Passing::Value &&
                        (Each.value().Type == Shape::OneShot ||
                         wrapsOneShot(
                             Known, Task.frameIn(Holder).index(Each.index())));
               });
  });
}

void resolveAwait(FlowWriter &W, const event::Await &Await) {
  const AwaitSite &Site = W.Graph.Awaits[Await.Site];
  const Memory &Known = W.known();
  const Place Holder = Known.resolve(Await.Operand);
  const FactList Held = Known.all<fact::Task>(Holder);
  W.noteNeeded(Holder);
  if (Site.RunsAwaiter && !Site.MaySuspend) {
    // An awaiter that owns a task waits for it, or finds that it has ended.
    if (llvm::any_of(Known.facts(), [&](const Fact &Each) {
          return Each.At.isWithin(Holder) && Each.is<fact::Task>();
        }))
      W.emit(action::Poll{Holder});
    return;
  }
  if (!Site.MaySuspend && Held.empty()) {
    // A recursive call shows nothing of the task that it returns.
    if (W.Graph.IsRoutine)
      W.emit(action::Poll{Holder});
    return;
  }
  forgetAlternatives(W, Holder);
  if (Site.MaySuspend) {
    Places Given;
    for (const Fact &Each : Known.facts())
      if (Each.At.isWithin(Holder) && Each.is<fact::Pointer>()) {
        Given.push_back(Each.Target);
        // A guard of the user's own takes its mutex along.
        if (Known.has<fact::Destructor>(Each.Target))
          Given.append(Known.pointeesOf(Each.Target));
      }
    W.emit(action::Await{Holder, W.keep(Given),
                         llvm::any_of(Held, [](const Fact &Each) {
                           return Each.as<fact::Task>()->Body != NoFunction;
                         })});
  }
  if (Site.IsGroup)
    W.emit(action::Reap{Holder, /*Waits=*/true});

  const Delivery Result{Known.resolve(Await.Dest), Site.Holds, Site.Statuses,
                        Site.IsVoid, Site.IsOptional};
  Operand Work{Holder, W.here(), Site.Task};
  if (Work.Traits && Site.IsExpiring && wrapsOneShot(Known, Holder))
    Work.Traits->Await = TaskAwait::Once;
  if (Site.RunsAwaiter)
    waitBlindly(W, {.Signals = W.keep(Known.reachOf(Holder))}, Result,
                W.here());
  else
    run(W, Work, Result);
  if (Site.Hops)
    W.emit(action::Hop());
}

void waitBlindly(FlowWriter &W, action::Wait Waited, const Delivery &Result,
                 Trail Site) {
  if (!Result.IsAtHand)
    W.emit(action::Suspend());
  Waited.Dest = Result.IsVoid ? Place() : Result.Dest;
  W.emit(Waited, Site);
  W.mayRaise(Evidence::None, Site);
  if (!Result.IsVoid)
    takeHoldings(W, Result.Holds, Site, W.root(PathStep::Nowhere));
}

/// Writes a Use of what work with no body to follow needs until it ends.
static void useUntilEnd(FlowWriter &W, const CallSite &Site,
                        llvm::ArrayRef<Passed> Given, Place Frame) {
  const FunctionId Body = W.Functions.definitionOf(Site.Callee);
  // A wait for an executor's turn, or a promise's future, is told of its end.
  const bool OutlivesObject =
      Site.Entry && Site.Entry->Grade == CancelGrade::Stateless &&
      (Site.subject() != 0U ||
       (Site.Task && Site.Task->Start == TaskStart::Eager));
  for (const auto &[Number, Each] : llvm::enumerate(Given)) {
    // A library copies what it gets by reference, unless its model says no.
    const bool IsNeeded =
        Site.Entry ? Each.Formal->How == Passing::Value ||
                         Number == Site.numberOf(Site.Entry->Buffer) ||
                         Number == Site.numberOf(Site.Entry->Borrows)
                   : Body == NoFunction ||
                         W.Functions.function(Body).usesParam(Number);
    if (IsNeeded && !Frame && Each.Formal->How != Passing::Value)
      W.emit(action::Use{Each.Value});
    if (IsNeeded)
      usePointees(W, Frame ? Frame.index(Number) : Each.Value);
    else if (Site.isBufferSequence(*Each.Formal))
      usePointees(W, Each.Value);
    else if (Site.Entry && Number == Site.subject() &&
             Each.Formal->How == Passing::MutableReference && !OutlivesObject)
      W.emit(action::Use{Each.Object});
  }
}

/// Whether \p Frame is that of any one of the tasks in a container.
static bool isInRange(Place Frame) {
  return Frame && Frame.parent() && Frame.parent().step() == PathStep::Element;
}

void operate(FlowWriter &W, Trail Origin, llvm::ArrayRef<Passed> Given,
             const Delivery &Result, Place Frame) {
  const CallSite &Site = *Origin.last().call();
  const FunctionEntry &Entry = *Site.Entry;
  const bool Waits = bool(Frame);
  Place Object = subjectOf(Site, Given);
  if (isInRange(Frame))
    Object = W.known().storageOf(Object);
  const std::optional<unsigned> BufferNumber = Site.numberOf(Entry.Buffer);
  Place Buffer = BufferNumber ? Given[*BufferNumber].Object : Place();
  if (!Buffer || Buffer.isWithin(Frame))
    Buffer = W.root(PathStep::Nowhere);

  forgetAlternatives(W, Object);
  const std::optional<unsigned> Second = Entry.Grade == CancelGrade::Buffered
                                             ? Site.numberOf(Entry.Borrows)
                                             : std::nullopt;
  W.emit(action::Operation{&Entry, Object, Buffer, Waits,
                           Second ? Given[*Second].Object : Place()},
         Origin);
  if (Entry.Takes != Unit::None && (Waits || Entry.Synchronous))
    W.emit(action::Take{Object, Entry.Takes, Waits ? Place() : Result.Dest},
           Origin);
  if (Entry.Gives != Unit::None)
    W.emit(action::Give{Object, Entry.Gives}, Origin);
  if (Waits)
    W.emit(action::Suspend());
  const bool MayHop = Waits && !(W.Graph.Task && W.Graph.Task->IsSticky);
  if (MayHop && movesToPool(Site, /*IsAwaited=*/true) && !Entry.Sleeps &&
      Entry.Input == InputKind::None)
    W.emit(action::Hop());
  else if (MayHop && Entry.Hops)
    W.emit(action::Hop{action::Destination::Home});

  useUntilEnd(W, Site, Given, Frame);
  for (const auto &[Number, Each] : llvm::enumerate(Given))
    for (const Place Part : Each.Reach)
      if (Number == BufferNumber ? Part.isWithin(Frame)
                                 : Number != Site.subject())
        W.emit(action::Derive{{}, Part});
  if (Site.StatusSink != 0)
    W.emit(action::Clamp{Given[Site.StatusSink].Object});
  if (Waits && !Result.hasStatus(Site))
    W.mayRaise((Entry.Grade == CancelGrade::Stateless && !Entry.Fails) ||
                       Entry.takesLock()
                   ? Evidence::None
                   : Evidence::Failure,
               Origin);

  const bool TakesRoom =
      Entry.Takes == Unit::Permit || Entry.Takes == Unit::Slot;
  if (TakesRoom)
    takeHoldings(W, {{}, Result.Holds.Permit}, Origin, Object);
  Places Data;
  if (!Result.IsVoid && !TakesRoom && Result.Statuses.empty())
    Data.push_back(Result.Dest);
  for (const auto &[Number, IsStatus] : llvm::enumerate(Result.Statuses))
    if (!IsStatus && !TakesRoom)
      Data.push_back(Result.Dest.index(Number));
  W.emit(action::Deliver{&Entry, Object, Buffer, Result.Dest, W.keep(Data)},
         Origin);
}

static void becomeReady(FlowWriter &W, const fact::Task &Task, Place Service,
                        const Delivery &Result) {
  waitBlindly(W, {}, Result, Task.Origin);
  W.emit(action::Use{Service});
  W.choose(Result.IsOptional ? 2 : 1, [&](size_t Fails) {
    if (Result.IsOptional)
      W.emit(action::Assign{Result.Dest, Fails != 0 ? 0 : 1});
    if (Fails == 0)
      W.emit(action::Apply{&Task.site(), Service}, Task.Origin);
  });
}

/// Awaits a task that no body or role explains.
static void runUnknown(FlowWriter &W, const fact::Task &Task, Place Frame,
                       llvm::ArrayRef<Passed> Given, const Delivery &Result) {
  const CallSite &Site = Task.site();
  const bool IsHidden = Site.Body != Visibility::Library;
  action::Wait Waited{.Reach = W.keep(W.known().reachOf(Frame))};
  if (Task.IsWork && IsHidden) {
    W.emit(
        action::External{{}, Shape::Object, /*IsHidden=*/true, W.keep(Given)},
        Task.Origin);
    // A call that gets something to fill in is no wait for a signal.
    if (const std::optional<unsigned> Number = Site.subject();
        Number && Result.IsVoid &&
        llvm::none_of(Given.drop_front(*Number + 1), [](const Passed &Each) {
          return Each.Formal->Pointee == PathStep::Deref && Each.mayChange();
        })) {
      Waited.Subject = Given[*Number].Object;
      // A free function merely works with its first argument.
      if (*Number == 0)
        Waited.Signals = W.keep(Waited.Subject);
    }
  } else if (!Task.isRunningWork()) {
    Waited.Signals = Waited.Reach;
  }
  waitBlindly(W, Waited, Result, Task.Origin);
  // What is no coroutine may have done its work before the call returned.
  if (IsHidden && Site.Task && Site.Task->Start == TaskStart::Lazy)
    useUntilEnd(W, Site, Given, Frame);
}

void runTask(FlowWriter &W, const fact::Task &Task, Place Frame,
             const Delivery &Result) {
  if (Task.Body != NoFunction) {
    llvm::SmallVector<Slot> Slots;
    for (const unsigned Number :
         llvm::seq<unsigned>(W.Functions.function(Task.Body).Params.size()))
      Slots.push_back({Frame.index(Number),
                       W.known().resolve(Frame.index(Number).deref())});
    W.mayRaise(Evidence::None);
    return invoke(W, Task.Body, Slots, Result.Dest, Task.Origin,
                  action::Occasion::Await);
  }

  const CallSite &Site = Task.site();
  const Arguments Given = argumentsOf(W, Site, Frame);
  switch (Task.Runs ? FunctionRole::None : Site.role()) {
  case FunctionRole::Operation:
    return operate(W, Task.Origin, Given, Result, Frame);
  case FunctionRole::Race:
  case FunctionRole::Timeout:
    return race(W, Task.Origin, Given, Result);
  case FunctionRole::Join:
    return join(W, Task.Origin, Given, Result, Frame);
  case FunctionRole::Adapter:
  case FunctionRole::Spawn:
    return adapt(W, Task.Origin, Given, Result);
  case FunctionRole::Ready:
    return becomeReady(W, Task, subjectOf(Site, Given), Result);
  case FunctionRole::Reap:
    if (const Place Group = subjectOf(Site, Given))
      W.emit(
          action::Reap{Group, /*Waits=*/true, Site.Entry->Takes == Unit::Item});
    [[fallthrough]];
  default:
    runUnknown(W, Task, Frame, Given, Result);
  }
}

/// A callable is the work itself, or makes it.
static void runCallable(FlowWriter &W, const Operand &Work, FunctionId Body,
                        const Delivery &Result) {
  const Function &Callee = W.Functions.function(Body);
  if (Callee.Yields)
    return;
  const Place Made = W.newScratch();
  invoke(W, Body, Slot{{}, Work.Holder}, Made, Work.Site,
         Callee.IsCoroutine ? action::Occasion::Await : action::Occasion::Call);
  if (W.known().has<fact::Task>(Made))
    run(W, {Made, Work.Site}, Result);
  else
    move(W, Result.Dest, Made);
  discard(W, Made);
}

/// Whether each await of \p Task does its operation anew.
static bool isRepeatable(const Operand &Work, const fact::Task &Task) {
  return !Task.IsWork && Work.Traits &&
         Work.Traits->Await == TaskAwait::Repeatable &&
         Task.site().role() == FunctionRole::Operation;
}

static void finish(FlowWriter &W, const Operand &Work,
                   llvm::ArrayRef<Fact> Held, bool Unwinds) {
  for (const Fact &Each : Held) {
    const fact::Task &Task = *Each.as<fact::Task>();
    if (!W.Now.isLive() || Work.Range || isRepeatable(Work, Task))
      continue;
    W.known().erase([&](const Fact &Other) { return Other == Each; });
    end(W, {Task.frameIn(Work.Holder)}, Unwinds);
  }

  const bool UsesUp = Work.isOneShot();
  if (UsesUp) {
    W.known().add({Work.Holder, fact::Spent()});
    W.noteOverwritten(Work.Holder);
  }
  const bool HasFailed =
      Unwinds && !Work.Range && llvm::any_of(Held, [&](const Fact &Each) {
        const FunctionId Body = Each.as<fact::Task>()->Body;
        return Body != NoFunction && !W.Functions.function(Body).Yields;
      });
  W.emit(
      action::Finish{Work.Range ? Work.Range : Work.Holder, UsesUp, HasFailed},
      Work.Site);
}

void run(FlowWriter &W, const Operand &Work, const Delivery &Result) {
  if (!W.Now.isLive())
    return;
  const Memory &Known = W.known();
  const Place Holder = Work.Holder;
  W.emit(pollOf(Work), Work.Site);
  if (isRefused(W, Work))
    return;
  for (const Fact &Each : Known.facts())
    if (Each.is<fact::Element>() && Holder.isWithin(Each.At))
      W.emit(action::Reap{Each.Target, /*Waits=*/true});
  if (Work.Range)
    W.emit(action::Reap{Work.Range, /*Waits=*/true});

  const FactList Held = Known.all<fact::Task>(Holder);
  const FactList Bodies = Known.all<fact::Callable>(Holder);

  const auto Run = [&] {
    if (!Held.empty())
      return W.choose(Held.size(), [&](size_t Number) {
        const fact::Task &Task = *Held[Number].as<fact::Task>();
        if (Task.site().Deadline && !Task.Runs)
          return runToDeadline(W, Task, Holder, Result);
        runTask(W, Task, Task.frameIn(Holder), Result);
      });
    if (!Bodies.empty())
      return W.choose(Bodies.size(), [&](size_t Number) {
        runCallable(W, Work, Bodies[Number].as<fact::Callable>()->Body, Result);
      });
    // What an awaiter refers to may be how a task says that it has ended.
    const llvm::ArrayRef<Place> Reach = W.keep(Known.reachOf(Holder));
    waitBlindly(W, {.Reach = Reach, .Signals = Reach}, Result, Work.Site);
  };
  Path Other = W.catching(Run, /*Observes=*/false);
  std::swap(W.Now, Other);
  finish(W, Work, Held, /*Unwinds=*/true);
  W.unwind();
  W.Now = std::move(Other);
  finish(W, Work, Held, /*Unwinds=*/false);
}

} // namespace awaitlint
