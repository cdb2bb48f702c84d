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
  explicit Solver(FunctionSource &Functions) : Functions(Functions) {}

  /// Null if the call is recursive, too deep, or one of too many.
  const Summary *summaryOf(FunctionId Id, State Entry);
  /// The summary for a caller of whom nothing is known. Its hazards are the
  /// function's own.
  const Summary *rootSummaryOf(FunctionId Id);
  const std::map<FunctionId, Summary> &rootSummaries() const { return Roots; }
  bool isCalled(FunctionId Id) const { return Contexts.contains(Id); }

  FunctionSource &functions() { return Functions; }
  TrailTable &trails() { return Trails; }

  /// Each call whose task is raced or spawned, with its callee's name if
  /// nothing is known of that.
  using WorkSites = std::map<std::pair<WorkUse, clang::SourceLocation>,
                             std::optional<std::string>>;
  WorkSites Sites;

private:
  Summary solve(FunctionId Id, State Entry);

  FunctionSource &Functions;
  TrailTable Trails;
  std::map<FunctionId, std::map<State, Summary>> Contexts;
  std::map<FunctionId, Summary> Roots;
  llvm::DenseSet<FunctionId> Active;
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_FLOW_DATAFLOW_SOLVER_H
