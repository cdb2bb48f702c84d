//===--- Coverage.h - What the analysis did not understand ------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_PROJECT_COVERAGE_H
#define AWAITLINT_CHECKS_PROJECT_COVERAGE_H

#include "checks/core/Core.h"

namespace awaitlint {

struct GapSite {
  const Gap *What;
  clang::SourceLocation Loc;
  /// The callee gives something to await, and so may be a race or a timeout.
  bool IsAwaitable;
};

/// The calls in the file's own code that depend on something of which neither a
/// body nor a model tells.
std::vector<GapSite> findGaps(Core &Facts);

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_PROJECT_COVERAGE_H
