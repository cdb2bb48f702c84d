//===--- InFlight.cpp - Tasks that outlive their round --------------------===//

#include "checks/rules/spawn/InFlight.h"

namespace awaitlint {

using namespace action;

InFlight::InFlight(Core &Facts)
    : Property(Facts,
               {.Births = kindsOf<Start>(),
                .Changes = kindsOf<Poll, Finish, Reap, Apply, Move, Store, End,
                                   Escape, Forget, External>()}),
      Joins(Facts) {}

void InFlight::begin(Point At, Output &Out) {
  const Start &Started = *At.as<Start>();
  // An eager task that never suspends has ended by the time that it returns.
  if (!Started.Site->Entry && !At.In->suspendsIn(Started.Body))
    return;
  // Of the operations with a callback, only a coroutine's writes that wait for
  // room pile up. Others end at once, or start the next one from there.
  if (const FunctionEntry *Entry = Started.Site->Entry;
      Started.IsOperation &&
      (!At.function().IsCoroutine || Entry->Flow != Direction::Write ||
       (Entry->Grade < CancelGrade::Partial && Entry->Takes == Unit::None)))
    return;
  if (Started.Handle)
    Out.add(
        {Started.Handle, Started.Group, /*IsLoose=*/false, Started.Detaches});
  else
    Out.add({Started.Group ? Started.Group : Facts.nowhere(),
             {},
             /*IsLoose=*/true});
}

/// Whether \p At decides if a loop goes on that awaits the tasks in \p Group.
static bool drains(Point At, Place Group) {
  const auto *Measured = At.as<Measure>();
  const auto *Picked = At.as<Pick>();
  const auto *Call = At.as<External>();
  if (!(Measured && Measured->Container == Group) &&
      !(Picked && Picked->Container == Group) &&
      !(Call && Call->Arguments.front().Object == Group))
    return false;
  const auto Loop =
      llvm::find_if(At.function().Loops, [&](const awaitlint::Loop &Each) {
        return Each.Condition.contains(At.node().Event);
      });
  return Loop != At.function().Loops.end() &&
         llvm::any_of(At.In->points(), [&](Point Each) {
           const auto *Reaped = Each.as<Reap>();
           return Reaped && Reaped->Waits && Reaped->Group == Group &&
                  Loop->Whole.contains(Each.node().Event);
         });
}

/// Whether \p At awaits a call that is given the container of the handles,
/// and so is there to join them. What becomes of a group, the model says.
static bool joinsHandles(Point At, const Running &Now, const CallPath &Birth) {
  const auto *Awaited = At.as<Await>();
  return Awaited && !Birth.leaf().as<Start>()->Group &&
         Now.Holder.isInFrame() &&
         llvm::is_contained(Awaited->Given, Now.Holder);
}

/// Whether \p At waits for the task, stops it or takes it out of sight.
static bool settles(Point At, const Running &Now) {
  if (const auto *Polled = At.as<Poll>())
    return Now.Holder.isWithin(Polled->Holder);
  if (const auto *Ended = At.as<Finish>())
    return Now.Holder.isWithin(Ended->Holder);
  if (const auto *Reaped = At.as<Reap>())
    return Reaped->Waits && !Reaped->TakesOne &&
           (!Reaped->Group || Reaped->Group == Now.Holder);
  if (const auto *Done = At.as<Apply>())
    return Done->Subject == Now.Holder &&
           (At.applies(FunctionRole::Abort) || Done->Site->Entry->Blocks);
  if (const auto *Given = At.as<Escape>())
    return Now.Holder.isWithin(Given->Object);
  return Now.IsLoose && drains(At, Now.Holder);
}

/// Whether \p At waits on something that was made for this one task:
///
///   latch done(1);
///   spawn(work(), [&] { done.count_down(); });
///   done.wait();
bool InFlight::awaitsSignal(Point At, const CallPath &Birth) {
  const unsigned Event = Birth.top().node().Event;
  return At.is<Wait, Apply, Invoke, Operation>() && At != Birth.top() &&
         Joins.mayJoin(At, Birth, {}, [&](Place Object) {
           const Loop *Around =
               At.function().loopAround(Event, At.node().Event);
           return Object.hasRoot(PathStep::Local) &&
                  (!Around || Object.root().number() >= Around->FirstLocal);
         });
}

void InFlight::transfer(Point At, Running Now, Output &Out) {
  if (const CallPath *Birth = Out.birth()) {
    // In the next round, the loop's own objects are new ones.
    const bool IsNextRound =
        Now.Loop &&
        At.function().Loops[*Now.Loop].Whole.contains(At.node().Event);
    if ((Now.IsLoose && !IsNextRound && awaitsSignal(At, *Birth)) ||
        (Now.IsLoose && joinsHandles(At, Now, *Birth)) ||
        Joins.stops(At, *Birth))
      return;
    const auto *Call = At.as<Invoke>();
    if (Now.IsLoose && At == Birth->top() && Now.Loop)
      return Out.report(Now);
    if (Now.IsLoose && Call && At != Birth->top() &&
        Call->When != Occasion::Callback &&
        Facts.areRecursive(Call->Callee->Graph, At.function()))
      Out.report({Now.Holder, Now.Group, Now.IsLoose, Now.Detaches});
    if (const auto *Round = At.as<Repeat>();
        Round && At.function().Loops[Round->Loop].Whole.contains(
                     Birth->top().node().Event))
      Now.Loop = std::max(Now.Loop.value_or(0), Round->Loop);
    if (At.is<Exit>())
      Now.Loop.reset();
  }
  if (settles(At, Now))
    return;
  if (!Now.IsLoose)
    Out.doubt(At.asksAbout(Now.Holder));

  Place Holder = followValue(Now.Holder, At.action());
  Now.Group = followObject(Now.Group, At.action());
  const Apply *Done = At.applies(FunctionRole::Detach);
  const auto *Ended = At.as<End>();
  if (const auto *Stored = At.as<Store>(); Stored && Holder != Now.Holder) {
    Holder = Stored->Container;
    Now.IsLoose = true;
  } else if ((Done && Done->Subject == Now.Holder) ||
             (!Holder && Ended && Now.Detaches && Ended->owns(Now.Holder))) {
    Holder = Now.Group ? std::exchange(Now.Group, {}) : Facts.nowhere();
    Now.IsLoose = true;
    Now.Detaches = false;
  }
  Now.Holder = Holder;
  Out.add(Now);
}

} // namespace awaitlint
