//===--- Readiness.h - Whether a call can wait at all -----------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_RULES_BLOCKING_READINESS_H
#define AWAITLINT_CHECKS_RULES_BLOCKING_READINESS_H

#include "checks/core/Origins.h"

namespace awaitlint {

class Readiness {
public:
  explicit Readiness(Core &Facts);

  /// Whether the blocking call at the leaf of \p Path returns at once.
  bool cannotWait(const CallPath &Path);

private:
  bool isReadyFuture(const CallPath &Path);
  bool isOutOfReach(const CallPath &Path);
  bool looksUpAddress(const CallPath &Path);

  Core &Facts;
  History Past;
  History Texts;
  Origins Made;
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_RULES_BLOCKING_READINESS_H
