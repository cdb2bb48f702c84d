//===--- Batches.cpp - Work that a loop joins in batches ------------------===//

#include "checks/rules/borrow/Batches.h"

namespace awaitlint {

static Places subjectsOf(Sources &Values, Point Test) {
  Condition On = Values.conditionOf(Test);
  On.Gauges.append(On.Consulted);
  return On.Gauges;
}

bool joinsLastBatch(Core &Facts, Sources &Values, Point Branch, Place Batch) {
  const std::optional<Point> Test = Sources::testOf(Branch);
  const unsigned Event = Branch.node().Event;
  const Loop *Around = Branch.function().loopAround(Event, Event);
  if (!Test || !Around || Around->Condition.contains(Event))
    return false;
  const llvm::BitVector Decided =
      Facts.controlOf(*Branch.In).decidedBy(Branch.Id);
  if (llvm::none_of(Decided.set_bits(), [&](NodeId Id) {
        const Point At{Branch.In, Id};
        return At.is<action::Reap, action::Move>() &&
               Around->Whole.contains(At.node().Event) &&
               mentions(At.action(), Batch);
      }))
    return false;
  const Places Tested = subjectsOf(Values, *Test);
  return llvm::any_of(Branch.In->points(), [&](Point At) {
    return At.is<action::Test, action::Measure>() &&
           Around->Condition.contains(At.node().Event) &&
           llvm::any_of(subjectsOf(Values, At), [&](Place Each) {
             return llvm::is_contained(Tested, Each);
           });
  });
}

bool waitsIfPending(Core &Facts, Signals &Joins, Point Branch,
                    const CallPath &Birth) {
  const std::optional<Point> Test = Sources::testOf(Branch);
  if (!Test || !Birth.leaf().is<action::Start>())
    return false;
  const Loop *Around = Branch.loop();
  const bool Counts = Around &&
                      Around->Condition.contains(Branch.node().Event) &&
                      !Around->Whole.contains(Birth.top().node().Event);
  if (!Counts && !Joins.isSharedWith(Birth, Test->as<action::Test>()->Left))
    return false;
  const llvm::BitVector Decided =
      Facts.controlOf(*Branch.In).decidedBy(Branch.Id);
  return llvm::any_of(Decided.set_bits(), [&](NodeId Id) {
    const Point At{Branch.In, Id};
    return At.node().TaskDepth == Branch.node().TaskDepth &&
           At.is<action::Operation, action::Wait, action::Apply,
                 action::Invoke>() &&
           Joins.mayJoin(At, Birth, Facts.nowhere());
  });
}

} // namespace awaitlint
