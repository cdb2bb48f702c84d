//===--- Spawns.cpp - Work that is started in the background --------------===//

#include "checks/flow/dataflow/Interpreter.h"

namespace awaitlint {

/// Notes that \p To now holds the tasks that \p From did.
static void moveBorrows(State &S, Place From, Place To, unsigned Flags) {
  for (Fact Borrow : S.extract([&](const Fact &Each) {
         return Each.is(FactKind::Borrowed) && Each.Target.isWithin(From);
       })) {
    Borrow.Target = To;
    Borrow.Flags = Flags;
    S.add(Borrow);
  }
}

/// The argument that runs the task of the spawn \p Site, and is no mere handle.
static std::optional<unsigned> hostOf(const Call &Site) {
  const std::optional<unsigned> First = argumentNumber(
      {}, bool(Site.Arguments.front().At), Site.Arguments.size());
  if (!First || !Site.Entry->Work || First == Site.numberOf(Site.Entry->Work) ||
      Site.Arguments[*First].How != Passing::MutableReference ||
      Site.Arguments[*First].Executor == TypeRole::AnyExecutor)
    return std::nullopt;
  return First;
}

/// The argument that the spawn \p Site puts its task in.
std::optional<unsigned> Interpreter::groupOf(const Call &Site) {
  if (!Site.Entry->Group && Site.Arguments.front().Role == TypeRole::Group)
    return 0;
  return Site.numberOf(Site.Entry->Group);
}

/// Makes the task that \p Callable gives for the arguments that follow it.
Work Interpreter::bindCallable(State &S, const Call &Site, Place Frame,
                               Work Callable) {
  const std::optional<Fact> Closure = S.find(FactKind::Closure, Callable.At);
  const std::optional<unsigned> First = Site.numberOf(Site.Entry->Work);
  const Place At = Frame.index(Site.Arguments.size());
  if (!Closure || !First)
    return Callable;
  const Function &Body = Engine.functions().function(Closure->Value);
  S.add({FactKind::Refers, At.index(0), Callable.At, 1});
  for (unsigned Number = 1; Number < Body.ParamIsReference.size() &&
                            *First + Number < Site.Arguments.size();
       ++Number) {
    const Argument &Passed = Site.Arguments[*First + Number];
    const Place Slot = Frame.index(*First + Number);
    if (Body.ParamIsReference[Number])
      S.add({FactKind::Refers, At.index(Number),
             objectOf(S, Site, Frame, *First + Number), 1});
    else if (Passed.How == Passing::Value)
      S.move(Slot, At.index(Number));
    else
      copy(S, At.index(Number), S.resolve(Slot.deref()), Shape::Object);
  }
  S.add({FactKind::Task, At, {}, Closure->Value, Fact::IsWork, here()});
  return {At, Callable.Site};
}

void Interpreter::spawn(State &S, const Call &Site, Place Frame, Place Dest) {
  Fact Task{.Kind = FactKind::Task, .At = Frame, .Origin = here()};
  llvm::SmallVector<Work> Parts = operandsOf(S, Task);
  if (Site.Entry->Lends && Parts.size() == 1)
    Parts.front() = bindCallable(S, Site, Frame, Parts.front());
  Task.Flags = Fact::IsWork | Fact::Runs;
  for (const Work &Part : Parts) {
    const std::optional<Fact> Inner = S.find(FactKind::Task, Part.At);
    count(WorkUse::Spawned, Inner);
    Task.Flags |= Inner ? Inner->Flags & Fact::Stoppable : 0;
  }
  if (const auto Number = Site.numberOf(Site.Entry->Handler)) {
    const Place Handler = objectOf(S, Site, Frame, *Number);
    if (S.find(FactKind::Closure, Handler))
      Parts.push_back({Handler, here()});
  }

  const std::optional<unsigned> Group = groupOf(Site);
  const Place Owner = Group ? objectOf(S, Site, Frame, *Group) : Nowhere;
  const std::optional<unsigned> HostNumber = hostOf(Site);
  const Place Host =
      HostNumber ? objectOf(S, Site, Frame, *HostNumber) : Place();
  start(S, Site, Frame, Parts);
  // The handle borrows what the work does, but not its executor or its group.
  S.erase([&](const Fact &Each) {
    return Each.At.isWithin(Frame) &&
           (!Each.is(FactKind::Refers) ||
            llvm::none_of(Parts, [&](const Work &Part) {
              return Each.At.isWithin(Part.At);
            }));
  });

  if (Group)
    record({EffectKind::Step, Owner, 1});
  if (!Site.Task || (Group && Site.Task->Start == TaskStart::Lazy &&
                     Site.Entry->Start == TaskStart::Lazy)) {
    const bool Retains = Group && Site.Arguments[*Group].Retains;
    // Work with no group ends with the event loop or the pool of a variable.
    if (!Group && Host.isInFrame() && !Host.root().name().empty())
      moveBorrows(S, Frame, Host,
                  *HostNumber == 0 ||
                          Site.Arguments[*HostNumber].Executor == TypeRole::Pool
                      ? Fact::Detaches
                      : 0);
    detach(S, Task, Owner ? Owner : Nowhere, Retains ? Fact::Retained : 0);
    return;
  }
  S.move(Frame, Dest);
  Task.At = Dest;
  Task.Target = Group ? Owner : Place();
  if (Site.Task->Drop == TaskDrop::Detaches)
    Task.Flags |= Fact::Detaches;
  moveBorrows(S, Dest, Task.Target ? Task.Target : Dest,
              Task.Flags & Fact::Detaches);
  S.add(Task);
}

/// Runs \p Parts on a copy of the state, to learn what the task does and gives
/// back. From then on the task owns what \p Frame holds.
void Interpreter::start(State &S, const Call &Site, Place Frame,
                        llvm::ArrayRef<Work> Parts) {
  unpark(S, Frame);
  // The task keeps alive what it shares on the heap, and may be the last to.
  llvm::SmallVector<Place> Owned = {Frame};
  for (Place Part : pointeesOf(S, Frame))
    if (Part.hasRoot(PathStep::Local) && !Part.isInFrame() &&
        !Part.isWithin(Frame) && Part.step() == PathStep::Deref)
      Owned.push_back(Part);

  const Outcomes Background = rehearse([&] {
    const Scratch Result(*this);
    // A copy of a shared pointer counts in its use count.
    for (const Fact &Copy : S.factsOf(FactKind::Refers))
      if (Copy.At.isWithin(Frame) && Copy.Value == 0 &&
          Copy.Target.step() == PathStep::Deref)
        record({EffectKind::Step, Copy.Target.parent(), 1});
    // Work that is out of sight may use all that it is given.
    if (llvm::none_of(Parts, [&](const Work &Part) {
          return S.find(FactKind::Task, Part.At) ||
                 S.find(FactKind::Closure, Part.At);
        }))
      for (const Place Part : withPointees(S, Frame))
        record({EffectKind::Touch, Part});
    State Ended = S;
    Ended.erase([](const Fact &Each) {
      return Each.is(FactKind::Parked, FactKind::Resumed, FactKind::Stale,
                     FactKind::Offloaded);
    });
    if (Site.Entry)
      enterExecutor(Ended, Site, /*IsAwaited=*/false);
    for (const Work &Part : Parts)
      if (States After = run(Ended, Part, {Result.At}); !After.empty())
        Ended = std::move(After.front());
    Ended.erase(
        [](const Fact &Each) { return Each.isMark() || Each.isRunningWork(); });
    for (const Place Whole : Owned)
      for (const Fact &Each : Ended.select([&](const Fact &Each) {
             return Each.At.isWithin(Whole) &&
                    Each.is(FactKind::Destructor, FactKind::Permit);
           })) {
        if (Each.is(FactKind::Destructor))
          runDestructor(Ended, Each);
        else
          drop(Ended, Each, Whole);
      }
    return States();
  });
  for (Effect Done : Background.Does) {
    if (Done.Kind == EffectKind::Test || Done.Kind == EffectKind::Holding ||
        Done.Kind == EffectKind::Joining || Done.Kind == EffectKind::Block)
      continue;
    Done.Task = here();
    record(Done);
  }

  if (!Site.Entry && llvm::none_of(Background.Does, [](const Effect &Done) {
        return Done.suspends();
      }))
    S.add({FactKind::Prepared, Frame});
  S.erase(FactKind::Borrowed, Frame);
  for (Fact Borrow :
       borrowsOf(S, Frame, Background.Touches,
                 !Site.Entry || Site.Entry->IsInline ||
                     (Site.Entry->Dispatches && Graph.IsCoroutine))) {
    const std::optional<Fact> Task = S.find(FactKind::Task, Frame);
    Borrow.Flags = Task ? Task->Flags & Fact::Detaches : 0;
    Borrow.Origin = here();
    S.add(Borrow);
  }
  share(S, Frame);
  for (const Place Whole : Owned)
    S.erase([&](const Fact &Each) {
      return Each.At.isWithin(Whole) &&
             (Each.is(FactKind::Destructor, FactKind::Permit, FactKind::Holds,
                      FactKind::Orphan, FactKind::Consumed) ||
              Each.isRunningWork());
    });
}

/// Notes that \p Task runs on with no handle of its own, in \p Group.
void Interpreter::detach(State &S, const Fact &Task, Place Group,
                         unsigned Flags) {
  if (!Task.Origin.last().call()->Entry)
    count(WorkUse::Spawned, Task);
  moveBorrows(S, Task.At, Group, Task.Flags & Fact::Detaches);
  S.add({.Kind = FactKind::Spawned,
         .At = Group,
         .Flags = Flags | (Group == Nowhere ? 0 : Task.Flags & Fact::Detaches),
         .Origin = Task.Origin});
}

void Interpreter::reap(Place Group, bool Waits, Unit Takes) {
  record({EffectKind::Reap, Group, int64_t(Takes), Waits ? Effect::Waits : 0U});
}

} // namespace awaitlint
