//===--- Lint.cpp - Runs the checks on one translation unit ---------------===//

#include "tool/cli/worker/Lint.h"
#include "checks/project/Analysis.h"
#include "checks/project/Export.h"
#include "clang-tidy/ClangTidy.h"
#include "clang-tidy/ClangTidyModule.h"
#include "tool/cli/Files.h"
#include "tool/cli/shortcuts/PreambleAudit.h"
#include "tool/cli/worker/Identity.h"
#include "tool/cli/worker/Precompile.h"
#include "tool/cli/worker/ReadFiles.h"
#include "tool/cli/worker/Session.h"
#include "tool/cli/worker/Solve.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/FileSystem.h"

using namespace clang;
using namespace clang::tidy;
using llvm::Expected;

namespace awaitlint::cli {

static void listCoverage(ASTContext &Context, JobResult &Result) {
  Analysis *Shared = Analysis::find(Context);
  if (!Shared)
    return;
  if (Solution *Solved = Shared->solution())
    Result.Unknown = listUnknown(Solved->core(), Context.getSourceManager());
  std::set<Inferred> Entries;
  for (const auto &[Name, IsType, Found] : Shared->inferred())
    Entries.insert({IsType, Name, Found.Keys, Found.Evidence});
  Result.Entries.assign(Entries.begin(), Entries.end());
  Result.Unlisted = Shared->unlisted();
}

/// Adds none if none of the checks has run.
static void addBundle(ASTContext &Context, const Job &Work, JobResult &Result) {
  Analysis *Shared = Analysis::find(Context);
  if (!Shared)
    return;
  Program &Functions = Shared->program();
  SourceEntries Sources(Context.getSourceManager(), Work.Root);
  Bundle Contents = exportFunctions(Functions, Shared->functions(), Sources);
  std::vector<const FunctionDecl *> Bodies;
  for (FunctionId Id = 1; Id <= Functions.size(); ++Id)
    if (Functions.definitionOf(Id) && Functions.declOf(Id))
      Bodies.push_back(Functions.declOf(Id));
  Contents.Outline = {outline(Bodies)};
  Result.Bundle = writeBundle(std::move(Contents), Sources);
  llvm::append_range(Result.Cited, Sources.described());
}

namespace {

/// Runs a function when its turn comes after the parse.
class Step : public ASTConsumer {
public:
  explicit Step(std::function<void(ASTContext &)> Run) : Run(std::move(Run)) {}

