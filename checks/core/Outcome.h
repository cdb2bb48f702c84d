//===--- Outcome.h - What comes of a mark in one flow -----------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_CORE_OUTCOME_H
#define AWAITLINT_CHECKS_CORE_OUTCOME_H

#include "checks/core/Frontier.h"

namespace awaitlint {

struct Outcome {
  struct Exit {
    MarkId Mark = 0;
    bool Throws = false;
    CallPath Milestone;
    Alternatives Known = {};
  };
  struct Report {
    CallPath Where;
    /// The mark as it came to the top of that path, and as it was reported.
    MarkId Arriving = 0;
    MarkId Reported = 0;
    CallPath Milestone = {};
  };

  std::vector<Exit> Exits;
  std::vector<Report> Reports;

  // Each returns whether it added anything.
  bool add(const Token &Leaving, bool Throws);
  /// Of the paths from one node to one leaf, the first stands for all.
  bool add(const Report &New);
  bool add(const Outcome &Other);

private:
  llvm::DenseSet<std::tuple<NodeId, const Node *, MarkId>> Reported;
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_CORE_OUTCOME_H
