//===--- Analysis.h - The hazards of one translation unit -------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_FLOW_ANALYSIS_H
#define AWAITLINT_CHECKS_FLOW_ANALYSIS_H

#include "checks/flow/dataflow/Solver.h"
#include "checks/flow/lowering/Program.h"

namespace awaitlint {

enum class DumpKind : uint8_t { None, Events, Summaries };

struct AnalysisOptions {
  std::vector<std::string> ModelFiles;
  DumpKind Dump = DumpKind::None;
  uint64_t MaxSteps = Solver::DefaultMaxSteps;
  /// The model whose names must all be declared in the translation unit.
  std::string Verify;
  /// Where to write this file's bundle, and the bundles of others to link.
  std::string Export;
  std::vector<std::string> Imports;
};

/// Runs the flow layer once for all the checks.
class Analysis {
public:
  /// The first call for \p Context runs the analysis, which ends with it.
  static Analysis &of(clang::ASTContext &Context,
                      const AnalysisOptions &Options);

  llvm::ArrayRef<Hazard> hazards() const { return Hazards; }
  /// Hands the mistakes in models and annotations, and the functions that were
  /// skipped, to the first who asks.
  std::vector<AnnotationError> takeErrors() {
    return std::exchange(Errors, {});
  }

  /// The first of \p Advices that fits \p Grade and that the library can
  /// follow.
  llvm::StringRef advise(llvm::ArrayRef<Advice> Advices,
                         std::optional<CancelGrade> Grade = std::nullopt,
                         bool MayLend = true) const;

private:
  Analysis(clang::ASTContext &Context, std::unique_ptr<Model> Entries,
           uint64_t MaxSteps);
  llvm::Error run(clang::ASTContext &Context, const AnalysisOptions &Options);
  bool isReapedElsewhere(Place Group);

  std::unique_ptr<Model> Entries;
  DeclLookup Lookup;
  Classifier Roles;
  Program Functions;
  Solver Engine;
  std::vector<Hazard> Hazards;
  std::vector<AnnotationError> Errors;
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_FLOW_ANALYSIS_H
