//===--- Flow.cpp - A function as a graph of actions ----------------------===//

#include "checks/core/Flow.h"
#include "checks/graph/Print.h"

namespace awaitlint {

Flow::Index &Flow::index() const {
  assert(IsComplete && "a flow is asked about while it is written");
  if (Lazy)
    return *Lazy;
  Lazy = std::make_unique<Index>();
  Lazy->Predecessors.resize(Nodes.size());
  for (const auto &[Id, Each] : llvm::enumerate(Nodes)) {
    for (const NodeId Next : Each.Next)
      Lazy->Predecessors[Next].push_back(Id);
    if (Each.IsInPreview)
      continue;
    forEachOperand(Each.What, [&](Place At) {
      if (At.hasFrameRoot())
        Lazy->Readers[At.root()].push_back(Id);
    });
    if (const auto *Exposed = std::get_if<action::Expose>(&Each.What))
      Lazy->Exposed.insert(Exposed->Object);
  }
  return *Lazy;
}

llvm::ArrayRef<NodeId> Flow::predecessors(NodeId Id) const {
  return index().Predecessors[Id];
}

// Each root has its own walk back from its readers, so that the cost is the
// length of its life and not that of the function.
std::pair<NodeId, llvm::BitVector> Flow::findLiveNodes(Place Root) const {
  llvm::SmallVector<NodeId> Pending(index().Readers.lookup(Root));
  if (Pending.empty())
    return {};
  unsigned Declared = 0;
  if (Root.step() == PathStep::Local)
    Declared = Root.number() < Graph.Declarations.size()
                   ? Graph.Declarations[Root.number()]
                   : Nodes[Pending.front()].Event;
  llvm::DenseSet<NodeId> Found(llvm::from_range, Pending);
  while (!Pending.empty())
    for (const NodeId Before : predecessors(Pending.pop_back_val())) {
      const auto *Ended = std::get_if<action::End>(&Nodes[Before].What);
      if (Nodes[Before].Event >= Declared && !(Ended && Ended->covers(Root)) &&
          Found.insert(Before).second)
        Pending.push_back(Before);
    }
  const auto [First, Last] = std::minmax_element(Found.begin(), Found.end());
  llvm::BitVector Live(*Last - *First + 1);
  for (const NodeId Id : Found)
    Live.set(*Last - Id);
  return {*Last, std::move(Live)};
}

bool Flow::isLive(Place At, NodeId Id) const {
  if (!At.hasFrameRoot())
    return bool(At);
  const auto [Slot, IsNew] = index().Live.try_emplace(At.root());
  if (IsNew)
    Slot->second = findLiveNodes(At.root());
  const auto &[Last, Live] = Slot->second;
  return Id <= Last && Last - Id < Live.size() && Live[Last - Id];
}

bool Flow::isLiveAfter(Place At, NodeId Id) const {
  return llvm::any_of(Nodes[Id].Next,
                      [&](NodeId Next) { return isLive(At, Next); });
}

Place Flow::onEntry(Place Written, PlaceTable &Table) const {
  const Place Param = Written.root();
  return Written.hasRoot(PathStep::Param) &&
                 Graph.Params[Param.number()].Points &&
                 Written.isWithin(Param.deref())
             ? Written.rebase(Param.deref(),
                              Table.root(PathStep::Outer, Param.number()))
             : Written;
}

std::vector<Point> Flow::statementBefore(NodeId From) const {
  std::vector<Point> Found;
  for (Point At{this, From - 1}; At.Id != 0; --At.Id) {
    if (At.event().as<event::EndScope>())
      break;
    if (At.node().TaskDepth <= Nodes[From].TaskDepth && !At.node().IsInPreview)
      Found.push_back(At);
  }
  return Found;
}

bool Flow::suspendsIn(Span Within) const {
  return llvm::any_of(points(Within), [&](Point At) {
    return At.node().TaskDepth == Nodes[Within.Begin].TaskDepth &&
           At.suspends();
  });
}

bool Flow::isBeforeDeclaration(Place At, NodeId Id) const {
  return At.hasRoot(PathStep::Local) &&
         At.root().number() < Graph.Declarations.size() &&
         Nodes[Id].Event < Graph.Declarations[At.root().number()];
}

bool Flow::isExposed(Place At) const {
  for (; At; At = At.parent())
    if (index().Exposed.contains(At))
      return true;
  return false;
}

llvm::BitVector
Flow::reachableFrom(NodeId From,
                    llvm::function_ref<bool(NodeId)> IsBarrier) const {
  llvm::BitVector Reached(Nodes.size());
  llvm::SmallVector<NodeId> Pending = {From};
  while (!Pending.empty())
    for (const NodeId Next : Nodes[Pending.pop_back_val()].Next)
      if (!Reached[Next] && !(IsBarrier && IsBarrier(Next))) {
        Reached.set(Next);
        Pending.push_back(Next);
      }
  return Reached;
}

llvm::BitVector Flow::leadingTo(NodeId Goal) const {
  llvm::BitVector Leads(Nodes.size());
  Leads.set(Goal);
  for (NodeId Id = Goal; Id-- != 0;)
    Leads[Id] = llvm::any_of(Nodes[Id].Next,
                             [&](NodeId Next) { return bool(Leads[Next]); });
  for (NodeId Id = 1; Id < Goal; ++Id)
    if (Nodes[Id].TaskDepth > Nodes[Goal].TaskDepth)
      Leads[Id] = bool(Leads[Id - 1]);
  return Leads.reset(Goal);
}

void Flow::print(llvm::raw_ostream &OS) const {
  OS << (Graph.IsCoroutine ? "coroutine " : "function ") << Graph.Name << '\n';
  for (const auto &[Id, Each] : llvm::enumerate(Nodes)) {
    OS.indent(2 + 2 * Each.TaskDepth) << Id << ": ";
    const auto Print = [&]<typename Kind>(const Kind &What) {
      if constexpr (std::is_same_v<Kind, action::Start>)
        OS << "start " << What.Handle << ' ' << What.Group;
      else
        printMembers(OS, What);
      if constexpr (std::is_same_v<Kind, action::Lose>)
        OS << ' ' << What.Loser->Holder;
      if constexpr (std::is_same_v<Kind, action::Invoke>) {
        OS << ' ' << What.Callee->Graph.Name;
        for (const Bindings::Pair &Bound : What.Names->pairs())
          OS << ' ' << Bound.InCallee << '=' << Bound.InCaller;
      } else if constexpr (llvm::is_one_of<Kind, action::External,
                                           action::Apply,
                                           action::Operation>::value) {
        if (const CallSite *Site = Each.At.last().call())
          OS << ' ' << Site->Name;
      }
    };
    std::visit(Print, Each.What);
    if (llvm::ArrayRef(Each.Next) != llvm::ArrayRef<NodeId>(Id + 1))
      llvm::interleaveComma(Each.Next, OS << " -> ");
    OS << '\n';
  }
}

Place Point::asksAbout(Place Task) const {
  const auto *Call = as<action::External>();
  return Call && llvm::any_of(Call->Arguments,
                              [&](const Passed &Each) {
                                return Each.Formal->Task &&
                                       Each.Formal->How != Passing::Value &&
                                       Task.isWithin(Each.Object);
                              })
             ? Call->Dest
             : Place();
}

bool Point::suspendsAround(Place Value) const {
  const auto *Call = as<action::Invoke>();
  return suspends() && !(Call && llvm::any_of(Call->Names->toCallee(Value),
                                              std::mem_fn(&Place::isInFrame)));
}

bool Point::suspendsWithout(Place Object) const {
  const auto *Call = as<action::Invoke>();
  // The callable of a routine may be out of sight by the time that it is
  // awaited.
  if (Call && Call->When == action::Occasion::Await &&
      Call->Callee->Graph.IsRoutine && !suspends())
    return true;
  return suspends() && (!Call || Call->Names->toCallee(Object).empty());
}

/// The last step of the event at \p At that begins or ends a wait.
static Point lastWait(Point At) {
  const unsigned Event = At.node().Event;
  while (At.Id != 0 && At.node().Event == Event &&
         !At.is<action::Operation, action::Deliver, action::Wait,
                action::Invoke, action::Finish>())
    --At.Id;
  return At.node().Event == Event ? At : Point{At.In, 0};
}

bool Point::isPresumedUse() const {
  return is<action::Use>() && lastWait(*this).is<action::Wait>();
}

const action::Operation *Point::operation() const {
  return lastWait(*this).as<action::Operation>();
}

bool Point::suspends() const {
  if (const auto *Call = as<action::Invoke>())
    return Call->When != action::Occasion::Callback &&
           Call->Callee->Outside.Suspends;
  return is<action::Suspend>();
}

} // namespace awaitlint
