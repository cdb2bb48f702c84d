//===--- Futurelock.cpp - A wait behind a parked operand ------------------===//

#include "checks/core/Occurrences.h"
#include "checks/core/Origins.h"
#include "checks/core/Property.h"
#include "checks/rules/Rules.h"

namespace awaitlint {

using namespace action;

namespace {

/// The operand in Holder stands still, while it has Lock or is first in line.
struct Parked {
  Place Lock;
  Place Holder;
  auto operator<=>(const Parked &) const = default;
};

class ParkedOperands final : public Property<Parked> {
public:
  explicit ParkedOperands(Core &Facts)
      : Property(
            Facts,
            {.Births = kindsOf<Lose>(),
             .Changes = kindsOf<Operation, Poll, Move, End, Escape, Forget>(),
             .FollowsVerdict = true}),
        Operations(awaitedOperations(Facts)) {}

  /// The steps of the loser at \p At that take an async lock or a permit.
  Occurrences::List lockSteps(Point At) {
    Occurrences::List Steps =
        Operations.within(*At.In, At.as<Lose>()->Loser->Body);
    llvm::erase_if(Steps, [](const Occurrence &Each) {
      return Each.IsInCallback || !entryOf(Each).takesLock();
    });
    return Steps;
  }

private:
  void begin(Point At, Output &Out) override {
    const Lose &Lost = *At.as<Lose>();
    const Contestant &Loser = *Lost.Loser;
    if (Lost.Fate == LoserFate::Kept && Loser.IsLent && Loser.Made &&
        !Loser.Made->Runs && !Loser.isEager())
      for (const Occurrence &Step : lockSteps(At))
        Out.add({Step.Object, Loser.Holder});
  }

  void transfer(Point At, Parked Now, Output &Out) override {
    if (const auto *Step = At.as<Operation>(); Step && Step->Waits &&
                                               Step->Entry->takesLock() &&
                                               Step->Object == Now.Lock)
      return Out.report(Now);
    if (const auto *Polled = At.as<Poll>();
        Polled && Now.Holder.isWithin(Polled->Holder))
      return;
    if (hides(At.action(), Now.Holder))
      return;
    if (const Place Holder = followValue(Now.Holder, At.action()))
      Out.add({followObject(Now.Lock, At.action()), Holder});
  }

  Occurrences Operations;
};

} // namespace

Findings checkFuturelock(Core &Facts) {
  ParkedOperands Operands(Facts);
  Origins Locks(Facts);
  Findings Found;
  for (const ParkedOperands::Hazard &Each : Operands.hazards()) {
    // A semaphore that is made with several permits has one to spare.
    if (Locks.of(Each.Where, Each.Reported.Lock).Count > 1U)
      continue;
    const Trail At = Each.Where.trail().asWritten();
    Finding &Result =
        Found.emplace_back(At, "this task waits for " +
                                   quoted(Each.spell(&Parked::Lock), "a lock") +
                                   " behind an operand of its own, which can't "
                                   "go on until this wait ends");
    if (At.next())
      Result.note(At, "it waits here");
    const Point Lost = Each.Birth.leaf();
    Result.note(Each.Birth.lift(Lost.as<Lose>()->Loser->Site),
                "the operand is lent here, and stands still when it loses");
    const Occurrences::List Steps = Operands.lockSteps(Lost);
    const auto Step = llvm::find_if(Steps, [&](const Occurrence &One) {
      return One.Object == Each.Born.Lock;
    });
    Result.note(Each.Birth.lift(Step->Path.trail()),
                "it holds the lock, or its place in the queue, from here");
    Result.advise({}, "spawn the operand and race its handle, or finish or "
                      "drop it before this wait");
  }
  return Found;
}

} // namespace awaitlint
