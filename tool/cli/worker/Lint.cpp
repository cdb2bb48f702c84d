//===--- Lint.cpp - Runs the checks on one translation unit ---------------===//

#include "tool/cli/worker/Lint.h"
#include "clang-tidy/ClangTidy.h"
#include "clang-tidy/ClangTidyModule.h"
#include "tool/cli/Files.h"
#include "tool/cli/shortcuts/BodySkipper.h"
#include "tool/cli/shortcuts/Preamble.h"
#include "tool/cli/worker/FindingBuilder.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Basic/DiagnosticDriver.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Frontend/MultiplexConsumer.h"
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
static void unmarkPrecompiledHeaders(CompilerInstance &Compiler) {
  PreprocessorOptions &Options = Compiler.getPreprocessorOpts();
  for (const std::string &Path : Options.Includes) {
    if (llvm::sys::path::stem(Path) != "cmake_pch")
      continue;
    // The preprocessor reports a file that is missing.
    const auto File = Compiler.getVirtualFileSystem().getBufferForFile(Path);
    if (!File)
      continue;
    const std::string Text = llvm::Regex("#pragma (GCC|clang) system_header")
                                 .sub("", (*File)->getBuffer());
    Options.addRemappedFile(
        Path, llvm::MemoryBuffer::getMemBufferCopy(Text, Path).release());
  }
}

/// The files outside system headers, as they were spelled.
static std::vector<std::string> listUserFiles(const SourceManager &Sources) {
  std::vector<std::string> Files;
  for (unsigned I = 0; I < Sources.local_sloc_entry_size(); ++I) {
    const SrcMgr::SLocEntry &Entry = Sources.getLocalSLocEntry(I);
    if (!Entry.isFile() || isSystem(Entry.getFile().getFileCharacteristic()))
      continue;
    if (OptionalFileEntryRef File = Entry.getFile().getContentCache().OrigEntry)
      Files.push_back(File->getName().str());
  }
  return Files;
}

/// Reads the models from where the checks will, so that they count as inputs.
/// The checks report any mistake in them.
static std::unique_ptr<Model> loadModels(const Job &Work,
                                         llvm::vfs::FileSystem &Disk) {
  SmallString<256> Source(Work.Arguments.back());
  std::ignore = Disk.makeAbsolute(Source);
  llvm::sys::path::remove_dots(Source, /*remove_dot_dot=*/true);
  const auto Locate = [&](StringRef Name) {
    for (StringRef Folder = llvm::sys::path::parent_path(Source);
         !Folder.empty() && llvm::sys::path::is_relative(Name);
         Folder = llvm::sys::path::parent_path(Folder))
      if (Disk.exists(Folder + "/" + Name))
        return (Folder + "/" + Name).str();
    return Name.str();
  };
  const std::string Names =
      Work.Options.CheckOptions.lookup("awaitlint.Models").Value;
  std::vector<std::string> Files;
  for (const StringRef Name : llvm::split(Names, ';'))
    if (!Name.trim().empty())
      std::ignore =
          Disk.getBufferForFile(Files.emplace_back(Locate(Name.trim())));
  if (!takesShortcuts(Work))
    return nullptr;
  // Nothing is declared yet, and a library that is left out loses no body.
  return expectedToOptional(Model::load(Files, [](StringRef) { return false; }))
      .value_or(nullptr);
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

using Setup = llvm::function_ref<void(CompilerInstance &)>;

/// Sets the compiler up in one way for every action, and collects the
/// diagnostics before the source is freed.
class JobAction : public WrapperFrontendAction {
public:
  JobAction(std::unique_ptr<FrontendAction> Action, Collector &Diagnostics,
            Setup Prepare)
      : WrapperFrontendAction(std::move(Action)), Diagnostics(Diagnostics),
        Prepare(Prepare) {}

private:
  bool BeginInvocation(CompilerInstance &Compiler) override {
    // Defines __clang_analyzer__, as clang-tidy does. Annotations need it.
    Compiler.getPreprocessorOpts().SetUpStaticAnalyzer = true;
    // Keeps "1 error generated" off the standard error.
    Compiler.getDiagnosticOpts().ShowCarets = false;
    Prepare(Compiler);
    unmarkPrecompiledHeaders(Compiler);
    return WrapperFrontendAction::BeginInvocation(Compiler);
  }

  void ExecuteAction() override {
    WrapperFrontendAction::ExecuteAction();
    Diagnostics.collect(&getCompilerInstance());
  }

  Collector &Diagnostics;
  Setup Prepare;
};

/// Parses for a consumer, and skips bodies if it is given \p Entries.
class ParseAction : public ASTFrontendAction {
public:
  using Factory = std::function<std::unique_ptr<ASTConsumer>(CompilerInstance &,
                                                             StringRef)>;

  ParseAction(TranslationUnitKind Kind, const Model *Entries, Factory Create)
      : Kind(Kind), Entries(Entries), Create(std::move(Create)) {}

private:
  TranslationUnitKind getTranslationUnitKind() override { return Kind; }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef File) override {
    if (!Entries)
      return Create(Compiler, File);
    std::vector<std::unique_ptr<ASTConsumer>> Consumers;
    Consumers.push_back(createBodySkipper(Compiler, *Entries));
    Consumers.push_back(Create(Compiler, File));
    return std::make_unique<MultiplexConsumer>(std::move(Consumers));
  }

  TranslationUnitKind Kind;
  const Model *Entries;
  Factory Create;
};

class ScanAction : public PreprocessOnlyAction {
  void ExecuteAction() override {
    getCompilerInstance().getPreprocessor().SetMacroExpansionOnlyInDirectives();
    PreprocessOnlyAction::ExecuteAction();
  }
};

