//===--- Routine.h - A library's coroutine, made from its entry -*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_LOWERING_ROUTINE_H
#define AWAITLINT_CHECKS_LOWERING_ROUTINE_H

#include "checks/graph/Function.h"

namespace awaitlint {

/// Writes into \p Graph what the call \p Site does with the callables that it
/// is given, as a coroutine with the call's arguments as its parameters. The
/// loops and continuations of a library then need no analysis of their own.
void lowerRoutine(const CallSite &Site, Function &Graph, PlaceTable &Places);

/// Whether a call with \p Entry is lowered that way.
inline bool needsRoutine(const FunctionEntry &Entry) {
  return Entry.Role == FunctionRole::Chain ||
         Entry.Role == FunctionRole::Repeat ||
         (Entry.Role == FunctionRole::Spawn && !Entry.Keeps) ||
         (Entry.Role == FunctionRole::Invoke && Entry.Keeps);
}

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_LOWERING_ROUTINE_H
