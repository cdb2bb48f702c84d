//===--- Thinning.h - Keeps a summary from growing with depth ---*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_FLOW_DATAFLOW_THINNING_H
#define AWAITLINT_CHECKS_FLOW_DATAFLOW_THINNING_H

#include "checks/flow/dataflow/Summary.h"

namespace awaitlint {

/// The paths to an event can double with each level of calls. This keeps a few
/// of those that are alike, for each call in \p Graph.
void thin(const Function &Graph, Summary &Solved);

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_FLOW_DATAFLOW_THINNING_H
