//===--- Rules.h - The registry of checks -----------------------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_RULES_RULES_H
#define AWAITLINT_CHECKS_RULES_RULES_H

#include "checks/rules/Finding.h"

namespace awaitlint {

class Core;

Findings checkAwaitAfterCompletion(Core &Facts);
Findings checkAwaiterMisuse(Core &Facts);
Findings checkBlockingCall(Core &Facts);
Findings checkBusyLoop(Core &Facts);
Findings checkCallWithoutReady(Core &Facts);
Findings checkCancelUnsafeSelect(Core &Facts);
Findings checkConcurrentIo(Core &Facts);
Findings checkDanglingBorrow(Core &Facts);
Findings checkDeadlock(Core &Facts);
Findings checkDiscardedTask(Core &Facts);
Findings checkFuturelock(Core &Facts);
Findings checkInvalidatedAcrossAwait(Core &Facts);
Findings checkLockAcrossAwait(Core &Facts);
Findings checkLostException(Core &Facts);
Findings checkSkippedClose(Core &Facts);
Findings checkThisAfterAwait(Core &Facts);
Findings checkThreadLocalAcrossAwait(Core &Facts);
Findings checkTimeoutDropsHandle(Core &Facts);
Findings checkUnboundedSpawn(Core &Facts);
Findings checkWrongExecutor(Core &Facts);

struct Rule {
  llvm::StringRef Name;
  Findings (*Check)(Core &);
  /// The flag, if it has one, that hides its optional findings.
  llvm::StringRef Option = {};
  /// Too many of its findings on unseen code are false for them to fail a run.
  bool GivesRemarks = false;
};

inline constexpr Rule Rules[] = {
    {"async-await-after-completion", checkAwaitAfterCompletion},
    {"async-awaiter-misuse", checkAwaiterMisuse},
    {"async-blocking-call", checkBlockingCall},
    {"async-busy-loop", checkBusyLoop},
    {"async-call-without-ready", checkCallWithoutReady},
    {"async-cancel-unsafe-select", checkCancelUnsafeSelect, "SingleThreaded"},
    {"async-concurrent-io", checkConcurrentIo},
    {"async-dangling-borrow", checkDanglingBorrow},
    {"async-deadlock", checkDeadlock},
    {"async-discarded-task", checkDiscardedTask},
    {"async-futurelock", checkFuturelock},
    {"async-invalidated-across-await", checkInvalidatedAcrossAwait, {}, true},
    {"async-lock-across-await", checkLockAcrossAwait},
    {"async-lost-exception", checkLostException},
    {"async-skipped-close", checkSkippedClose, {}, true},
    {"async-this-after-await", checkThisAfterAwait, {}, true},
    {"async-thread-local-across-await", checkThreadLocalAcrossAwait},
    {"async-timeout-drops-handle", checkTimeoutDropsHandle},
    {"async-unbounded-spawn", checkUnboundedSpawn, "IgnoreAcceptLoops"},
    {"async-wrong-executor", checkWrongExecutor},
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_RULES_RULES_H
