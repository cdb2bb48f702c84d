//===--- Aftermath.cpp - What abandoned work goes on to do ----------------===//

#include "checks/rules/timeout/Aftermath.h"

namespace awaitlint {

using namespace action;

Retries::Retries(Core &Facts)
    : Property(
          Facts,
          {.Births = kindsOf<Lose>(), .Changes = {}, .FollowsVerdict = true}) {}

void Retries::begin(Point, Output &Out) { Out.add({Facts.nowhere()}); }

void Retries::transfer(Point At, Abandoned Now, Output &Out) {
  if (At.is<Repeat>() && Out.birth() &&
      At.function().Loops[At.as<Repeat>()->Loop].Whole.contains(
          Out.birth()->top().node().Event))
    return Out.report(Now);
  Out.add(Now);
}

const Loop *Retries::loopAfter(const CallPath &Lost) {
  for (CallPath Step = Lost; Step; Step = Step.inner())
    for (const Hazard &Each : hazardsOf(*Step.top().In))
      // An eager race is in the flow both where it is made and where it is
      // awaited.
      if (Each.Birth.trail() == Step.trail()) {
        const Point Latch = Each.Where.leaf();
        return &Latch.function().Loops[Latch.as<Repeat>()->Loop];
      }
  return nullptr;
}

static void selectOwnShare(Point At, Occurrences::List &Found) {
  if (At.event().as<event::Address>())
    Found.push_back({CallPath(At), At.as<Share>()->Object});
}

Loans::Loans(Core &Facts)
    : Shares(Facts, kindsOf<Share>(), selectOwnShare, {.EntersTasks = true}) {}

Loans::Split Loans::of(Point Lost) {
  const Contestant &Loser = *Lost.as<Lose>()->Loser;
  Occurrences::List Taken = Shares.within(*Lost.In, Loser.Body);
  if (Loser.Made && Loser.Made->Origin.startsIn(Lost.function()))
    for (const Point At : Lost.In->points({1, Lost.Id}))
      if (Lost.function().areInOneStatement(At.node().Event,
                                            Loser.Made->Origin.index()))
        llvm::append_range(Taken, Shares.at(At));

  Split Result;
  for (const Loan &Each : Loser.Loans)
    if (llvm::any_of(Taken, [&](const Occurrence &Share) {
          return Each.Target.isWithin(Share.Object);
        }))
      Result.HoldsItself = true;
    else
      Result.Borrowed.push_back(Each.Target);
  return Result;
}

} // namespace awaitlint
