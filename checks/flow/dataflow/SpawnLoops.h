//===--- SpawnLoops.h - What caps a loop that spawns ------------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_FLOW_DATAFLOW_SPAWNLOOPS_H
#define AWAITLINT_CHECKS_FLOW_DATAFLOW_SPAWNLOOPS_H

#include "checks/flow/dataflow/Interpreter.h"

namespace awaitlint {

/// Reports each of \p Spawns whose loop runs as often as input says, with no
/// cap. It is then no longer a concern of the function's callers.
void judgeSpawnLoops(const Function &Graph,
                     const std::set<RepeatedSpawn> &Spawns, Summary &Solved);

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_FLOW_DATAFLOW_SPAWNLOOPS_H
