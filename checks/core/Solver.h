//===--- Solver.h - Follows one check's marks through calls -----*- C++ -*-===//
//
// A candidate is found with no regard to scalars, which is cheap. It is then
// replayed with them, from the entry of its function.
//
//===----------------------------------------------------------------------===//

#ifndef AWAITLINT_CHECKS_CORE_SOLVER_H
#define AWAITLINT_CHECKS_CORE_SOLVER_H

#include "checks/core/Core.h"
#include "checks/core/Outcome.h"
#include "checks/core/Tracker.h"

namespace awaitlint {

/// A mark, and the action that makes it.
struct Birth {
  CallPath Path;
  /// In the names of the path's leaf. None if the action only reports.
  std::optional<MarkId> Mark;
};

struct Candidate {
  Birth From;
  Outcome Result;
};

class Solver {
public:
  /// Accepts the nodes that a replay must not pass.
  using Barrier = llvm::function_ref<bool(NodeId)>;

  Solver(Core &Facts, Tracker &Marks)
      : Facts(Facts), Marks(Marks), Touched(Marks.Is.Changes) {}

  Core &Facts;
  Tracker &Marks;
  Footprint Touched;

  /// The marks that \p In makes or gets back from a callee, if they lead to a
  /// report or leave it.
  const std::vector<Candidate> &candidatesOf(const Flow &In);

  /// What comes of \p From on the paths that scalars allow.
  Outcome replay(const Birth &From, Barrier Stops = {}) {
    return replay(From, {}, Stops);
  }
  /// Whether scalars allow a run that follows \p Path.
  bool canReach(const CallPath &Path) { return canReach(Path, {}); }

  /// What \p Callee makes of \p Mark. With no \p Known, scalars play no part.
  const Outcome &summaryOf(const Flow &Callee, MarkId Mark,
                           std::optional<Scalars> Known);

private:
  using Arrivals = llvm::DenseMap<NodeId, Alternatives>;

  std::vector<Candidate> findCandidates(const Flow &In);
  /// The scalars with which a run from \p Entry comes to each call or birth.
  const Arrivals &arrivalsOf(const Flow &In, Scalars Entry);
  Outcome replay(const Birth &From, const Scalars &Entry, Barrier Stops);
  bool canReach(const CallPath &Path, const Scalars &Entry);

  Summaries<const Flow *, std::vector<Candidate>> Candidates;
  Summaries<std::tuple<const Flow *, MarkId, std::optional<Scalars>>, Outcome>
      Calls;
  std::map<std::pair<const Flow *, MarkId>, std::set<Scalars>> Contexts;
  std::map<std::pair<const Flow *, Scalars>, Arrivals> Prefixes;
  std::map<std::tuple<const void *, MarkId, Scalars>, Outcome> Replays;
  /// Each keeps its path, so that no other takes on the same identity.
  std::map<std::pair<const void *, Scalars>, std::pair<CallPath, bool>>
      Reachable;
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_CORE_SOLVER_H