  void HandleTranslationUnit(ASTContext &Context) override { Run(Context); }

private:
  std::function<void(ASTContext &)> Run;
};

class ScanAction : public PreprocessOnlyAction {
  void ExecuteAction() override {
    getCompilerInstance().getPreprocessor().SetMacroExpansionOnlyInDirectives();
    PreprocessOnlyAction::ExecuteAction();
  }
};

} // namespace

static std::unique_ptr<ASTConsumer>
createAnalyser(const Job &Work, std::unique_ptr<ASTConsumer> Checks,
               const std::optional<PreambleAudit> &Audit, JobResult &Result) {
  std::vector<std::unique_ptr<ASTConsumer>> Steps;
  if (Audit)
    Steps.push_back(Audit->stopEarly());
  Steps.push_back(std::make_unique<Step>(
      [&](ASTContext &) { Result.AfterParse = Usage::now(); }));
  Steps.push_back(std::move(Checks));
  Steps.push_back(std::make_unique<Step>([&](ASTContext &Context) {
    if (Work.Exports)
      addBundle(Context, Work, Result);
    listCoverage(Context, Result);
    Result.AfterAnalysis = Usage::now();
  }));
  return std::make_unique<MultiplexConsumer>(std::move(Steps));
}

/// Lists the files of \p Leading that the source includes. Fails if one that it
/// doesn't include was linted.
static bool addFilesOf(const Preamble &Leading, const PreambleAudit &Audit,
                       const Job &Work, JobResult &Result) {
  const auto IsExtra = [&](StringRef File) { return Audit.isExtra(File); };
  llvm::append_range(Result.SystemHeaders, Leading.built().SystemHeaders);
  llvm::append_range(Result.VendoredHeaders, Leading.built().VendoredHeaders);
  for (std::vector<std::string> *List :
       {&Result.SystemHeaders, &Result.LibraryHeaders, &Result.VendoredHeaders})
    llvm::erase_if(*List, IsExtra);
  for (const std::string &File : Leading.built().Files)
    if (!IsExtra(File))
      Result.Files.push_back(File);
    else if (!isVendored(File, Work.File))
      return false;
  return llvm::none_of(Work.OwnFiles, IsExtra);
}

static void resolveFiles(const Job &Work, JobResult &Result) {
  for (std::string &File : Result.Files)
    if (std::string Written = std::exchange(File, canonicalPath(File));
        filtersHeaders(Work) && Written != File)
      Result.Spellings.push_back({File, std::move(Written)});
  llvm::erase_if(Result.Files, [&](const std::string &File) {
    return llvm::is_contained(Work.Siblings, File);
  });
}

static Expected<JobResult> parse(Job Work, Inputs &Read) {
  const std::optional<Preamble> Leading = obtainPreamble(Work, Read);
  Session Clang(Work);
  JobResult &Result = Clang.Result;
  ClangTidyASTConsumerFactory Checks(Clang.Context);
  std::optional<PreambleAudit> Audit;
  const auto CreateConsumer = [&](CompilerInstance &Compiler, StringRef File) {
    if (Leading)
      Audit.emplace(Leading->graph(), Compiler.getPreprocessor());
    return createAnalyser(Work, Checks.createASTConsumer(Compiler, File), Audit,
                          Result);
  };
  std::unique_ptr<FrontendAction> Action = std::make_unique<ScanAction>();
  if (!Work.ScanOnly)
    Action = std::make_unique<ParseAction>(TU_Complete, Work, *Read.record(),
                                           CreateConsumer);
  const auto Prepare = [&](CompilerInstance &Compiler) {
    // The process is about to end.
    Compiler.getFrontendOpts().DisableFree = true;
    if (Leading)
      Leading->configure(Compiler.getPreprocessorOpts());
  };
  bool SkippedOwnBodies = false;
  const auto Finish = [&](CompilerInstance &Compiler) {
    SkippedOwnBodies =
        takesShortcuts(Work) && readOwnFileAsSystemHeader(Compiler, Work);
    Result.UsedPreamble = Leading && Audit && !Result.HasCompileError &&
                          Audit->passes(Compiler.getASTContext()) &&
                          addFilesOf(*Leading, *Audit, Work, Result);
  };
  const bool Succeeded = Clang.run(
      Work.Arguments, Leading ? Leading->mount(Read.record()) : Read.record(),
      std::move(Action), Prepare, Finish);

  if (SkippedOwnBodies || (Leading && !Result.UsedPreamble)) {
    Work.FullParse = SkippedOwnBodies;
    Work.Preamble = {};
    return parse(std::move(Work), Read);
  }
  if (!Succeeded && Result.Errors.empty())
    return llvm::createStringError("Clang could not parse it");
  resolveFiles(Work, Result);
  return std::move(Result);
}

Expected<JobResult> lint(const Job &Work) {
  if (std::error_code Code = llvm::sys::fs::set_current_path(Work.Directory))
    return llvm::createFileError(Work.Directory, Code);

  Inputs Read(Work.Root);
  JobResult Result;
  if (llvm::Error E = parse(Work, Read).moveInto(Result))
    return E;
  for (const std::vector<std::string> &Arguments : Work.Fallbacks) {
    if (!Result.HasCompileError)
      break;
    Job Other = Work;
    Other.Arguments = Arguments;
    Other.Preamble = {};
    std::optional<JobResult> Next = expectedToOptional(parse(Other, Read));
    if (Next && !Next->HasCompileError)
      Result = std::move(*Next);
  }
  Result.Manifest = Read.manifest();
  return Result;
}

} // namespace awaitlint::cli
