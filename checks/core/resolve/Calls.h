//===--- Calls.h - What a call does at once ---------------------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_CORE_RESOLVE_CALLS_H
#define AWAITLINT_CHECKS_CORE_RESOLVE_CALLS_H

#include "checks/core/resolve/Invoke.h"

namespace awaitlint {

using Arguments = llvm::SmallVector<Passed, 4>;

/// The arguments of \p Site as the call is made, or else as \p Frame holds
/// them.
Arguments argumentsOf(FlowWriter &W, const CallSite &Site, Place Frame = {});
/// The object that the entry of \p Site works on, if any.
Place subjectOf(const CallSite &Site, llvm::ArrayRef<Passed> Given);

/// What the parameters of \p Callee get from \p Given.
llvm::SmallVector<Slot> slotsFor(FlowWriter &W, const Function &Callee,
                                 llvm::ArrayRef<Passed> Given);

void resolveCall(FlowWriter &W, const event::Call &Call);

/// Writes what a callee with no body may do to the arguments that it can
/// change.
void release(FlowWriter &W, const CallSite &Site, llvm::ArrayRef<Passed> Given,
             bool IsHidden);
/// Writes that code which is out of sight works on \p Object.
void touch(FlowWriter &W, Place Object, bool IsDestructor = false);

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_CORE_RESOLVE_CALLS_H
