//===--- Control.cpp - What a branch decides ------------------------------===//

#include "checks/core/Control.h"

namespace awaitlint {

llvm::SmallVector<NodeId, 2> Control::successorsOf(NodeId Id) const {
  llvm::SmallVector<NodeId, 2> Next = In.Nodes[Id].Next;
  llvm::erase_if(Next, [&](NodeId Each) {
    const Point At{&In, Each};
    const auto *Raised = At.as<action::Raise>();
    return At.isFailure() || (Raised && Raised->IsFromCallee) ||
           At.is<action::BeginTask>();
  });
  return Next;
}

// A loop's body is numbered before what follows the loop. So if the way round a
// loop is taken to lead past its last node, every edge leads to a higher
// number, and one pass of Cooper, Harvey and Kennedy's algorithm is enough.
Control::Control(const Flow &In) : In(In), Meets(In.Nodes.size()) {
  const NodeId Exit = In.Nodes.size();
  const auto Meet = [&](NodeId Left, NodeId Right) {
    while (Left != Right) {
      NodeId &Lower = Left < Right ? Left : Right;
      Lower = Meets[Lower];
    }
    return Left;
  };
  // Where the loop that goes from \p Head to \p Last is left.
  const auto After = [&](NodeId Head, NodeId Last) {
    std::optional<NodeId> Found;
    for (const NodeId Inside : llvm::seq_inclusive(Head, Last))
      for (const NodeId Next : successorsOf(Inside))
        if (Next > Last)
          Found = Meet(Found.value_or(Next), Next);
    return Found.value_or(Exit);
  };
  for (const NodeId Id : llvm::reverse(llvm::seq(Exit))) {
    std::optional<NodeId> Found;
    for (NodeId Next : successorsOf(Id)) {
      if (Next <= Id)
        Next = After(Next, Id);
      Found = Meet(Found.value_or(Next), Next);
    }
    Meets[Id] = Found.value_or(Exit);
  }
}

llvm::BitVector Control::decidedBy(NodeId Branch) const {
  llvm::BitVector Decided(In.Nodes.size());
  llvm::SmallVector<NodeId> Pending = {Branch};
  while (!Pending.empty()) {
    const NodeId Id = Pending.pop_back_val();
    for (const NodeId Next : successorsOf(Id))
      if (Next != Meets[Branch] && !Decided[Next]) {
        Decided.set(Next);
        Pending.push_back(Next);
      }
  }
  return Decided;
}

} // namespace awaitlint
