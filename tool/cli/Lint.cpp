//===--- Lint.cpp - Runs the checks on one translation unit ---------------===//

#include "tool/cli/Lint.h"
#include "clang-tidy/ClangTidy.h"
#include "clang-tidy/ClangTidyModule.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Tooling/Tooling.h"
#include "llvm/Support/FileSystem.h"

using namespace clang;
using namespace clang::tidy;
using llvm::Expected;

namespace awaitlint {
namespace {

class LintAction : public ASTFrontendAction {
public:
  explicit LintAction(ClangTidyASTConsumerFactory &Factory)
      : Factory(Factory) {}

private:
  bool BeginInvocation(CompilerInstance &Compiler) override {
    // Defines __clang_analyzer__, as clang-tidy does. Annotations need it.
    Compiler.getPreprocessorOpts().SetUpStaticAnalyzer = true;
    // Keeps "1 error generated" off the standard error of parallel workers.
    Compiler.getDiagnosticOpts().ShowCarets = false;
    return true;
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef File) override {
    return Factory.createASTConsumer(Compiler, File);
  }

  ClangTidyASTConsumerFactory &Factory;
};

/// Filters as clang-tidy does, except that NOLINT can't hide an error: that
/// would pass code that was never analysed.
class DiagnosticCollector : public ClangTidyDiagnosticConsumer {
public:
  explicit DiagnosticCollector(ClangTidyContext &Context)
      : ClangTidyDiagnosticConsumer(Context), Context(Context) {}

  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) override {
    const unsigned Suppressed = Context.getStats().ErrorsIgnoredNOLINT;
    ClangTidyDiagnosticConsumer::HandleDiagnostic(Level, Info);
    if (Level >= DiagnosticsEngine::Error &&
        Context.getStats().ErrorsIgnoredNOLINT != Suppressed)
      restore(Info);
  }

  std::vector<ClangTidyError> takeAll() {
    std::vector<ClangTidyError> All = take();
    llvm::append_range(All, Restored);
    return All;
  }

private:
  void restore(const Diagnostic &Info) {
    const std::string Check = Context.getCheckName(Info.getID());
    SmallString<128> Formatted;
    Info.FormatDiagnostic(Formatted);
    StringRef Message = Formatted;
    Message.consume_back(" [" + Check + "]");

    ClangTidyError &Error = Restored.emplace_back(
        Check.empty() ? "clang-diagnostic-error" : Check, ClangTidyError::Error,
        Context.getCurrentBuildDirectory(), /*IsWarningAsError=*/false);
    const SourceManager &Sources = Info.getSourceManager();
    Error.Message = {Message, Sources, Sources.getFileLoc(Info.getLocation())};
  }

  ClangTidyContext &Context;
  std::vector<ClangTidyError> Restored;
};

} // namespace

/// Gives a header one name, however each source file reaches it.
static void useRealPath(tooling::DiagnosticMessage &Message) {
  SmallString<256> Path;
  if (!llvm::sys::fs::real_path(Message.FilePath, Path))
    Message.FilePath = Path.str();
}

static JobResult classify(std::vector<ClangTidyError> Diagnostics) {
  JobResult Result;
  for (ClangTidyError &Diag : Diagnostics) {
    useRealPath(Diag.Message);
    llvm::for_each(Diag.Notes, useRealPath);

    // To clang-tidy, an invalid value of an option is a mere warning.
    const bool IsFailure =
        Diag.DiagnosticName == "clang-tidy-config" ||
        (Diag.DiagLevel == ClangTidyError::Error && !Diag.IsWarningAsError);
    if (IsFailure || Diag.IsWarningAsError)
      Diag.DiagLevel = ClangTidyError::Error;
    (IsFailure ? Result.Failures : Result.Findings).push_back(std::move(Diag));
  }
  return Result;
}

Expected<JobResult> lint(const Job &Work) {
  const std::string &Directory = Work.Command.Directory;
  if (const std::error_code Code = llvm::sys::fs::set_current_path(Directory))
    return llvm::createFileError(Directory, Code);

  ClangTidyContext Context(std::make_unique<DefaultOptionsProvider>(
      ClangTidyGlobalOptions(), Work.Options));
  DiagnosticCollector Collector(Context);
  auto EngineOptions = std::make_unique<DiagnosticOptions>();
  DiagnosticsEngine Engine(DiagnosticIDs::create(), *EngineOptions, &Collector,
                           /*ShouldOwnClient=*/false);
  Context.setDiagnosticsEngine(std::move(EngineOptions), &Engine);

  ClangTidyASTConsumerFactory Factory(Context);
  auto Files = llvm::makeIntrusiveRefCnt<FileManager>(FileSystemOptions());
  tooling::ToolInvocation Invocation(Work.Command.CommandLine,
                                     std::make_unique<LintAction>(Factory),
                                     Files.get());
  Invocation.setDiagnosticConsumer(&Collector);
  const bool Succeeded = Invocation.run();

  JobResult Result = classify(Collector.takeAll());
  if (!Succeeded && Result.Failures.empty())
    return llvm::createStringError("Clang could not parse it");
  return Result;
}

} // namespace awaitlint
