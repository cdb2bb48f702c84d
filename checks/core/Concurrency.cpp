//===--- Concurrency.cpp - How a task stands to others --------------------===//

#include "checks/core/Concurrency.h"

namespace awaitlint {

using namespace action;

std::optional<Point> startOf(Point Begin) {
  for (const Point At : Begin.In->points({Begin.Id, Begin.In->whole().End})) {
    if (At.node().Event != Begin.node().Event)
      break;
    if (At.is<Start>() && At.as<Start>()->Body.Begin == Begin.Id)
      return At;
  }
  return std::nullopt;
}

bool isAbandoned(Point At) {
  const Start &Started = *At.as<Start>();
  if (Started.Group || Started.IsOperation)
    return false;
  if (!Started.Handle || !Started.Detaches)
    return !Started.Handle;
  // Nothing can wait for work of this type.
  if (Started.Site->Task && !Started.Site->IsAwaitable)
    return true;
  Place Holder = Started.Handle;
  bool IsGiven = false;
  for (const Point Next : At.In->points({At.Id + 1, At.In->whole().End})) {
    if (Next.node().TaskDepth != At.node().TaskDepth ||
        (Next.is<End>() && !Next.event().as<event::EndScope>()))
      continue;
    if (!Holder.isInFrame() || !Holder.root().name().empty())
      return false;
    if (Next.is<Start>() && IsGiven)
      return isAbandoned(Next);
    if (Next.is<End>())
      return !IsGiven && Next.as<End>()->covers(Holder);
    if (hides(Next.action(), Holder))
      IsGiven = true;
    else if (Next.is<Poll, Invoke, Store>() &&
             mentions(Next.action(), Holder.root()))
      return false;
    Holder = followValue(Holder, Next.action());
  }
  return false;
}

bool mayGiveUp(const CallPath &Path) {
  const Point At = Path.top();
  const auto IsRace = [&](const Fork &Each) {
    return Each.Origin.last().call()->role() != FunctionRole::Join &&
           llvm::any_of(Each.Bodies,
                        [&](Span Body) { return Body.contains(At.Id); });
  };
  const CallSite *Site = At.site();
  return llvm::any_of(At.In->Forks, IsRace) ||
         (Site && (Site->Deadline || (!At.is<Invoke>() &&
                                      Site->hasArgument(TypeRole::TryTag)))) ||
         (Path.inner() && mayGiveUp(Path.inner()));
}

Place threadLockAt(Point At) {
  Place Held;
  for (const Point Each : At.In->points({0, At.Id}))
    if (const auto *Locked = Each.as<Lock>())
      Held = Locked->Locks ? Locked->Holder : Place();
    else if (Each.is<End>() && Each.as<End>()->covers(Held) &&
             Each.In->reachableFrom(Each.Id)[At.Id])
      Held = {};
  return Held;
}

llvm::SmallVector<Point> exitsOf(const Flow &In, const Loop &Round) {
  const auto IsInside = [&](NodeId Id) {
    return Round.Whole.contains(In.Nodes[Id].Event);
  };
  // The nodes from which the loop can come round again.
  llvm::BitVector Stays(In.Nodes.size());
  llvm::SmallVector<NodeId> Pending;
  for (const Point At : In.points())
    if (At.is<Repeat>() && &In.Graph.Loops[At.as<Repeat>()->Loop] == &Round)
      Pending.push_back(At.Id);
  while (!Pending.empty())
    for (const NodeId Before : In.predecessors(Pending.pop_back_val()))
      if (IsInside(Before) && !Stays[Before]) {
        Stays.set(Before);
        Pending.push_back(Before);
      }
  llvm::SmallVector<Point> Exits;
  for (const unsigned Id : Stays.set_bits())
    for (const NodeId Next : In.Nodes[Id].Next)
      if (!Stays[Next] && Point{&In, Id}.is<Branch>()) {
        Point At{&In, Next};
        while (At.is<Use>())
          ++At.Id;
        if (At.is<Test>())
          Exits.push_back(At);
      }
  return Exits;
}

} // namespace awaitlint
