//===--- Solution.h - The checks' view of one file --------------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_PROJECT_SOLUTION_H
#define AWAITLINT_CHECKS_PROJECT_SOLUTION_H

#include "checks/core/Core.h"
#include "checks/model/DeclLookup.h"
#include "checks/rules/Rules.h"

namespace awaitlint {

enum class DumpKind : uint8_t { None, Events, Summaries };

struct SolveOptions {
  DumpKind Dump = DumpKind::None;
  uint64_t MaxSteps = Flows::DefaultMaxSteps;
};

/// The flows below the roots of one file, whether its graphs come from an AST
/// or from bundles.
class Solution {
public:
  Solution(FunctionSource &Functions, llvm::ArrayRef<FunctionId> Roots,
           const SolveOptions &Options);

  Core &core() { return Facts; }

  /// Warnings come first, and then the lower ranks.
  Findings findingsOf(const Rule &Checked);

  /// Hands the functions that were skipped to the first who asks.
  std::vector<AnnotationError> takeErrors() {
    return std::exchange(Errors, {});
  }

private:
  Flows Resolved;
  Core Facts;
  std::vector<AnnotationError> Errors;
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_PROJECT_SOLUTION_H
