//===--- Flow.h - A function as a graph of actions --------------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_CORE_FLOW_H
#define AWAITLINT_CHECKS_CORE_FLOW_H

#include "checks/core/Action.h"
#include "checks/core/Bindings.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SetVector.h"
#include <deque>

namespace awaitlint {

struct Node {
  Action What;
  /// The call that made the task, for a step of one. Otherwise its event.
  Trail At;
  llvm::SmallVector<NodeId, 2> Next;
  /// The event that it is a part of.
  unsigned Event = 0;
  bool IsJoin = false;
  /// How many BeginTasks lie on the way to it.
  uint8_t TaskDepth = 0;
  bool IsInPreview = false;
};

/// What a caller must know of a flow to go on resolving its own events.
struct Interface {
  /// Where the function awaits, calls, moves or ends what its caller put there.
  llvm::SetVector<Place> Needed;
  llvm::SetVector<Place> Overwritten;
  llvm::SetVector<Place> Escaped;
  /// Empty if the function never leaves that way.
  std::optional<Memory> AtReturn;
  std::optional<Memory> AtThrow;
  action::Evidence Throws = action::Evidence::None;
  bool Suspends = false;
  /// It starts a task that refers to something outside that task.
  bool Lends = false;
};

struct Point;

enum class WorkUse : uint8_t { Raced, Spawned };

/// The operands of a join or a race, which run beside each other.
struct Fork {
  /// The call of the combinator.
  Trail Origin;
  /// The nodes in which each runs to its end.
  llvm::SmallVector<Span, 2> Bodies = {};
  /// The one body stands for all the elements of a range.
  bool IsOverRange = false;
};

/// A function with its pointers resolved and its awaits spelled out. One that
/// is given tasks or callables has a flow for each set of them.
class Flow {
public:
  Flow(FunctionId Id, const Function &Graph) : Id(Id), Graph(Graph) {}

  const FunctionId Id;

  const Function &Graph;
  /// The flow of the same function for a caller of whom nothing is known.
  const Flow *Generic = this;
  /// The first is the Enter.
  std::vector<Node> Nodes;
  Interface Outside;
  /// False while a recursive call sees it.
  bool IsComplete = false;
  /// The tasks that it races or spawns.
  std::vector<std::pair<WorkUse, fact::Task>> Work;
  std::vector<Fork> Forks;

  // What the actions point to.
  llvm::BumpPtrAllocator Arena;
  std::deque<Bindings> Calls;
  std::deque<Contestant> Contestants;

  Span whole() const { return {0, static_cast<NodeId>(Nodes.size())}; }
  auto points(Span Within) const;
  auto points() const;
  llvm::ArrayRef<NodeId> predecessors(NodeId Id) const;
  /// Whether a path from the node \p Id on may read the local or the parameter
  /// that \p At is part of. Any other object may always be read.
  bool isLive(Place At, NodeId Id) const;
  bool isLiveAfter(Place At, NodeId Id) const;
  /// The name that the actions have for what the graph calls \p Written, as
  /// long as no parameter has changed.
  Place onEntry(Place Written, PlaceTable &Table) const;
  /// The nodes that the task which runs \p From has in the same statement,
  /// before it.
  std::vector<Point> statementBefore(NodeId From) const;
  /// Whether any of \p Nodes may suspend the task that runs the first.
  bool suspendsIn(Span Within) const;
  /// Whether \p At is part of a local whose scope begins after the node \p Id.
  bool isBeforeDeclaration(Place At, NodeId Id) const;
  /// Whether a callback or another task can reach \p At at some point.
  bool isExposed(Place At) const;
  /// The nodes that follow \p From before \p IsBarrier accepts one.
  llvm::BitVector
  reachableFrom(NodeId From,
                llvm::function_ref<bool(NodeId)> IsBarrier = {}) const;
  /// The nodes that can run before \p Goal in the same round of each loop, with
  /// those of the tasks that begin there.
  llvm::BitVector leadingTo(NodeId Goal) const;

  void print(llvm::raw_ostream &OS) const;

private:
  struct Index {
    std::vector<llvm::SmallVector<NodeId, 2>> Predecessors;
    /// The nodes that read each root.
    llvm::DenseMap<Place, llvm::SmallVector<NodeId, 2>> Readers;
    /// Where each root is live, counted back from the last such node.
    llvm::DenseMap<Place, std::pair<NodeId, llvm::BitVector>> Live;
    llvm::DenseSet<Place> Exposed;
  };

  Index &index() const;
  std::pair<NodeId, llvm::BitVector> findLiveNodes(Place Root) const;

  /// Most flows are never asked about.
  mutable std::unique_ptr<Index> Lazy;
};

/// A node, with the flow that it is in.
struct Point {
  const Flow *In = nullptr;
  NodeId Id = 0;

  bool operator==(const Point &) const = default;
  const Node &node() const { return In->Nodes[Id]; }
  const Action &action() const { return node().What; }
  const Function &function() const { return In->Graph; }
  /// The event that it is a part of. Enter has none.
  const Event &event() const { return function().Events[node().Event]; }
  /// The call that it stands for, or is a step of, if any.
  const CallSite *site() const { return node().At.last().call(); }
  template <typename Kind> const Kind *as() const {
    return std::get_if<Kind>(&action());
  }
  template <typename... Kinds> bool is() const {
    return (std::holds_alternative<Kinds>(action()) || ...);
  }
  /// The Apply that it is, if that has \p Role.
  const action::Apply *applies(FunctionRole Role) const {
    const auto *Done = as<action::Apply>();
    return Done && Done->Site->role() == Role ? Done : nullptr;
  }
  /// Whether the task may be suspended here, or in a callee that runs here.
  bool suspends() const;
  /// The same, unless a callee takes \p Value over, and so has the suspension
  /// in its own flow.
  bool suspendsAround(Place Value) const;
  /// The same, unless a callee has a name for \p Object, and so shows itself
  /// what it does with that before and after.
  bool suspendsWithout(Place Object) const;
  /// Whether it is a use that only stands for what awaited work with no body
  /// and no model may do with its arguments.
  bool isPresumedUse() const;
  /// The operation whose wait it follows within one event, if there is one.
  const action::Operation *operation() const;
  /// The innermost loop that it is in, if any.
  const Loop *loop() const {
    return function().loopAround(node().Event, node().Event);
  }
  /// Whether it decides if a loop over a range has more elements.
  bool isInRangeCondition() const {
    return llvm::any_of(function().Loops, [&](const Loop &Each) {
      return Each.IsOverRange && Each.Condition.contains(node().Event);
    });
  }
  /// Where the answer goes, if it asks a function with no body about \p Task.
  Place asksAbout(Place Task) const;
  /// Whether only an exception that the source doesn't throw leads here.
  bool isFailure() const {
    const auto *Raised = as<action::Raise>();
    return Raised && Raised->Why != action::Evidence::Explicit;
  }
};

inline auto Flow::points(Span Within) const {
  return llvm::map_range(llvm::seq(Within.Begin, Within.End),
                         [this](NodeId Id) { return Point{this, Id}; });
}

inline auto Flow::points() const { return points(whole()); }

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_CORE_FLOW_H
