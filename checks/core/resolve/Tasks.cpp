//===--- Tasks.cpp - Calls that make or start work ------------------------===//

#include "checks/core/resolve/Tasks.h"
#include "checks/core/resolve/Awaits.h"
#include "checks/core/resolve/Calls.h"
#include "checks/core/resolve/Lifetimes.h"
#include "checks/core/resolve/Operands.h"
#include "checks/core/resolve/Values.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace awaitlint {

/// Whether \p Pointer is an argument that its task has a copy of.
static bool standsForCopy(const Memory &Known, const Fact &Pointer) {
  const Place Frame = Pointer.At.parent();
  if (!Frame || Frame.step() != PathStep::Frame)
    return false;
  return llvm::any_of(
      Known.all<fact::Task>(Frame.parent()), [&](const Fact &Held) {
        const auto &Task = *Held.as<fact::Task>();
        const CallSite &Site = Task.site();
        const unsigned Number = Pointer.At.number();
        if (Task.frameIn(Held.At) != Frame || Number >= Site.Arguments.size())
          return false;
        // A callable that isn't known may be a plain function.
        if (Site.Body == Visibility::Visible && Site.Callee == NoFunction &&
            Number == 0 && !Known.has<fact::Callable>(Pointer.Target))
          return true;
        if (Site.Entry && Site.Entry->Copies && Number != 0)
          return true;
        return Site.KeepsArguments && !Site.Arguments[Number].IsBorrowed &&
               Site.Arguments[Number].How != Passing::Value &&
               !Known.has<fact::Task>(Pointer.Target);
      });
}

llvm::ArrayRef<Loan> loansOf(FlowWriter &W, Place Frame) {
  const Memory &Known = W.known();
  // Work that runs already has loans of its own.
  const auto IsInRunningWork = [&](const Fact &Pointer) {
    return llvm::any_of(Known.facts(), [&](const Fact &Each) {
      const auto *Task = Each.as<fact::Task>();
      return Task && Task->Runs && Pointer.At.isWithin(Each.At) &&
             !Frame.isWithin(Each.At);
    });
  };
  const Places Reached = Known.reachOf(Frame, IsInRunningWork);
  const FactList Pointers = Known.select([&](const Fact &Each) {
    const auto *Element = Each.as<fact::Element>();
    return (Each.is<fact::Pointer>() || (Element && Element->IsOwned)) &&
           llvm::any_of(Reached, [&](Place Part) {
             return Each.At.isWithin(Part) && (!Element || Each.At != Part);
           });
  });
  const auto NeedsCaptures = [&](const Fact &Closure) {
    return W.Functions.function(Closure.as<fact::Callable>()->Body)
        .usesCaptures();
  };

  llvm::SmallVector<Loan> Loans;
  for (const Fact &Pointer : Pointers) {
    const Place Target =
        Pointer.is<fact::Element>() ? Pointer.At : Pointer.Target;
    const Place Owner = Known.storageOf(Target);
    const FactList Closures = Known.all<fact::Callable>(Owner);
    if (Owner.isWithin(Frame) || Owner.hasGlobalRoot() ||
        IsInRunningWork(Pointer) ||
        (!Closures.empty() && llvm::none_of(Closures, NeedsCaptures)) ||
        llvm::any_of(Loans,
                     [&](const Loan &Each) { return Each.Target == Target; }) ||
        llvm::any_of(Pointers, [&](const Fact &Each) {
          return Each.Target == Pointer.Target && standsForCopy(Known, Each);
        }))
      continue;
    Loans.push_back({Target, Owner, !Closures.empty(),
                     llvm::any_of(Closures, [&](const Fact &Each) {
                       return W.Functions
                           .function(Each.as<fact::Callable>()->Body)
                           .IsCoroutine;
                     })});
  }
  return W.keep(Loans);
}

std::optional<unsigned> groupOf(const CallSite &Site) {
  if (!Site.Entry->Group && Site.Arguments.front().Role == TypeRole::Group)
    return 0;
  return Site.numberOf(Site.Entry->Group);
}

/// The argument that runs the task of the spawn \p Site, and is no mere handle.
static std::optional<unsigned> hostOf(const CallSite &Site) {
  const std::optional<unsigned> First = argumentNumber(
      {}, bool(Site.Arguments.front().At), Site.Arguments.size());
  if (!First || !Site.Entry->Work || First == Site.numberOf(Site.Entry->Work) ||
      Site.Arguments[*First].How != Passing::MutableReference ||
      Site.Arguments[*First].Executor == TypeRole::AnyExecutor)
    return std::nullopt;
  return First;
}

