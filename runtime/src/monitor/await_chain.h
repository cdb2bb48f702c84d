// Reads where a stack of frames is suspended.

#ifndef AWAITLINT_RT_SRC_MONITOR_AWAIT_CHAIN_H
#define AWAITLINT_RT_SRC_MONITOR_AWAIT_CHAIN_H

#include <awaitlint/rt/detail/frame.h>
#include <awaitlint/rt/hazard.h>

namespace awaitlint::rt::detail {

/// The awaits from `outermost`, or else the task's root, down to `innermost`.
/// It leaves out the runtime's own wrappers, and frames that have not started.
AwaitChain await_chain(const Frame* innermost,
                       const Frame* outermost = nullptr);

bool same_chain(const AwaitChain& left, const AwaitChain& right) noexcept;

} // namespace awaitlint::rt::detail

#endif // AWAITLINT_RT_SRC_MONITOR_AWAIT_CHAIN_H
