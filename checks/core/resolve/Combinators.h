//===--- Combinators.h - Races, joins and adapters --------------*- C++ -*-===//
//
// A combinator has a branch for each way that it can end. Each writes the
// winner into the result, so that the program's own tests pick their branch.
//
//===----------------------------------------------------------------------===//

#ifndef AWAITLINT_CHECKS_CORE_RESOLVE_COMBINATORS_H
#define AWAITLINT_CHECKS_CORE_RESOLVE_COMBINATORS_H

#include "checks/core/resolve/Awaits.h"

namespace awaitlint {

// Each runs the call at the end of Origin, whose arguments are Given.

void race(FlowWriter &W, Trail Origin, llvm::ArrayRef<Passed> Given,
          const Delivery &Result);
void join(FlowWriter &W, Trail Origin, llvm::ArrayRef<Passed> Given,
          const Delivery &Result, Place Frame);
void adapt(FlowWriter &W, Trail Origin, llvm::ArrayRef<Passed> Given,
           const Delivery &Result);

/// Runs a call whose token cancels it when time is up.
void runToDeadline(FlowWriter &W, const fact::Task &Task, Place Holder,
                   const Delivery &Result);

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_CORE_RESOLVE_COMBINATORS_H
