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

} // namespace awaitlint
