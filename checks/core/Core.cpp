//===--- Core.cpp - What every check may ask ------------------------------===//

#include "checks/core/Core.h"
#include "checks/core/Evaluate.h"
#include "llvm/ADT/SCCIterator.h"

namespace awaitlint {

namespace {

/// A flow in the call graph. The root has none.
struct Vertex {
  const Flow *Body = nullptr;
  std::vector<const Vertex *> Callees = {};
};

struct CallGraphTraits {
  using NodeRef = const Vertex *;
  using ChildIteratorType = std::vector<NodeRef>::const_iterator;
  static NodeRef getEntryNode(NodeRef Root) { return Root; }
  // NOLINTBEGIN(readability-identifier-naming)
  static ChildIteratorType child_begin(NodeRef From) {
    return From->Callees.begin();
  }
  static ChildIteratorType child_end(NodeRef From) {
    return From->Callees.end();
  }
  // NOLINTEND(readability-identifier-naming)
};

} // namespace

Core::Core(Flows &All, llvm::ArrayRef<FunctionId> Roots)
    : All(All), Values(scalarActions()) {
  std::deque<Vertex> Vertices(1);
  llvm::DenseMap<const Flow *, const Vertex *> Known;
  const auto Link = [&](Vertex &Caller, const Flow *Callee) {
    const Vertex *&Slot = Known[Callee];
    if (!Slot)
      Slot = &Vertices.emplace_back(Callee);
    Caller.Callees.push_back(Slot);
  };
  for (const FunctionId Id : Roots)
    if (const Flow *Root = All.get(Id))
      Link(Vertices.front(), Root);

  std::vector<Point> Calls;
  for (size_t Next = 1; Next != Vertices.size(); ++Next) {
    // A wrapper around a callable can be wrong wherever it is called.
    for (const Event &Each : Vertices[Next].Body->Graph.Events)
      if (const auto *Made = Each.as<event::Closure>();
          Made && All.functions().function(Made->Body).IsRoutine)
        if (const Flow *Wrapper = All.get(Made->Body))
          Link(Vertices.front(), Wrapper);
    for (const Point At : Vertices[Next].Body->points()) {
      const auto *Call = At.as<action::Invoke>();
      if (!Call)
        continue;
      Link(Vertices[Next], Call->Callee->Generic);
      Link(Vertices[Next], Call->Callee);
      if (At.node().IsInPreview)
        continue;
      Calls.push_back(At);
      Called.insert(Call->Callee);
      CalledGraphs.insert(&Call->Callee->Graph);
    }
  }
  for (const Point At : Calls)
    if (!isShadowed(*At.In))
      Callers[At.as<action::Invoke>()->Callee].push_back(At);

  using Search = llvm::scc_iterator<const Vertex *, CallGraphTraits>;
  unsigned Number = 0;
  for (auto Component = Search::begin(&Vertices.front()); !Component.isAtEnd();
       ++Component) {
    ++Number;
    for (const Vertex *Member : *Component) {
      const Flow *Each = Member->Body;
      if (!Each)
        continue;
      Reached.push_back(Each);
      if (Each != Each->Generic)
        continue;
      Components[&Each->Graph] = Number;
      if (All.functions().isOwn(Each->Id)) {
        Own.push_back(Each);
        OwnGraphs.insert(&Each->Graph);
      }
    }
  }
}

llvm::ArrayRef<Point> Core::callersOf(const Flow &Callee) const {
  const auto Found = Callers.find(&Callee);
  if (Found == Callers.end())
    return {};
  return Found->second;
}

} // namespace awaitlint
