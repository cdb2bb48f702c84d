//===--- Advice.h - Picks a way out from a model ----------------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_RULES_ADVICE_H
#define AWAITLINT_CHECKS_RULES_ADVICE_H

#include "checks/model/Entries.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace awaitlint {

/// What decides which way out is safe for an operand that loses.
struct AdviceCase {
  std::optional<CancelGrade> Grade;
  bool MayLend = true;
  bool MayResume = true;
};

/// The first of \p Advices that fits \p Case .
inline llvm::StringRef pickAdvice(llvm::ArrayRef<Advice> Advices,
                                  const AdviceCase &Case = {}) {
  for (const Advice &Each : Advices)
    if ((!Each.For || Each.For == Case.Grade) &&
        (Case.MayLend || !Each.Lends) && (Case.MayResume || !Each.Resumes))
      return Each.Text;
  return {};
}

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_RULES_ADVICE_H
