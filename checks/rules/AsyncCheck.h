//===--- AsyncCheck.h - What all the checks share ---------------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_RULES_ASYNCCHECK_H
#define AWAITLINT_CHECKS_RULES_ASYNCCHECK_H

#include "checks/flow/Analysis.h"
#include "checks/rules/Finding.h"
#include "clang-tidy/ClangTidyCheck.h"
#include "clang-tidy/ClangTidyModule.h"

namespace awaitlint {

/// Words the hazards of one kind, and hands the findings to clang-tidy. The
/// second argument of each warning, which is not printed, counts its causes.
class AsyncCheck : public clang::tidy::ClangTidyCheck {
public:
  AsyncCheck(llvm::StringRef Name, clang::tidy::ClangTidyContext *Context,
             HazardKind Kind)
      : ClangTidyCheck(Name, Context), Tidy(*Context), Kind(Kind) {}

  bool isLanguageVersionSupported(
      const clang::LangOptions &Language) const override {
    return Language.CPlusPlus;
  }
  void registerMatchers(clang::ast_matchers::MatchFinder *Finder) final;
  void check(const clang::ast_matchers::MatchFinder::MatchResult &Result) final;

private:
  /// Nothing if an option allows the hazard.
  virtual std::optional<Finding> describe(const Hazard &Found,
                                          const Analysis &Flow) const = 0;
  AnalysisOptions readOptions();

  clang::tidy::ClangTidyContext &Tidy;
  HazardKind Kind;
};

// Each rule adds itself under its name.
using CheckFactories = clang::tidy::ClangTidyCheckFactories;
void addAwaitAfterCompletion(CheckFactories &Factories);
void addBlockingCall(CheckFactories &Factories);
void addCallWithoutReady(CheckFactories &Factories);
void addCancelUnsafeSelect(CheckFactories &Factories);
void addDanglingBorrow(CheckFactories &Factories);
void addDiscardedTask(CheckFactories &Factories);
void addFuturelock(CheckFactories &Factories);
void addLockAcrossAwait(CheckFactories &Factories);
void addThreadLocalAcrossAwait(CheckFactories &Factories);
void addTimeoutDropsHandle(CheckFactories &Factories);
void addUnboundedSpawn(CheckFactories &Factories);

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_RULES_ASYNCCHECK_H
