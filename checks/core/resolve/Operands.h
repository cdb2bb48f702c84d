//===--- Operands.h - The work that a combinator is given -------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_CORE_RESOLVE_OPERANDS_H
#define AWAITLINT_CHECKS_CORE_RESOLVE_OPERANDS_H

#include "checks/core/resolve/FlowWriter.h"

namespace awaitlint {

using Operands = llvm::SmallVector<Operand, 2>;

/// The operands of the call at the end of \p Origin. Those of a combinator are
/// taken out of their adapters.
Operands operandsOf(FlowWriter &W, Trail Origin, llvm::ArrayRef<Passed> Given);

/// Whether \p Work has been used up, and so fails before it can suspend.
bool isRefused(FlowWriter &W, const Operand &Work);

inline action::Poll pollOf(const Operand &Work, bool IsRaced = false) {
  return {Work.Holder,
          Work.Traits ? std::optional(Work.Traits->Await) : std::nullopt,
          IsRaced};
}

/// Adds \p Work to the flow, with what is known of it now.
Contestant &enterRace(FlowWriter &W, const Operand &Work);

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_CORE_RESOLVE_OPERANDS_H
