//===--- Rules.h - The registry of checks -----------------------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_RULES_RULES_H
#define AWAITLINT_CHECKS_RULES_RULES_H

#include "checks/rules/Finding.h"

namespace awaitlint {

class Core;

Findings checkAwaitAfterCompletion(Core &Facts);
Findings checkBlockingCall(Core &Facts);
Findings checkCallWithoutReady(Core &Facts);
Findings checkCancelUnsafeSelect(Core &Facts);
Findings checkDanglingBorrow(Core &Facts);
Findings checkDiscardedTask(Core &Facts);
Findings checkFuturelock(Core &Facts);
Findings checkLockAcrossAwait(Core &Facts);
Findings checkThreadLocalAcrossAwait(Core &Facts);
Findings checkTimeoutDropsHandle(Core &Facts);
Findings checkUnboundedSpawn(Core &Facts);

struct Rule {
  llvm::StringRef Name;
  Findings (*Check)(Core &);
  /// The flag, if it has one, that hides its optional findings.
  llvm::StringRef Option = {};
};

inline constexpr Rule Rules[] = {
    {"async-await-after-completion", checkAwaitAfterCompletion},
    {"async-blocking-call", checkBlockingCall},
    {"async-call-without-ready", checkCallWithoutReady},
    {"async-cancel-unsafe-select", checkCancelUnsafeSelect, "SingleThreaded"},
    {"async-dangling-borrow", checkDanglingBorrow},
    {"async-discarded-task", checkDiscardedTask},
    {"async-futurelock", checkFuturelock},
    {"async-lock-across-await", checkLockAcrossAwait},
    {"async-thread-local-across-await", checkThreadLocalAcrossAwait},
    {"async-timeout-drops-handle", checkTimeoutDropsHandle},
    {"async-unbounded-spawn", checkUnboundedSpawn, "IgnoreAcceptLoops"},
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_RULES_RULES_H