// To await work on an executor of unknown kind has no other point.
bool movesToPool(const CallSite &Site, bool IsAwaited) {
  llvm::ArrayRef<Argument> Candidates = Site.Arguments;
  if (Site.Entry && Site.Entry->Executor) {
    const std::optional<unsigned> Only = Site.numberOf(Site.Entry->Executor);
    Candidates = Candidates.slice(Only.value_or(0), Only ? 1 : 0);
  }
  return llvm::any_of(Candidates, [&](const Argument &Each) {
    return Each.Executor == TypeRole::Pool ||
           (Each.Executor == TypeRole::AnyExecutor && IsAwaited &&
            Site.role() != FunctionRole::Operation);
  });
}

static void fillFrame(FlowWriter &W, Place Frame, llvm::ArrayRef<Slot> Slots) {
  for (const auto &[Number, Each] : llvm::enumerate(Slots))
    if (Each.Value)
      move(W, Frame.index(Number), Each.Value);
    else if (Each.Pointee)
      pointTo(W, Frame.index(Number), Each.Pointee);
}

static void fillFrame(FlowWriter &W, Place Frame, const CallSite &Site) {
  llvm::SmallVector<Slot> Slots;
  for (const Argument &Formal : Site.Arguments) {
    const Place At = W.known().resolve(Formal.At);
    Slots.push_back(Formal.How == Passing::Value ? Slot{At, {}} : Slot{{}, At});
  }
  fillFrame(W, Frame, Slots);
}

/// Writes the path of a task that runs \p Parts, and owns what \p Frame holds.
static action::Start start(FlowWriter &W, const CallSite &Site, Place Frame,
                           llvm::ArrayRef<Operand> Parts) {
  Memory &Known = W.known();
  Places Pointees = Known.pointeesOf(Frame);
  // The task keeps alive what it shares on the heap, and may be the last to.
  const auto Shared = llvm::filter_to_vector(Pointees, [&](Place Part) {
    return Part.hasRoot(PathStep::Local) && !Part.isWithin(Frame) &&
           Part.step() == PathStep::Deref && Known.storageOf(Part) == Part;
  });
  const Places Reached = Known.reachOf(Frame);
  for (const Fact &Each : Known.facts())
    if (Each.is<fact::Token>() && Each.Target &&
        llvm::any_of(Reached,
                     [&](Place Part) { return Each.At.isWithin(Part); }))
      Pointees.push_back(Each.Target);
  action::Start Started{
      .Site = &Site, .Loans = loansOf(W, Frame), .Reach = W.keep(Pointees)};
  Started.IsInline = !Site.Entry || Site.Entry->IsInline ||
                     (Site.Entry->Dispatches && W.Graph.IsCoroutine);
  Started.Body = W.aside({}, [&] {
    // A copy of a shared pointer counts in its use count.
    for (const Fact &Each : Known.facts())
      if (const auto *Pointer = Each.as<fact::Pointer>();
          Pointer && !Pointer->IsReference && Each.At.isWithin(Frame) &&
          Each.Target.step() == PathStep::Deref)
        W.emit(action::Step{Each.Target.parent(), 1});
    if (Site.Entry && movesToPool(Site, /*IsAwaited=*/false))
      W.emit(action::Hop());
    for (const Operand &Part : Parts) {
      // Work that is out of sight may use all that it is given.
      if (!Known.has<fact::Task, fact::Callable>(Part.Holder))
        touch(W, Frame);
      const Path Before = W.Now;
      run(W, Part, {W.newScratch()});
      if (!W.Now.isLive())
        W.Now = Before;
    }
    end(W, {Frame});
    for (const Place Part : Shared)
      end(W, {Part});
  });

  W.Out.Outside.Lends |= !Started.Loans.empty();
  exposePointees(W, Frame);
  for (const Place Part : Shared) {
    W.emit(action::Escape{Part});
    Known.eraseWithin<fact::Destructor, fact::Permit>(Part);
  }
  W.emit(action::Escape{Frame, /*IsGiven=*/true});
  Known.eraseWithin<fact::Destructor, fact::Permit>(Frame);
  return Started;
}

