//===--- Resolve.cpp - Turns events into actions --------------------------===//

#include "checks/core/resolve/Resolve.h"
#include "checks/core/resolve/Awaits.h"
#include "checks/core/resolve/Calls.h"
#include "checks/core/resolve/Lifetimes.h"
#include "checks/core/resolve/Values.h"
#include "llvm/ADT/Sequence.h"

namespace awaitlint {

namespace {

/// Resolves one event of each kind.
struct EventResolver {
  FlowWriter &W;

  Place at(Place Written) const { return W.known().resolve(Written); }

  void operator()(const event::Assign &E) {
    W.emit(action::Assign{at(E.Dest), E.Value});
  }
  void operator()(const event::Copy &E) {
    if (E.IsShared)
      W.emit(action::Share{at(E.Source.deref())});
    copy(W, at(E.Dest), at(E.Source), E.Type);
  }
  void operator()(const event::Move &E) {
    move(W, at(E.Dest), at(E.Source), E.Type);
  }
  void operator()(const event::Address &E) {
    if (E.IsShared)
      W.emit(action::Share{at(E.Target)});
    pointTo(W, at(E.Dest), at(E.Target));
  }
  void operator()(const event::Derive &E) {
    usePointees(W, at(E.Source));
    for (const Place Part : W.known().reachOf(at(E.Source)))
      W.emit(action::Derive{at(E.Dest), Part, E.Type});
  }
  void operator()(const event::Measure &E) {
    for (const Place Part : {at(E.Container), at(E.Container.deref())})
      if (Part == at(E.Container) || (Part && Part.parent() != at(E.Container)))
        W.emit(action::Measure{at(E.Dest), Part});
  }
  void operator()(const event::Clamp &E) {
    W.emit(action::Clamp{at(E.Dest), at(E.Bound)});
  }
  void operator()(const event::Pick &E) {
    const action::Pick Picked{at(E.Dest), at(E.Container), E.IsOwned, E.How,
                              E.Keeps};
    W.known().add({Picked.Dest, fact::Element{E.IsOwned}, Picked.Container});
    W.emit(Picked);
    noteTarget(W, Picked.Dest.parent(), Picked.Dest);
  }
  void operator()(const event::Step &E) {
    step(W, {at(E.Counter), E.By, E.IsNumber});
  }
  void operator()(const event::Store &E) {
    store(W, {at(E.Container), at(E.Item), E.IsAtFixedPosition, E.Overwrites});
  }
  void operator()(const event::Closure &E) {
    W.known().add({at(E.Dest), fact::Callable{E.Body}});
  }
  void operator()(const event::Allocate &E) {
    W.emit(action::Allocate{at(E.Object)});
  }
  void operator()(const event::Own &E) {
    W.known().add({at(E.Object), fact::Destructor{E.Destructor}});
  }
  void operator()(const event::Open &E) {
    W.emit(action::Open{at(E.Object), E.Closable});
  }
  void operator()(const event::Destroy &E) {
    const Place Object = at(E.Object);
    if (!Object)
      return;
    if (!E.IsNumber) {
      W.noteNeeded(Object);
      W.noteOverwritten(Object);
    }
    forgetAlternatives(W, Object);
    end(W,
        {Object, 0, E.IsReset ? action::Ending::Reset : action::Ending::Value});
  }
  void operator()(const event::EndScope &E) {
    end(W, {{}, E.FirstLocal}, E.Unwinds);
  }
  void operator()(const event::Lock &E) {
    const Place Holder = at(E.Holder);
    forgetAlternatives(W, Holder);
    const Place Mutex = E.IsGuard ? at(Holder.deref()) : Holder;
    if (E.IsGuard && E.Locks)
      W.emit(action::Use{Mutex});
    W.emit(action::Lock{Holder, Mutex, E.IsGuard, E.Locks, E.IsTry});
  }
  void operator()(const event::Test &E) {
    const action::Test Tested{at(E.Left), E.Holds, E.Value, at(E.Right)};
    // With an untracked side, nothing can be concluded.
    if (E.Right && !Tested.Right)
      return W.emit(action::Derive{{}, Tested.Left});
    W.emit(Tested);
    // An optional or a pointer that tests empty holds nothing.
    if (Tested.isForZero())
      W.known().erase([&](const Fact &Each) {
        return Each.At.isWithin(Tested.Left) &&
               (Each.is<fact::Permit>() ||
                (Each.is<fact::Destructor>() && Each.At != Tested.Left));
      });
  }
  void operator()(const event::Call &E) { resolveCall(W, E); }
  void operator()(const event::Await &E) { resolveAwait(W, E); }
  void operator()(const event::Throw &E) {
    W.emit(action::Raise{action::Evidence::Explicit,
                         E.Type ? &W.Graph.Types[*E.Type] : nullptr});
    W.unwind();
  }
  void operator()(const event::Catch &E) {
    if (E.Type)
      W.emit(
          action::Catch{&W.Graph.Types[*E.Type].front(), E.Matches, E.IsOwn});
  }
  void operator()(const event::Leave &E) { W.emit(E); }
  void operator()(const event::Repeat &E) { W.emit(E); }
};

/// One pass over the blocks in the order of the source. What comes round a loop
/// is known only in the next pass, so they go on until that stops growing.
class Sweep {
public:
  Sweep(Flows &All, Flow &Out, std::vector<Path> &AtHeads, uint64_t &Steps)
      : W(All, Out), Graph(Out.Graph), AtHeads(AtHeads), Steps(Steps),
        Pending(Graph.Blocks.size()), Heads(Graph.Blocks.size()) {}

