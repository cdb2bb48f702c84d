//===--- Analysis.h - The hazards of one translation unit -------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_FLOW_ANALYSIS_H
#define AWAITLINT_CHECKS_FLOW_ANALYSIS_H

#include "checks/flow/Roots.h"
#include "checks/flow/dataflow/Solver.h"
#include "checks/flow/lowering/Program.h"

namespace awaitlint {

enum class DumpKind : uint8_t { None, Events, Summaries };

struct AnalysisOptions {
  std::vector<std::string> ModelFiles;
  /// Headers to lint even if they seem to be a library's.
  std::vector<std::string> OwnFiles;
  DumpKind Dump = DumpKind::None;
  uint64_t MaxSteps = Solver::DefaultMaxSteps;
  /// The model whose names must all be declared in the translation unit.
  std::string Verify;
  /// Where to write this file's bundle, and the bundles of others to link.
  std::string Export;
  std::vector<std::string> Imports;
};

/// What decides which way out is safe for an operand that loses.
struct AdviceCase {
  std::optional<CancelGrade> Grade;
  bool MayLend = true;
  bool MayResume = true;
};

/// Runs the flow layer once for all the checks.
class Analysis {
public:
  /// The first call for \p Context runs the analysis, which ends with it.
  static Analysis &of(clang::ASTContext &Context,
                      const AnalysisOptions &Options);

  /// The analysis of \p Context, if a check has run it.
  static const Analysis *find(const clang::ASTContext &Context);

  const UserFunctions &functions() const { return Own; }
  llvm::ArrayRef<Hazard> hazards() const { return Hazards; }
  /// The hazards that are reported at the same place as \p Found, in its check.
  llvm::ArrayRef<Hazard> hazardsAt(const Hazard &Found) const;
  /// Hands the mistakes in models and annotations, and the functions that were
  /// skipped, to the first who asks.
  std::vector<AnnotationError> takeErrors() {
    return std::exchange(Errors, {});
  }

  /// The first of \p Advices that fits \p Case and that the library can follow.
  llvm::StringRef advise(llvm::ArrayRef<Advice> Advices,
                         const AdviceCase &Case = {}) const;

private:
  Analysis(clang::ASTContext &Context, std::unique_ptr<Model> Entries,
           const AnalysisOptions &Options);
  llvm::Error run(clang::ASTContext &Context, const AnalysisOptions &Options);
  bool isReapedElsewhere(Place Group);

  std::unique_ptr<Model> Entries;
  DeclLookup Lookup;
  Ownership Owners;
  Classifier Roles;
  Program Functions;
  Solver Engine;
  std::vector<Hazard> Hazards;
  std::vector<AnnotationError> Errors;
  UserFunctions Own;
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_FLOW_ANALYSIS_H
