//===--- SpawnLoops.h - What caps a loop that spawns ------------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_FLOW_DATAFLOW_SPAWNLOOPS_H
#define AWAITLINT_CHECKS_FLOW_DATAFLOW_SPAWNLOOPS_H

#include "checks/flow/dataflow/Interpreter.h"

namespace awaitlint {

/// Reports each of \p Spawns whose loop runs as often as input says, with no
/// cap. It is then no longer a concern of the function's callers.
void judgeSpawnLoops(const Function &Graph,
                     const std::set<RepeatedSpawn> &Spawns, Summary &Solved);

/// Whether \p Test, made in \p Callee, may cap a loop in a caller. Adds the
/// flag Decides if it does so wherever the call stands.
bool concernsCaller(const Function &Callee, const Summary &Solved,
                    Effect &Test);

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_FLOW_DATAFLOW_SPAWNLOOPS_H
