//===--- CallContext.cpp - Between a caller's objects and a callee's ------===//

#include "checks/flow/dataflow/CallContext.h"

namespace awaitlint {

/// A number that is passed down and down would come to measure every caller's.
static constexpr unsigned MaxGauges = 8;

CallContext::CallContext(PlaceTable &Places, State &Caller, Place Frame)
    : Places(Places), Frame(Frame) {
  llvm::SmallVector<Place> Reached;
  const auto IsPassed = [&](Place At) {
    if (At.isWithin(Frame))
      return At != Frame;
    return At.hasRoot(PathStep::Global) ||
           llvm::is_contained(Reached, At.root());
  };
  size_t Before = 0;
  do {
    Before = Reached.size();
    for (const Fact &Pointer : Caller.factsOf(FactKind::Refers))
      if (IsPassed(Pointer.At) && !Pointer.Target.isWithin(Frame) &&
          !IsPassed(Pointer.Target))
        Reached.push_back(Pointer.Target.root());
  } while (Before != Reached.size());

  unsigned Gauges = 0;
  for (Fact Each :
       Caller.extract([&](const Fact &Each) { return IsPassed(Each.At); })) {
    if (Each.is(FactKind::Measures) && Each.At.isWithin(Frame) &&
        ++Gauges > MaxGauges)
      continue;
    Each.At = toCallee(Each.At);
    Each.Target = toCallee(Each.Target);
    Entry.add(Each);
  }
  for (const auto &[At, Values] : Caller.scalars())
    if (IsPassed(At))
      Entry.setRange(toCallee(At), Values);
  Caller.eraseScalars(IsPassed);
  if (Caller.countMarks() != 0 && !Entry.scalars().empty())
    Entry.add({FactKind::Pinned, Places.root(PathStep::Nowhere)});
}

Place CallContext::toCallee(Place At) {
  if (!At || At.hasRoot(PathStep::Global) || At.hasRoot(PathStep::Nowhere))
    return At;
  if (At != Frame && At.isWithin(Frame)) {
    Place Argument = At;
    while (Argument.parent() != Frame)
      Argument = Argument.parent();
    return At.rebase(Argument, Places.root(PathStep::Param, Argument.number()));
  }
  const size_t Number = llvm::find(Outers, At.root()) - Outers.begin();
  if (Number == Outers.size())
    Outers.push_back(At.root());
  return At.rebase(At.root(), Places.root(PathStep::Outer, Number));
}

Place CallContext::toCaller(Place At, Place Dest) const {
  if (At.hasRoot(PathStep::Outer))
    return At.rebase(At.root(), Outers[At.root().number()]);
  if (At.hasRoot(PathStep::Result))
    return At.rebase(At.root(), Dest);
  return At.hasFrameRoot() ? Place() : At;
}

} // namespace awaitlint
