//===--- Tasks.h - Calls that make or start work ----------------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_CORE_RESOLVE_TASKS_H
#define AWAITLINT_CHECKS_CORE_RESOLVE_TASKS_H

#include "checks/core/resolve/Invoke.h"

namespace awaitlint {

/// What the work in \p Frame refers to outside itself.
llvm::ArrayRef<Loan> loansOf(FlowWriter &W, Place Frame);

/// The argument that the spawn \p Site puts its task in.
std::optional<unsigned> groupOf(const CallSite &Site);
/// Whether the work that \p Site is given moves to a pool for blocking work.
bool movesToPool(const CallSite &Site, bool IsAwaited);

/// Puts the work of the call \p Site in \p Dest, and starts it if it is eager.
/// A coroutine with a \p Body gets \p Slots as its parameters.
void makeTask(FlowWriter &W, const CallSite &Site, Place Dest, FunctionId Body,
              bool IsWork, llvm::ArrayRef<Slot> Slots = {});
/// Whether the next event awaits \p Holder.
bool isAwaitedAtOnce(const FlowWriter &W, Place Holder);

void spawn(FlowWriter &W, const CallSite &Site, Place Dest);

/// Starts an operation that tells a callback of its end, and needs its buffers
/// until then.
void startOperation(FlowWriter &W, const CallSite &Site,
                    llvm::ArrayRef<Passed> Given);

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_CORE_RESOLVE_TASKS_H
