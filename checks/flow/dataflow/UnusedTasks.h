//===--- UnusedTasks.h - Lazy work that nothing runs ------------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_FLOW_DATAFLOW_UNUSEDTASKS_H
#define AWAITLINT_CHECKS_FLOW_DATAFLOW_UNUSEDTASKS_H

#include "checks/flow/dataflow/Summary.h"

namespace awaitlint {

/// The hazard, if the call \p Made gives work that needs an await and gets none
/// on any path. \p After are the states that the call leads to.
std::optional<Hazard> findUnusedTask(Trail Made, const States &After);

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_FLOW_DATAFLOW_UNUSEDTASKS_H
