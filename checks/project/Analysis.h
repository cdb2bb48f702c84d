//===--- Analysis.h - The hazards of one translation unit -------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_PROJECT_ANALYSIS_H
#define AWAITLINT_CHECKS_PROJECT_ANALYSIS_H

#include "checks/core/Core.h"
#include "checks/lowering/Program.h"
#include "checks/project/Roots.h"
#include "checks/rules/Rules.h"

namespace awaitlint {

enum class DumpKind : uint8_t { None, Events, Summaries };

struct AnalysisOptions {
  std::vector<std::string> ModelFiles;
  /// Headers to lint even if they seem to be a library's.
  std::vector<std::string> OwnFiles;
  DumpKind Dump = DumpKind::None;
  uint64_t MaxSteps = Flows::DefaultMaxSteps;
  /// The model whose names must all be declared in the translation unit.
  std::string Verify;
  /// Where to write this file's bundle, and the bundles of others to link.
  std::string Export;
  std::vector<std::string> Imports;
};

/// Holds what the checks of one translation unit share.
class Analysis {
public:
  /// The first call for \p Context makes the flows, which end with it.
  static Analysis &of(clang::ASTContext &Context,
                      const AnalysisOptions &Options);

  /// The analysis of \p Context, if a check has run it.
  static const Analysis *find(const clang::ASTContext &Context);

  const UserFunctions &functions() const { return Own; }
  /// In order of rank. There are none if the analysis could not start.
  Findings findingsOf(const Rule &Checked);
  /// For tests of a check's state. Null if the analysis could not start.
  Core *core() { return Facts ? &*Facts : nullptr; }
  /// Hands the mistakes in models and annotations, and the functions that were
  /// skipped, to the first who asks.
  std::vector<AnnotationError> takeErrors() {
    return std::exchange(Errors, {});
  }

private:
  Analysis(clang::ASTContext &Context, std::unique_ptr<Model> Entries,
           const AnalysisOptions &Options);
  llvm::Error run(clang::ASTContext &Context, const AnalysisOptions &Options);
  llvm::Error exportBundle(const clang::SourceManager &Sources,
                           const AnalysisOptions &Options);

  std::unique_ptr<Model> Entries;
  DeclLookup Lookup;
  Ownership Owners;
  Classifier Roles;
  Program Functions;
  Flows Resolved;
  std::optional<Core> Facts;

  std::vector<AnnotationError> Errors;
  UserFunctions Own;
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_PROJECT_ANALYSIS_H
