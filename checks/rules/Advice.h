//===--- Advice.h - Picks a way out from a model ----------------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_RULES_ADVICE_H
#define AWAITLINT_CHECKS_RULES_ADVICE_H

#include "checks/core/Core.h"

namespace awaitlint {

/// What decides which way out is safe for an operand that loses.
struct AdviceCase {
  std::optional<CancelGrade> Grade;
  bool MayLend = true;
  bool MayResume = true;
};

/// The first of \p Advices that fits \p Case and that the library can follow.
inline llvm::StringRef pickAdvice(const Core &Facts,
                                  llvm::ArrayRef<Advice> Advices,
                                  const AdviceCase &Case = {}) {
  for (const Advice &Each : Advices)
    if ((!Each.For || Each.For == Case.Grade) &&
        (Case.MayLend || !Each.Lends) && (Case.MayResume || !Each.Resumes) &&
        (Each.Needs.empty() || Facts.Declares(Each.Needs)))
      return Each.Text;
  return {};
}

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_RULES_ADVICE_H