/// Whether the statement has moved from \p Owner, as into a callback. A string
/// or a vector then takes its storage along.
static bool wasMovedFrom(const FlowWriter &W, Place Owner) {
  for (const Node &Each : llvm::reverse(W.Out.Nodes)) {
    if (Each.Event >= W.Graph.Events.size() ||
        !W.Graph.areInOneStatement(Each.Event, W.Event))
      return false;
    if (const auto *Moved = std::get_if<action::Move>(&Each.What);
        Moved && Owner.isWithin(Moved->Source))
      return true;
  }
  return false;
}

void startOperation(FlowWriter &W, const CallSite &Site,
                    llvm::ArrayRef<Passed> Given) {
  const Memory &Known = W.known();
  llvm::SmallVector<Loan> Loans;
  const auto Lend = [&](Place Object) {
    const Place Owner = Known.storageOf(Object);
    if (Owner && !Owner.hasGlobalRoot() && !wasMovedFrom(W, Owner))
      Loans.push_back({Object, Owner});
  };
  Places Reach;
  for (const auto &[Number, Each] : llvm::enumerate(Given)) {
    llvm::append_range(Reach, Each.Reach);
    if (Site.isBufferSequence(*Each.Formal))
      llvm::for_each(Known.pointeesOf(Each.Value), Lend);
    else if ((Each.Formal->Role == TypeRole::View && !Site.Entry->Copies) ||
             (Each.Formal->How == Passing::MutableReference &&
              (Number == Site.numberOf(Site.Entry->Buffer) ||
               Number == Site.numberOf(Site.Entry->Borrows))))
      Lend(Each.Object);
  }
  if (Loans.empty() && Site.Entry->Flow != Direction::Write)
    return;
  const Span Body = W.aside({}, [&] {
    W.emit(action::Suspend());
    for (const Loan &Each : Loans)
      W.emit(action::Use{Each.Target});
  });
  W.emit(action::Start{.Site = &Site,
                       .Host = subjectOf(Site, Given),
                       .Body = Body,
                       .Loans = W.keep(Loans),
                       .Reach = W.keep(Reach),
                       .IsOperation = true});
}

bool isAwaitedAtOnce(const FlowWriter &W, Place Holder) {
  const auto *Next = W.Event + 1 < W.Graph.Events.size()
                         ? W.Graph.Events[W.Event + 1].as<event::Await>()
                         : nullptr;
  return Next && Next->Operand == Holder;
}

void makeTask(FlowWriter &W, const CallSite &Site, Place Dest, FunctionId Body,
              bool IsWork, llvm::ArrayRef<Slot> Slots) {
  // The result of a call that a library makes has no place of its own.
  const Place Holder = Dest ? Dest : W.newScratch();
  const std::optional<TaskTraits> Traits =
      Body == NoFunction ? Site.Task : W.Functions.function(Body).Task;
  const bool IsEager = (Traits && Traits->Start == TaskStart::Eager) ||
                       (Site.Entry && Site.Entry->Start == TaskStart::Eager);
  fact::Task Task{.Origin = W.here(),
                  .Body = Body,
                  .IsWork = IsWork,
                  .IsStoppable = Site.hasArgument(TypeRole::StopToken),
                  .Detaches = Traits && Traits->Drop == TaskDrop::Detaches};
  const Place Frame = Task.frameIn(Holder);
  Body == NoFunction ? fillFrame(W, Frame, Site) : fillFrame(W, Frame, Slots);
  W.known().add({Holder, Task});

  const Operand Whole{Holder, W.here()};
  const auto Run = [&] { run(W, Whole, {W.newScratch()}); };
  const bool IsAwaited = isAwaitedAtOnce(W, Holder);
  if (IsWork && IsEager) {
    // The await that follows runs it, and the task never gets away.
    if (!IsAwaited) {
      action::Start Started = start(W, Site, Frame, Whole);
      Started.Handle = Holder;
      Started.Detaches = Task.Detaches;
      Started.IsStoppable = Task.IsStoppable;
      W.emit(Started);
      W.Out.Work.emplace_back(WorkUse::Spawned, Task);
    }
    W.known().erase([&](const Fact &Each) {
      return Each.At == Holder && Each.is<fact::Task>();
    });
    Task.Runs = true;
    W.known().add({Holder, Task});
  } else if (!IsAwaited) {
    // An eager race abandons its losers whether or not it is awaited, and work
    // that is bound to a pool runs there wherever it is started.
    if (Site.role() == FunctionRole::Adapter
            ? movesToPool(Site, /*IsAwaited=*/false)
            : Site.Entry && IsEager &&
                  Site.Entry->Losers == LoserFate::Detached)
      W.aside({}, Run);
    action::Make Made{Holder, loansOf(W, Frame)};
    if (!Made.Loans.empty())
      Made.Preview = W.aside({/*IsPreview=*/true}, Run);
    W.emit(Made);
  }
  if (!Dest)
    end(W, {Holder});
}

