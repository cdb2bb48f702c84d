//===--- Evaluate.h - What an action does to scalars ------------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_CORE_EVALUATE_H
#define AWAITLINT_CHECKS_CORE_EVALUATE_H

#include "checks/core/Flow.h"
#include "checks/core/Scalars.h"

namespace awaitlint {

/// Whether code that is out of sight, and other tasks, change a flag.
enum class Flags : uint8_t {
  MayChange,
  /// A flag that is set beside a mark may be all that keeps it harmless.
  Stay,
};

/// The kinds of action that evaluate() reads.
ActionKinds scalarActions();

/// Carries \p Known over \p At, which is no call of a known body. Returns false
/// if the path can't go on.
bool evaluate(Point At, Scalars &Known, Flags Trust);

/// Forgets what another task may change while \p In is suspended.
void forgetShared(const Flow &In, Scalars &Known);

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_CORE_EVALUATE_H
