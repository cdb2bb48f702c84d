//===--- BorrowFix.h - Picks the edit that ends a loan ----------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_RULES_BORROW_BORROWFIX_H
#define AWAITLINT_CHECKS_RULES_BORROW_BORROWFIX_H

#include "checks/core/CallPath.h"
#include "checks/core/Core.h"

namespace awaitlint {

/// The work that is made or started at \p Birth needs \p Lent at \p Use, a path
/// from the flow of its leaf.
std::optional<Rewrite> findBorrowFix(Core &Facts, const CallPath &Birth,
                                     const Loan &Lent, const CallPath &Use);

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_RULES_BORROW_BORROWFIX_H