/// Makes the task that the callable \p Work gives for the arguments after it.
static Operand bindCallable(FlowWriter &W, const CallSite &Site, Place Frame,
                            const Operand &Work) {
  const FactList Closures = W.known().all<fact::Callable>(Work.Holder);
  const std::optional<unsigned> First = Site.numberOf(Site.Entry->Work);
  if (Closures.empty() || !First)
    return Work;
  const fact::Task Task{.Origin = W.here(),
                        .Body = Closures.front().as<fact::Callable>()->Body,
                        .IsWork = true};
  Arguments Given = argumentsOf(W, Site, Frame);
  Given.erase(Given.begin(), Given.begin() + *First);
  // A reference parameter gets what a wrapper such as `std::ref` refers to.
  const Function &Callee = W.Functions.function(Task.Body);
  for (const auto &[Each, Param] :
       llvm::drop_begin(llvm::zip(Given, Callee.Params)))
    if (Param.IsReference)
      Each.Value = Each.Object;
  const Place Holder = Frame.index(Site.Arguments.size());
  fillFrame(W, Task.frameIn(Holder), slotsFor(W, Callee, Given));
  W.known().add({Holder, Task});
  return {Holder, Work.Site};
}

void spawn(FlowWriter &W, const CallSite &Site, Place Dest) {
  Memory &Known = W.known();
  const FunctionEntry &Entry = *Site.Entry;
  const std::optional<unsigned> Group = groupOf(Site);
  const bool HasHandle = Dest && Site.Task &&
                         !(Group && Site.Task->Start == TaskStart::Lazy &&
                           Entry.Start == TaskStart::Lazy);
  const Place Holder = HasHandle ? Dest : W.newScratch();
  fact::Task Task{.Origin = W.here(),
                  .IsWork = true,
                  .Detaches =
                      HasHandle && Site.Task->Drop == TaskDrop::Detaches};
  const Place Frame = Task.frameIn(Holder);
  fillFrame(W, Frame, Site);
  Known.add({Holder, Task});

  const Arguments Given = argumentsOf(W, Site, Frame);
  Operands Parts = operandsOf(W, Task.Origin, Given);
  if (Entry.Lends && Parts.size() == 1)
    Parts.front() = bindCallable(W, Site, Frame, Parts.front());
  for (const Operand &Part : Parts)
    for (const Fact &Inner : Known.all<fact::Task>(Part.Holder)) {
      W.Out.Work.emplace_back(WorkUse::Spawned, *Inner.as<fact::Task>());
      Task.IsStoppable |= Inner.as<fact::Task>()->IsStoppable;
    }
  if (const auto Number = Site.numberOf(Entry.Handler);
      Number && Known.has<fact::Callable>(Given[*Number].Object))
    Parts.push_back({Given[*Number].Object, Task.Origin});

  action::Start Started = start(W, Site, Frame, Parts);
  Started.Handle = HasHandle ? Dest : Place();
  Started.Detaches = Task.Detaches;
  Started.IsStoppable = Task.IsStoppable;
  if (Group) {
    Started.Group = Given[*Group].Object;
    Started.IsRetained = !HasHandle && Site.Arguments[*Group].Retains;
    W.emit(action::Step{Started.Group, 1});
  }
  if (const std::optional<unsigned> Host = hostOf(Site)) {
    Started.Host = Given[*Host].Object;
    Started.HasOwnThread =
        *Host == 0 || Site.Arguments[*Host].Executor == TypeRole::Pool;
  }
  if (!HasHandle) {
    discard(W, Holder);
    return W.emit(Started);
  }
  W.emit(Started);
  // The handle borrows what the work does, but not its executor or its group.
  Known.erase([&](const Fact &Each) {
    return Each.At.isWithin(Holder) &&
           (!Each.is<fact::Pointer>() ||
            llvm::none_of(Parts, [&](const Operand &Part) {
              return Each.At.isWithin(Part.Holder);
            }));
  });
  Task.Runs = true;
  Known.add({Holder, Task});
}

} // namespace awaitlint
