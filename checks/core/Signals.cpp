//===--- Signals.cpp - Waits that a task can end --------------------------===//

#include "checks/core/Signals.h"

namespace awaitlint {

using namespace action;

/// Whether \p At reads a value to decide if a loop goes on.
static bool polls(Point At) {
  const unsigned Event = At.node().Event;
  return llvm::any_of(At.function().Loops, [&](const Loop &Each) {
    return Each.Condition.contains(Event) ||
           (Each.Leaves && Each.Whole.contains(Event) && At.is<Test>());
  });
}

/// Finds what each wait is on. One with no object runs all the work that there
/// is.
static void selectWait(Point At, Occurrences::List &Found) {
  const auto Add = [&](Place Object) {
    if (Object)
      Found.push_back({CallPath(At), Object, {}, At.action().index()});
  };
  if (const auto *Waited = At.as<Wait>()) {
    llvm::for_each(Waited->Signals, Add);
  } else if (const auto *Polled = At.as<Poll>()) {
    // A future that came in a pair is ended through the other half.
    if (const Place Holder = Polled->Holder;
        Holder && Holder.step() == PathStep::Index &&
        Holder.parent().step() != PathStep::Frame)
      Add(Holder);
  } else if (const auto *Step = At.as<Operation>()) {
    if (Step->Waits && (Step->Entry->Grade == CancelGrade::Stateless ||
                        Step->Entry->Takes != Unit::None))
      Add(Step->Object);
  } else if (const auto *Reaped = At.as<Reap>()) {
    if (Reaped->Waits)
      Found.push_back({CallPath(At), Reaped->Group, {}, At.action().index()});
  } else if (const auto *Done = At.as<Apply>()) {
    if (Done->Site->Entry->Expires)
      return;
    if ((Done->Site->Entry->Blocks &&
         Done->Site->role() == FunctionRole::Adapter) ||
        At.applies(FunctionRole::Resume))
      Found.push_back({CallPath(At)});
    else if (Done->Site->Entry->Blocks)
      llvm::for_each(Done->Reach, Add);
  } else if (polls(At)) {
    forEachOperand(At.action(), Add);
  } else if (const auto *Call = At.as<External>();
             Call && Call->IsHidden && !At.function().IsCoroutine) {
    // Outside a coroutine, a member that is out of sight is free to wait.
    if (Call->Arguments.front().mayChange())
      Add(Call->Arguments.front().Object);
  }
}

Signals::Signals(Core &Facts)
    : Waits(Facts,
            kindsOf<Wait, Poll, Operation, Reap, Apply, Test, Measure, Copy,
                    Derive, External>(),
            selectWait),
      Anything(ActionKinds().set()) {}

/// The two ends of a channel are often the parts of one pair.
static bool areRelated(Place Left, Place Right) {
  return Left.overlaps(Right) ||
         (Left && Right && Left.step() == PathStep::Index &&
          Right.step() == PathStep::Index && Left.parent() == Right.parent());
}

bool Signals::isSharedWith(const CallPath &Birth, Place Object) {
  const Point Leaf = Birth.leaf();
  const Start &Started = *Leaf.as<Start>();
  if (Object.hasGlobalRoot())
    return llvm::any_of(Leaf.In->points(Started.Body), [&](Point At) {
      const auto *Call = At.as<Invoke>();
      return Call ? bool(Anything.nameIn(*Call, Object))
                  : mentions(At.action(), Object);
    });
  const auto IsObject = [&](Place InLeaf) {
    return areRelated(Birth.lift(InLeaf), Object);
  };
  if (llvm::any_of(Started.Reach, IsObject) ||
      llvm::any_of(Started.Loans,
                   [&](const Loan &Each) { return IsObject(Each.Owner); }))
    return true;
  // A promise or a sender goes into the task by value, in the same statement.
  for (Point At{Leaf.In, Started.Body.Begin}; At.Id != 0; --At.Id) {
    const auto *Moved = At.as<Move>();
    const auto *Copied = At.as<Copy>();
    if (At.node().TaskDepth != Leaf.node().TaskDepth)
      continue;
    if (At.event().as<event::EndScope>())
      break;
    if ((Moved && IsObject(Moved->Source)) ||
        (Copied && Copied->Type == Shape::Object && IsObject(Copied->Source)))
      return true;
  }
  return false;
}

bool Signals::stops(Point At, const CallPath &Birth) {
  const Apply *Done = At.applies(FunctionRole::Abort);
  const auto *Started = Birth.leaf().as<Start>();
  return Done && Done->Subject && Started &&
         llvm::any_of(Started->Reach, [&](Place Each) {
           return Birth.lift(Each) == Done->Subject;
         });
}

bool Signals::mayJoin(Point At, const CallPath &Birth, Place Holder,
                      llvm::function_ref<bool(Place)> Counts) {
  // An operand that has lost stands for a wait that may have been long enough.
  const auto *Lost = At.as<Lose>();
  return llvm::any_of(
      Lost ? Waits.within(*At.In, Lost->Loser->Body) : Waits.at(At),
      [&](const Occurrence &Each) {
        // Only a plain function runs an event loop.
        if ((Counts && !Counts(Each.Object)) ||
            (At.function().IsCoroutine &&
             Each.Path.leaf().applies(FunctionRole::Resume)))
          return false;
        if (Holder.isWithin(Each.Object))
          return !Each.Path.leaf().is<External>() || Each.Object == Holder;
        return Birth.leaf().is<Start>() &&
               (!Each.Object || isSharedWith(Birth, Each.Object));
      });
}

} // namespace awaitlint
