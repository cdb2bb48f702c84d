//===--- CallContext.cpp - Between a caller's objects and a callee's ------===//

#include "checks/flow/dataflow/CallContext.h"

namespace awaitlint {

/// A number that is passed down and down would come to measure every caller's.
static constexpr unsigned MaxGauges = 8;
/// Hints soon cover the members of a session or a logger, and each set of them
/// would have the callee solved again. A long callee gets none.
static constexpr unsigned MaxHints = 4;
static constexpr unsigned LongCallee = 100;

static bool isMember(Place At) {
  for (; At; At = At.parent())
    if (At.step() == PathStep::Field)
      return true;
  return false;
}

/// Whether \p Known only says where the value of a member came from.
static bool isHint(const Fact &Known) {
  return Known.is(FactKind::Awaited, FactKind::Taken, FactKind::Measures,
                  FactKind::Opaque, FactKind::Prepared, FactKind::Clamped) &&
         isMember(Known.At);
}

CallContext::CallContext(PlaceTable &Places, State &Caller, Place Frame,
                         const Function &Callee)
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

  const bool IsLong = Callee.Events.size() > LongCallee;
  const bool PassesHints =
      !IsLong && llvm::count_if(Caller.facts(), [&](const Fact &Each) {
                   return isHint(Each) && IsPassed(Each.At);
                 }) <= MaxHints;
  unsigned Gauges = 0;
  for (Fact Each : Caller.extract([&](const Fact &Each) {
         return IsPassed(Each.At) && (PassesHints || !isHint(Each));
       })) {
    if (Each.is(FactKind::Measures) && Each.At.isWithin(Frame) &&
        ++Gauges > MaxGauges)
      continue;
    Each.At = toCallee(Each.At);
    Each.Target = toCallee(Each.Target);
    Entry.add(Each);
  }
  // A coroutine forgets the flags of an object as it suspends, unless they may
  // guard a mark.
  const bool PassesFlags =
      !IsLong || !Callee.IsCoroutine || Entry.countMarks() != 0;
  const auto IsShown = [&](Place At) {
    return IsPassed(At) &&
           (PassesFlags || !(isMember(At) || At.hasRoot(PathStep::Global)));
  };
  for (const auto &[At, Values] : Caller.scalars())
    if (IsShown(At))
      Entry.setRange(toCallee(At), Values);
  if (Caller.countMarks() == 0)
    Caller.eraseScalars(IsPassed);
  else
    Caller.eraseScalars(IsShown);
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
