//===--- Attribution.h - Places what a caller can rule out ------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_CORE_ATTRIBUTION_H
#define AWAITLINT_CHECKS_CORE_ATTRIBUTION_H

#include "checks/core/CallPath.h"
#include "checks/core/Core.h"

namespace awaitlint {

/// What the function at the top of a path does about the hazard at its leaf.
enum class Stance : uint8_t {
  RulesOut,
  /// It never gets there, and so has no say in where the hazard is reported.
  Misses,
  LeavesOpen,
  /// No caller further out can rule it out any more.
  Settles,
  /// The same, but it only starts the faulty task, and so gets no finding.
  Spawns,
};

/// Returns where to report each of \p Hazards. One is its function's own if
/// every caller in sight leaves it open, and otherwise belongs to the callers
/// that do.
std::vector<CallPath>
attribute(Core &Facts, llvm::ArrayRef<CallPath> Hazards,
          llvm::function_ref<Stance(const CallPath &)> StanceOf);

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_CORE_ATTRIBUTION_H
