//===--- Control.h - What a branch decides ----------------------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_CORE_CONTROL_H
#define AWAITLINT_CHECKS_CORE_CONTROL_H

#include "checks/core/Flow.h"

namespace awaitlint {

/// The post-dominators of a flow. Failures and other tasks are left out, and an
/// endless loop counts as one that may end after any round.
class Control {
public:
  explicit Control(const Flow &In);

  /// The nodes that run or not as \p Branch goes one way or another.
  llvm::BitVector decidedBy(NodeId Branch) const;

private:
  llvm::SmallVector<NodeId, 2> successorsOf(NodeId Id) const;

  const Flow &In;
  /// The nearest post-dominator of each node, or else the number of nodes.
  std::vector<NodeId> Meets;
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_CORE_CONTROL_H
