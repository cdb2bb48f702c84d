//===--- Lint.cpp - Runs the checks on one translation unit ---------------===//

#include "tool/cli/worker/Lint.h"
#include "clang-tidy/ClangTidy.h"
#include "clang-tidy/ClangTidyModule.h"
#include "tool/cli/Files.h"
#include "tool/cli/worker/FindingBuilder.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Basic/DiagnosticDriver.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Tooling/Tooling.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace clang;
using namespace clang::tidy;
using llvm::Expected;

namespace awaitlint::cli {

/// CMake marks its list of headers to precompile as a system header. Those of
/// the project would inherit that, and nothing would be reported in them.
static void unmarkPrecompiledHeaders(PreprocessorOptions &Options) {
  for (const std::string &Path : Options.Includes) {
    if (llvm::sys::path::stem(Path) != "cmake_pch")
      continue;
    // The preprocessor reports a file that is missing.
    const auto File = llvm::MemoryBuffer::getFile(Path);
    if (!File)
      continue;
    const std::string Text = llvm::Regex("#pragma (GCC|clang) system_header")
                                 .sub("", (*File)->getBuffer());
    Options.addRemappedFile(
        Path, llvm::MemoryBuffer::getMemBufferCopy(Text, Path).release());
  }
}

static std::vector<std::string> listUserFiles(const SourceManager &Sources) {
  std::vector<std::string> Files;
  for (unsigned I = 0; I < Sources.local_sloc_entry_size(); ++I) {
    const SrcMgr::SLocEntry &Entry = Sources.getLocalSLocEntry(I);
    if (!Entry.isFile() || isSystem(Entry.getFile().getFileCharacteristic()))
      continue;
    if (OptionalFileEntryRef File = Entry.getFile().getContentCache().OrigEntry)
      Files.push_back(canonicalPath(File->getName()));
  }
  return Files;
}

namespace {

/// Filters as clang-tidy does, and sorts what remains into a result.
class Collector : public ClangTidyDiagnosticConsumer {
public:
  Collector(ClangTidyContext &Context, const Job &Work, JobResult &Result)
      : ClangTidyDiagnosticConsumer(Context), Work(Work), Result(Result) {}

  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) override {
    if (!Work.IgnoreUnknownFlags || !rejectsFlag(Info.getID()))
      ClangTidyDiagnosticConsumer::HandleDiagnostic(Level, Info);
  }

  void collect(const CompilerInstance *Compiler) {
    if (Compiler)
      Result.Files = listUserFiles(Compiler->getSourceManager());
    for (const ClangTidyError &Diag : take()) {
      // To clang-tidy, an invalid value of an option is a mere warning.
      const bool IsError =
          Diag.DiagnosticName == "clang-tidy-config" ||
          (Diag.DiagLevel == ClangTidyError::Error && !Diag.IsWarningAsError);
      (IsError ? Result.Errors : Result.Findings)
          .push_back(buildFinding(Diag, Compiler));
    }
  }

private:
  static bool rejectsFlag(unsigned ID) {
    return llvm::is_contained<unsigned>(
        {diag::err_drv_unknown_argument,
         diag::err_drv_unknown_argument_with_suggestion,
         diag::err_drv_unsupported_opt,
         diag::err_drv_unsupported_opt_for_target,
         diag::err_drv_unsupported_opt_with_suggestion,
         diag::err_drv_unsupported_option_argument},
        ID);
  }

  const Job &Work;
  JobResult &Result;
};

/// Sets the compiler up in one way for scanning and linting, and collects the
/// diagnostics before the source is freed.
class JobAction : public WrapperFrontendAction {
public:
  JobAction(std::unique_ptr<FrontendAction> Action, Collector &Diagnostics)
      : WrapperFrontendAction(std::move(Action)), Diagnostics(Diagnostics) {}

private:
  bool BeginInvocation(CompilerInstance &Compiler) override {
    // Defines __clang_analyzer__, as clang-tidy does. Annotations need it.
    Compiler.getPreprocessorOpts().SetUpStaticAnalyzer = true;
    // Keeps "1 error generated" off the standard error.
    Compiler.getDiagnosticOpts().ShowCarets = false;
    unmarkPrecompiledHeaders(Compiler.getPreprocessorOpts());
    return WrapperFrontendAction::BeginInvocation(Compiler);
  }

  void ExecuteAction() override {
    WrapperFrontendAction::ExecuteAction();
    Diagnostics.collect(&getCompilerInstance());
  }

  Collector &Diagnostics;
};

class LintAction : public ASTFrontendAction {
public:
  explicit LintAction(ClangTidyContext &Context) : Factory(Context) {}

private:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef File) override {
    return Factory.createASTConsumer(Compiler, File);
  }

  ClangTidyASTConsumerFactory Factory;
};

class ScanAction : public PreprocessOnlyAction {
  void ExecuteAction() override {
    getCompilerInstance().getPreprocessor().SetMacroExpansionOnlyInDirectives();
    PreprocessOnlyAction::ExecuteAction();
  }
};

} // namespace

Expected<JobResult> lint(const Job &Work) {
  if (std::error_code Code = llvm::sys::fs::set_current_path(Work.Directory))
    return llvm::createFileError(Work.Directory, Code);

  JobResult Result;
  ClangTidyContext Context(std::make_unique<DefaultOptionsProvider>(
      ClangTidyGlobalOptions(), Work.Options));
  Collector Diagnostics(Context, Work, Result);
  auto EngineOptions = std::make_unique<DiagnosticOptions>();
  DiagnosticsEngine Engine(DiagnosticIDs::create(), *EngineOptions,
                           &Diagnostics, /*ShouldOwnClient=*/false);
  Context.setDiagnosticsEngine(std::move(EngineOptions), &Engine);

  std::unique_ptr<FrontendAction> Action;
  if (Work.ScanOnly)
    Action = std::make_unique<ScanAction>();
  else
    Action = std::make_unique<LintAction>(Context);
  auto Files = llvm::makeIntrusiveRefCnt<FileManager>(FileSystemOptions());
  tooling::ToolInvocation Invocation(
      Work.Arguments,
      std::make_unique<JobAction>(std::move(Action), Diagnostics), Files.get());
  Invocation.setDiagnosticConsumer(&Diagnostics);
  const bool Succeeded = Invocation.run();

  Diagnostics.collect(/*Compiler=*/nullptr);
  if (!Succeeded && Result.Errors.empty())
    return llvm::createStringError("Clang could not parse it");
  return Result;
}

} // namespace awaitlint::cli
