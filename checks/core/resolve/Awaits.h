//===--- Awaits.h - What running a task does --------------------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_CORE_RESOLVE_AWAITS_H
#define AWAITLINT_CHECKS_CORE_RESOLVE_AWAITS_H

#include "checks/core/resolve/FlowWriter.h"

namespace awaitlint {

/// Where the result of work goes, and what its type says of it.
struct Delivery {
  Place Dest;
  Holdings Holds = {};
  /// Which members of a tuple are a status.
  std::vector<bool> Statuses = {};
  bool IsVoid = false;
  bool IsOptional = false;
  /// It is taken with no await, from a future that may well be ready.
  bool IsAtHand = false;

  /// Whether a failure of \p Site arrives as a value.
  bool hasStatus(const CallSite &Site) const {
    return Site.ReportsStatus || (!Statuses.empty() && Statuses.front());
  }
};

void resolveAwait(FlowWriter &W, const event::Await &Await);

/// Runs \p Work to its end.
void run(FlowWriter &W, const Operand &Work, const Delivery &Result);
/// Runs \p Task, whose arguments are in \p Frame, with no regard to a deadline.
void runTask(FlowWriter &W, const fact::Task &Task, Place Frame,
             const Delivery &Result);
/// Runs the operation at the end of \p Origin. One that is awaited has a \p
/// Frame.
void operate(FlowWriter &W, Trail Origin, llvm::ArrayRef<Passed> Given,
             const Delivery &Result, Place Frame = {});
/// Waits for work of which only the type is known, and for its result.
void waitBlindly(FlowWriter &W, action::Wait Waited, const Delivery &Result,
                 Trail Site);

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_CORE_RESOLVE_AWAITS_H
