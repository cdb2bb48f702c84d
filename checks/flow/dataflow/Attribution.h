//===--- Attribution.h - Whose hazard it is ---------------------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_FLOW_DATAFLOW_ATTRIBUTION_H
#define AWAITLINT_CHECKS_FLOW_DATAFLOW_ATTRIBUTION_H

#include "checks/flow/dataflow/Solver.h"

namespace awaitlint {

/// Places the hazards that a caller can rule out, once all roots are solved.
/// Such a hazard is a function's own if every caller in sight leaves it open,
/// and otherwise belongs to the callers that do.
class Attribution {
public:
  explicit Attribution(const Solver &Engine, FunctionSource &Functions);

  /// Whether to report \p Found, which comes from the summary of a root.
  bool stands(const Hazard &Found) const;

private:
  bool isOwn(HazardKind Kind, Trail At) const;

  llvm::DenseMap<const Function *, const Summary *> Roots;
  /// The summaries of the calls that some outermost function leads to.
  llvm::DenseMap<const Function *, llvm::SmallVector<const Summary *>> Calls;
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_FLOW_DATAFLOW_ATTRIBUTION_H
