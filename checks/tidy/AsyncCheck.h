//===--- AsyncCheck.h - Hands a rule's findings to clang-tidy ---*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_TIDY_ASYNCCHECK_H
#define AWAITLINT_CHECKS_TIDY_ASYNCCHECK_H

#include "checks/project/Analysis.h"
#include "checks/rules/Rules.h"
#include "clang-tidy/ClangTidyCheck.h"
#include "clang-tidy/NoLintDirectiveHandler.h"

namespace awaitlint {

/// A finding has two more arguments, which are not printed: the number of its
/// causes, and the encoded location of the first.
class AsyncCheck final : public clang::tidy::ClangTidyCheck {
public:
  AsyncCheck(const Rule &Checked, clang::tidy::ClangTidyContext *Context);

  bool
  isLanguageVersionSupported(const clang::LangOptions &Language) const override;
  void storeOptions(clang::tidy::ClangTidyOptions::OptionMap &Map) override {
    if (!Checked.Option.empty())
      Options.store(Map, Checked.Option,
                    llvm::StringRef(HidesOptional ? "true" : "false"));
  }
  void registerMatchers(clang::ast_matchers::MatchFinder *Finder) override;
  void
  check(const clang::ast_matchers::MatchFinder::MatchResult &Result) override;

  AnalysisOptions readOptions();
  /// Needs no AST, so that it also serves a file that is solved from bundles.
  void report(Solution &Solved, const clang::SourceManager &Sources);

  /// clangd takes a remark for a note of the diagnostic before it, so there a
  /// remark is a warning that starts with this.
  static constexpr llvm::StringLiteral RemarkMark = "Remark: ";
  static inline bool IsInEditor = false;

private:
  bool readOwnFlag() const;
  clang::DiagnosticIDs::Level levelOf(const Finding &Found) const;
  void reportErrors(llvm::ArrayRef<AnnotationError> Errors);
  bool isSilencedByShortName(clang::SourceLocation Loc,
                             const clang::SourceManager &Sources);
  void report(const Finding &Found, const Rewrite *Fix,
              const clang::SourceManager &Sources);

  clang::tidy::ClangTidyContext &Tidy;
  const Rule &Checked;
  const bool HidesOptional;
  clang::tidy::NoLintDirectiveHandler Comments;
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_TIDY_ASYNCCHECK_H
