//===--- Analysis.h - What the checks of one AST share ----------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_PROJECT_ANALYSIS_H
#define AWAITLINT_CHECKS_PROJECT_ANALYSIS_H

#include "checks/lowering/Program.h"
#include "checks/project/Bundle.h"
#include "checks/project/Roots.h"
#include "checks/project/Solution.h"

namespace awaitlint {

struct AnalysisOptions : SolveOptions {
  std::vector<std::string> ModelFiles;
  /// The built-in models to leave out.
  std::vector<std::string> WithoutModels;
  /// Headers to lint even if they seem to be a library's.
  std::vector<std::string> OwnFiles;
  /// The model whose names must all be declared in the translation unit.
  std::string Verify;
  /// The file is solved later, from its bundle and those of other files.
  bool IsDeferred = false;
};

class Analysis {
public:
  /// The first call for \p Context makes the flows, which end with it.
  static Analysis &of(clang::ASTContext &Context,
                      const AnalysisOptions &Options);

  /// The analysis of \p Context, if a check has run it.
  static Analysis *find(const clang::ASTContext &Context);

  const UserFunctions &functions() const { return Own; }
  Program &program() { return Functions; }

  /// Null if the file is deferred, or the analysis could not start.
  Solution *solution() { return Solved ? &*Solved : nullptr; }

  llvm::ArrayRef<InferredEntry> inferred() {
    return Roles.inference().entries();
  }
  /// What the model that is verified leaves out.
  llvm::ArrayRef<std::string> unlisted() const { return Unlisted; }
  /// Hands the mistakes in models and annotations to the first who asks.
  std::vector<AnnotationError> takeErrors();

private:
  Analysis(clang::ASTContext &Context, std::unique_ptr<Model> Entries,
           const AnalysisOptions &Options);

  void run(clang::ASTContext &Context, const AnalysisOptions &Options);
  void verify(clang::ASTContext &Context, llvm::StringRef Models);

  std::unique_ptr<Model> Entries;
  DeclLookup Lookup;
  Ownership Owners;
  Classifier Roles;
  Program Functions;
  UserFunctions Own;
  std::optional<Solution> Solved;
  std::vector<AnnotationError> Errors;
  std::vector<std::string> Unlisted;
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_PROJECT_ANALYSIS_H
