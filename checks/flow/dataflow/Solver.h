//===--- Solver.h - Runs functions to a fixed point -------------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_FLOW_DATAFLOW_SOLVER_H
#define AWAITLINT_CHECKS_FLOW_DATAFLOW_SOLVER_H

#include "checks/flow/dataflow/Summary.h"
#include "llvm/ADT/DenseSet.h"
#include <map>

namespace awaitlint {

enum class WorkUse : uint8_t { Raced, Spawned };

/// Solves each function once for each entry state that it is called with.
class Solver {
public:
  /// The limit on the steps of one run of one function. A step carries one fact
  /// over one event.
  static constexpr uint64_t DefaultMaxSteps = 50'000'000;

  Solver(FunctionSource &Functions, uint64_t MaxSteps)
      : Functions(Functions), MaxSteps(MaxSteps) {}

  /// Null if the call is recursive or one of too many, or the callee is
  /// skipped.
  const Summary *summaryOf(FunctionId Id, State Entry);
  /// The summary for a caller of whom nothing is known. Its hazards are the
  /// function's own. Null if it is being solved, or is skipped.
  const Summary *rootSummaryOf(FunctionId Id);
  const std::map<FunctionId, Summary> &rootSummaries() const { return Roots; }
  bool isCalled(FunctionId Id) const { return Contexts.contains(Id); }
  /// The functions that passed the limit on steps.
  const std::set<FunctionId> &skipped() const { return Skipped; }
  /// Lets each function be solved for as many more entry states as at first.
  void renewQuotas() { Spent.clear(); }

  FunctionSource &functions() { return Functions; }
  TrailTable &trails() { return Trails; }

  /// Each call whose task is raced or spawned, with its callee's name if
  /// nothing is known of that.
  using WorkSites = std::map<std::pair<WorkUse, clang::SourceLocation>,
                             std::optional<std::string>>;
  WorkSites Sites;

private:
  struct Usage {
    unsigned Contexts = 0;
    uint64_t Steps = 0;
  };

  std::optional<Summary> solve(FunctionId Id, State Entry);
  std::optional<Summary> reachFixedPoint(FunctionId Id, State Entry);

  FunctionSource &Functions;
  uint64_t MaxSteps;
  TrailTable Trails;
  std::map<FunctionId, std::map<State, Summary>> Contexts;
  std::map<FunctionId, Summary> Roots;
  llvm::DenseSet<FunctionId> Active;
  std::map<FunctionId, Usage> Spent;
  std::set<FunctionId> Skipped;
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_FLOW_DATAFLOW_SOLVER_H
