//===--- Solver.h - Runs functions to a fixed point -------------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_FLOW_DATAFLOW_SOLVER_H
#define AWAITLINT_CHECKS_FLOW_DATAFLOW_SOLVER_H

#include "checks/flow/dataflow/Summary.h"
#include "llvm/ADT/DenseSet.h"
#include <map>

namespace awaitlint {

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

  FunctionSource &functions() { return Functions; }
  TrailTable &trails() { return Trails; }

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