  /// Returns whether another pass is needed.
  bool run(const Memory &Entry);

private:
  void resolveBlock(BlockId Id);
  void leave(BlockId Id, std::optional<Memory> &AtExit);

  FlowWriter W;
  const Function &Graph;
  std::vector<Path> &AtHeads;
  uint64_t &Steps;
  std::vector<Path> Pending;
  /// The node that starts each block that a loop leads back to.
  std::vector<std::optional<NodeId>> Heads;
  llvm::DenseSet<BlockId> Passed;
  bool HasGrown = false;
};

} // namespace

void Sweep::resolveBlock(BlockId Id) {
  const Block &Run = Graph.Blocks[Id];
  W.Event = std::min<size_t>(Run.Events.Begin, Graph.Events.size() - 1);
  W.Now = std::move(Pending[Id]);
  Passed.insert(Id);
  if (AtHeads[Id].isLive()) {
    // A goto may enter a loop in the middle.
    if (!W.Now.isLive())
      W.Now.Known = AtHeads[Id].Known;
    W.known().join(AtHeads[Id].Known);
    Heads[Id] = W.nextNode();
    W.Out.Nodes.push_back(
        {action::Branch(), W.here(), {}, W.Event, /*IsJoin=*/true});
    W.link(W.Now.Tails, *Heads[Id]);
    W.Now.Tails = {*Heads[Id]};
  }
  W.Handler = &Pending[Run.Unwind];
  W.IsCaught = Run.Unwind != Function::ThrowExit;
  for (const unsigned Index : llvm::seq(Run.Events.Begin, Run.Events.End)) {
    Steps += 1 + W.known().facts().size();
    if (!W.Now.isLive() || Steps > W.All.maxSteps())
      return;
    W.Event = Index;
    usePlaces(W, Graph.Events[Index]);
    std::visit(EventResolver{W}, Graph.Events[Index].What);
  }
  if (!W.Now.isLive())
    return;
  if (Run.Successors.size() > 1)
    W.emit(action::Branch());
  for (const BlockId Next : Run.Successors) {
    if (!Passed.contains(Next)) {
      Pending[Next].merge(W.Now);
    } else if (Heads[Next]) {
      W.link(W.Now.Tails, *Heads[Next]);
      Memory &AtHead = AtHeads[Next].Known;
      HasGrown |= AtHead.join(W.known());
    } else {
      AtHeads[Next].merge(W.Now);
      HasGrown = true;
    }
  }
}

void Sweep::leave(BlockId Id, std::optional<Memory> &AtExit) {
  const bool Throws = Id == Function::ThrowExit;
  Path Ignored;
  W.Handler = &Ignored;
  W.IsCaught = false;
  W.Event = Graph.Events.size() - 1;
  W.Now = std::move(Pending[Id]);
  if (!W.Now.isLive())
    return;
  end(W, {{}, 0, action::Ending::Function}, Throws);
  W.emit(action::Exit{Throws});
  // What globals point to would pile up in every caller.
  W.known().erase([](const Fact &Each) {
    return Each.At.hasGlobalRoot() || Each.At.hasRoot(PathStep::Exception);
  });
  AtExit = std::move(W.known());
}

bool Sweep::run(const Memory &Entry) {
  Flow &Out = W.Out;
  Out.Nodes = {{action::Enter(),
                W.All.trails().get(Graph, Graph.Events.size(), Graph.Loc)}};
  Out.Work.clear();
  Out.Forks.clear();
  Out.Calls.clear();
  Out.Contestants.clear();
  Out.Arena.Reset();

  Pending[Function::Entry] = {{0}, Entry};
  for (const auto &[Number, Param] : llvm::enumerate(Graph.Params))
    if (Param.Points)
      Pending[Function::Entry].Known.add({W.root(PathStep::Param, Number),
                                          fact::Pointer{Param.IsReference},
                                          W.root(PathStep::Outer, Number)});
  for (const BlockId Id : Graph.Order)
    resolveBlock(Id);
  if (HasGrown || Steps > W.All.maxSteps())
    return Steps <= W.All.maxSteps();

  leave(Function::Exit, Out.Outside.AtReturn);
  if (!Graph.IsNoexcept)
    leave(Function::ThrowExit, Out.Outside.AtThrow);
  return false;
}

/// The best evidence among the exceptions that can leave \p Resolved.
static action::Evidence findThrows(const Flow &Resolved) {
  auto Best = action::Evidence::None;
  // Nodes come after their predecessors, so one pass backwards finds the paths
  // that lead out with no handler on the way.
  llvm::BitVector Leaves(Resolved.Nodes.size());
  for (const NodeId Id : llvm::reverse(llvm::seq(Resolved.whole().End))) {
    const Point At{&Resolved, Id};
    const auto *Exit = At.as<action::Exit>();
    const bool LeadsOut =
        Exit ? Exit->Throws : llvm::any_of(At.node().Next, [&](NodeId Next) {
          return Leaves[Next];
        });
    if (const auto *Raised = At.as<action::Raise>(); Raised && LeadsOut)
      Best = std::max(Best, Raised->Why);
    else
      Leaves[Id] = LeadsOut;
  }
  return Best;
}

uint64_t resolveFunction(Flows &All, const Memory &Entry, Flow &Out) {
  // This is what a recursive call sees.
  Out.Outside.Suspends = Out.Graph.IsCoroutine;
  uint64_t Steps = 0;
  std::vector<Path> AtHeads(Out.Graph.Blocks.size());
  while (Sweep(All, Out, AtHeads, Steps).run(Entry))
    ;
  if (Steps > All.maxSteps()) {
    Out.Nodes = {{action::Enter(), Out.Nodes.front().At, {1}},
                 {action::Exit(), Out.Nodes.front().At}};
    Out.Outside = {};
  }
  Out.Outside.Suspends =
      llvm::any_of(llvm::seq(Out.whole().End), [&](NodeId Id) {
        return Out.Nodes[Id].TaskDepth == 0 && Point{&Out, Id}.suspends();
      });
  Out.Outside.Throws = findThrows(Out);
  Out.Nodes.shrink_to_fit();
  Out.IsComplete = true;
  return Steps;
}

} // namespace awaitlint