/// One run of Clang, with its diagnostics going through clang-tidy.
class Session {
public:
  explicit Session(const Job &Work)
      : Context(std::make_unique<DefaultOptionsProvider>(
            ClangTidyGlobalOptions(), Work.Options)),
        Diagnostics(Context, Work, Result) {
    auto Options = std::make_unique<DiagnosticOptions>();
    Engine.emplace(DiagnosticIDs::create(), *Options, &Diagnostics,
                   /*ShouldOwnClient=*/false);
    Context.setDiagnosticsEngine(std::move(Options), &*Engine);
  }

  bool run(std::vector<std::string> Arguments, FileSystemPtr Disk,
           std::unique_ptr<FrontendAction> Action, Setup Prepare) {
    auto Files = llvm::makeIntrusiveRefCnt<FileManager>(FileSystemOptions(),
                                                        std::move(Disk));
    tooling::ToolInvocation Invocation(
        std::move(Arguments),
        std::make_unique<JobAction>(std::move(Action), Diagnostics, Prepare),
        Files.get());
    Invocation.setDiagnosticConsumer(&Diagnostics);
    const bool Succeeded = Invocation.run();
    Diagnostics.collect(/*Compiler=*/nullptr);
    return Succeeded;
  }

  JobResult Result;
  ClangTidyContext Context;

private:
  Collector Diagnostics;
  std::optional<DiagnosticsEngine> Engine;
};

} // namespace

/// Precompiles the directives as if they were a file beside the source.
static void buildPreamble(const Job &Work) {
  Inputs Read(Work.Root);
  const std::unique_ptr<Model> Entries = loadModels(Work, *Read.record());
  SmallString<256> Path(Work.Arguments.back());
  llvm::sys::path::replace_extension(
      Path, ".preamble" + llvm::sys::path::extension(Work.Arguments.back()));
  std::vector<std::string> Arguments = Work.Arguments;
  Arguments.back() = Path.str();

  const auto Code = std::make_shared<PCHBuffer>();
  const auto CreateWriter = [&](CompilerInstance &Compiler, StringRef) {
    return Preamble::createWriter(Compiler, Code);
  };
  const auto Prepare = [&](CompilerInstance &Compiler) {
    Compiler.getLangOpts().CompilingPCH = true;
    Compiler.getPreprocessorOpts().WriteCommentListToPCH = false;
    // Only a remapped file is copied into the precompiled header.
    Compiler.getPreprocessorOpts().addRemappedFile(
        Path, llvm::MemoryBuffer::getMemBufferCopy(Work.Preamble.Directives)
                  .release());
  };
  Session Clang(Work);
  JobResult &Built = Clang.Result;
  if (!Clang.run(
          std::move(Arguments),
          addFile(Read.record(), Path, Work.Preamble.Directives),
          std::make_unique<ParseAction>(TU_Prefix, Entries.get(), CreateWriter),
          Prepare) ||
      !Code->IsComplete || !Built.Errors.empty())
    return;

  llvm::erase(Built.Files, Path.str());
  // A precompiled header spells each path in full, which a filter could notice.
  for (const std::string &File : Built.Files)
    if (filtersHeaders(Work) &&
        (llvm::sys::path::is_relative(File) || StringRef(File).contains("/./")))
      return;
  Built.Manifest = Read.manifest();
  if (!Built.Manifest.empty())
    Preamble::save(Work, StringRef(Code->Data.data(), Code->Data.size()),
                   Built);
}

static std::optional<Preamble> obtainPreamble(const Job &Work, Inputs &Read) {
  if (!takesShortcuts(Work) || Work.Preamble.Key.empty())
    return std::nullopt;
  std::optional<Preamble> Stored = Preamble::load(Work, Read);
  if (Stored || !Work.Preamble.Builds)
    return Stored;
  buildPreamble(Work);
  return Preamble::load(Work, Read);
}

Expected<JobResult> lint(const Job &Work) {
  if (std::error_code Code = llvm::sys::fs::set_current_path(Work.Directory))
    return llvm::createFileError(Work.Directory, Code);

  Inputs Read(Work.Root);
  const std::optional<Preamble> Leading = obtainPreamble(Work, Read);
  const std::unique_ptr<Model> Entries = loadModels(Work, *Read.record());
  Session Clang(Work);
  ClangTidyASTConsumerFactory Checks(Clang.Context);
  std::unique_ptr<FrontendAction> Action;
  if (Work.ScanOnly)
    Action = std::make_unique<ScanAction>();
  else
    Action = std::make_unique<ParseAction>(
        TU_Complete, Entries.get(),
        [&](CompilerInstance &Compiler, StringRef File) {
          return Checks.createASTConsumer(Compiler, File);
        });
  const auto Prepare = [&](CompilerInstance &Compiler) {
    // The process is about to end.
    Compiler.getFrontendOpts().DisableFree = true;
    if (Leading)
      Leading->configure(Compiler.getPreprocessorOpts());
  };
  const bool Succeeded = Clang.run(
      Work.Arguments, Leading ? Leading->mount(Read.record()) : Read.record(),
      std::move(Action), Prepare);

  JobResult Result = std::move(Clang.Result);
  if (!Succeeded && Result.Errors.empty())
    return llvm::createStringError("Clang could not parse it");
  if (Leading)
    llvm::append_range(Result.Files, Leading->files());
  for (std::string &File : Result.Files)
    File = canonicalPath(File);
  Result.UsedPreamble = Leading.has_value();
  Result.Manifest = Read.manifest();
  return Result;
}

} // namespace awaitlint::cli
