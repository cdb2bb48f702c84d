//===--- Frontier.h - The paths that are still to be followed ---*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_CORE_FRONTIER_H
#define AWAITLINT_CHECKS_CORE_FRONTIER_H

#include "checks/core/CallPath.h"
#include "checks/core/Scalars.h"
#include <set>

namespace awaitlint {

/// Numbers the marks of one property.
using MarkId = unsigned;

/// What one path carries.
struct Token {
  MarkId Mark = 0;
  Scalars Known = {};
  /// A point on the way that a finding may tell of.
  CallPath Milestone = {};
};

/// A work list for one flow. Where paths meet, those with the same mark merge
/// and the others stay apart: property simulation, as in Das, Lerner and
/// Seigle, "ESP", PLDI 2002.
class Frontier {
public:
  explicit Frontier(const Flow &In) : In(In) {}

  /// With \p Merges, the node counts as a join.
  void add(NodeId Id, Token Arriving, bool Merges = false);
  void addAfter(NodeId Id, Token Arriving, bool Merges = false);
  /// Sends a path on from the call \p Id, which has returned or thrown.
  void addAfterCall(NodeId Id, Token Arriving, bool Throws);
  std::optional<std::pair<NodeId, Token>> next();

private:
  struct Merged {
    CallPath Milestone;
    Alternatives Known;
  };

  const Flow &In;

  llvm::SmallVector<std::pair<NodeId, Token>, 4> Ready;
  llvm::DenseMap<std::pair<NodeId, MarkId>, Merged> Seen;
  /// The lowest comes first, so that a join mostly waits for all its paths.
  std::set<std::pair<NodeId, MarkId>> Waiting;
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_CORE_FRONTIER_H
