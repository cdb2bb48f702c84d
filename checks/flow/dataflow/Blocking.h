//===--- Blocking.h - Calls that stall a coroutine --------------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_FLOW_DATAFLOW_BLOCKING_H
#define AWAITLINT_CHECKS_FLOW_DATAFLOW_BLOCKING_H

#include "checks/flow/dataflow/Summary.h"

namespace awaitlint {

/// Reports the calls that block in a coroutine. A plain function keeps them as
/// effects, since only its callers know where it runs.
void judgeBlocking(const Function &Graph, Summary &Solved);

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_FLOW_DATAFLOW_BLOCKING_H
