//===--- Occurrences.cpp - Actions on some path, also in callees ----------===//

#include "checks/core/Occurrences.h"

namespace awaitlint {

/// Callers seldom know what lies behind more pointers than this.
static constexpr unsigned MaxDerefs = 2;

Occurrences::List Occurrences::at(Point At) {
  List Found;
  if (Wanted[At.action().index()])
    Select(At, Found);
  const auto *Call = At.as<action::Invoke>();
  if (!Call || !Facts.hasBelow(*Call->Callee, Wanted))
    return Found;
  for (Occurrence Each : summaryOf(*Call->Callee)) {
    const bool HadName = bool(Each.Object);
    Each.Object = Call->Names->toCaller(Each.Object);
    if (HadName && !Each.Object && !Scope.KeepsNameless)
      continue;
    // What the callee only pointed to may live on.
    const Place Other = Call->Names->toCaller(Each.Other);
    Each.Other = Each.Other && !Other && !Each.Other.isInFrame() &&
                         !Each.Other.hasRoot(PathStep::Result)
                     ? Facts.nowhere()
                     : Other;
    Each.Path = CallPath(At, Each.Path);
    Each.IsInCallback |= Call->When == action::Occasion::Callback;
    Found.push_back(std::move(Each));
  }
  return Found;
}

/// The nodes of \p Nodes, counted from the first, that may follow a suspension.
static llvm::BitVector findLateNodes(const Flow &In, Span Nodes) {
  llvm::BitVector Late(Nodes.End - Nodes.Begin);
  llvm::SmallVector<NodeId> Pending;
  for (const Point At : In.points(Nodes))
    if (At.suspends() || At.is<action::Hop>())
      Pending.push_back(At.Id);
  while (!Pending.empty())
    for (const NodeId Next : In.Nodes[Pending.pop_back_val()].Next)
      if (Nodes.contains(Next) && !Late[Next - Nodes.Begin]) {
        Late.set(Next - Nodes.Begin);
        Pending.push_back(Next);
      }
  return Late;
}

Occurrences::List Occurrences::within(const Flow &In, Span Nodes) {
  List Found;
  llvm::BitVector Late;
  const unsigned Depth =
      Nodes.Begin == Nodes.End ? 0 : In.Nodes[Nodes.Begin].TaskDepth;
  for (const Point At : In.points(Nodes)) {
    if (At.node().TaskDepth != Depth &&
        (At.node().IsInPreview || !Scope.EntersTasks))
      continue;
    for (Occurrence &Each : at(At)) {
      if (Late.empty())
        Late = findLateNodes(In, Nodes);
      Each.IsLate |= Late[At.Id - Nodes.Begin];
      Each.IsInTask |= At.node().TaskDepth != Depth;
      Found.push_back(std::move(Each));
    }
  }
  return Found;
}

Occurrences awaitedOperations(Core &Facts) {
  const auto Select = [](Point At, Occurrences::List &Found) {
    const auto &Step = *At.as<action::Operation>();
    for (const Place Buffer : {Step.Buffer, Step.Borrowed})
      if (Step.Waits && Buffer)
        Found.push_back({CallPath(At), Step.Object, Buffer,
                         reinterpret_cast<uintptr_t>(Step.Entry)});
  };
  return {Facts, kindsOf<action::Operation>(), Select, {.KeepsNameless = true}};
}

const Occurrences::List &Occurrences::summaryOf(const Flow &Callee) {
  return Callees.get(&Callee, [&](List &Known) {
    std::set<std::tuple<Place, Place, uintptr_t, bool, bool, bool>> Seen;
    const auto IsNew = [&](const Occurrence &Each) {
      return Seen
          .emplace(Each.Object, Each.Other, Each.Kind, Each.IsLate,
                   Each.IsInTask, Each.IsInCallback)
          .second;
    };
    llvm::for_each(Known, IsNew);
    const size_t Before = Known.size();
    for (Occurrence &Each : within(Callee, Callee.whole())) {
      if (Each.Object && (Each.Object.hasRoot(PathStep::Local) ||
                          Each.Object.derefs() > MaxDerefs)) {
        if (!Scope.KeepsNameless)
          continue;
        Each.Object = {};
      }
      if (Each.Other.hasRoot(PathStep::Local))
        Each.Other = Each.Other.isInFrame() ? Place() : Facts.nowhere();
      if (IsNew(Each))
        Known.push_back(std::move(Each));
    }
    return Known.size() != Before;
  });
}

} // namespace awaitlint
