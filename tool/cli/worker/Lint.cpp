//===--- Lint.cpp - Runs the checks on one translation unit ---------------===//

#include "tool/cli/worker/Lint.h"
#include "checks/project/Analysis.h"
#include "checks/project/Export.h"
#include "clang-tidy/ClangTidy.h"
#include "clang-tidy/ClangTidyModule.h"
#include "tool/cli/Files.h"
#include "tool/cli/shortcuts/BodySkipper.h"
#include "tool/cli/shortcuts/Preamble.h"
#include "tool/cli/worker/Collector.h"
#include "tool/cli/worker/CompilerSetup.h"
#include "tool/cli/worker/Identity.h"
#include "tool/cli/worker/ReadFiles.h"
#include "tool/cli/worker/Solve.h"
#include "clang/AST/ASTConsumer.h"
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

/// Reads the models through \p Disk, so that they count as inputs. The checks
/// report any mistake in them.
static std::unique_ptr<Model> loadModels(const Job &Work,
                                         llvm::vfs::FileSystem &Disk) {
  for (const std::string &File : Work.Models)
    std::ignore = Disk.getBufferForFile(File);
  if (!takesShortcuts(Work))
    return nullptr;
  // Nothing is declared yet, and a library that is left out loses no body.
  return expectedToOptional(
             Model::load(Work.Models, [](StringRef) { return false; }))
      .value_or(nullptr);
}

static SourceView viewOf(const CompilerInstance &Compiler) {
  SourceView Code{Compiler.getSourceManager(), Compiler.getLangOpts(), {}};
  if (Compiler.hasASTContext())
    Code.FindEnclosing = [&](SourceLocation Location) {
      return findEnclosingFunction(Location, Compiler.getASTContext());
    };
  return Code;
}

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

/// Empty if none of the checks has run.
static std::string bundleOf(ASTContext &Context, const Job &Work) {
  Analysis *Shared = Analysis::find(Context);
  if (!Shared)
    return "";
  Program &Functions = Shared->program();
  SourceEntries Sources(Context.getSourceManager(), Work.Root);
  Bundle Contents = exportFunctions(Functions, Shared->functions(), Sources);
  std::vector<const FunctionDecl *> Bodies;
  for (FunctionId Id = 1; Id <= Functions.size(); ++Id)
    if (Functions.definitionOf(Id) && Functions.declOf(Id))
      Bodies.push_back(Functions.declOf(Id));
  Contents.Outline = {outline(Bodies)};
  return writeBundle(std::move(Contents), Sources);
}

namespace {

using Hook = llvm::function_ref<void(CompilerInstance &)>;

/// Calls one hook before the compiler is put together, and one before the
/// source is freed.
class JobAction : public WrapperFrontendAction {
public:
  JobAction(std::unique_ptr<FrontendAction> Action, Hook Before, Hook After)
      : WrapperFrontendAction(std::move(Action)), Before(Before), After(After) {
  }

private:
  bool PrepareToExecuteAction(CompilerInstance &Compiler) override {
    Before(Compiler);
    return WrapperFrontendAction::PrepareToExecuteAction(Compiler);
  }

  void ExecuteAction() override {
    WrapperFrontendAction::ExecuteAction();
    After(getCompilerInstance());
  }

  Hook Before, After;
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

/// One run of Clang, with its diagnostics going through clang-tidy.
class Session : public TidySetup {
public:
  explicit Session(const Job &Work) : TidySetup(Work), Work(Work) {}

  bool run(std::vector<std::string> Arguments, FileSystemPtr Disk,
           std::unique_ptr<FrontendAction> Action, Hook Prepare) {
    const auto Before = [&](CompilerInstance &Compiler) {
      setUpCompiler(Compiler, Work);
      Prepare(Compiler);
    };
    const auto After = [&](CompilerInstance &Compiler) {
      listReadFiles(Compiler, Work, Result);
      const SourceView Code = viewOf(Compiler);
      Diagnostics.collect(&Code, Result);
      SkippedOwnBodies =
          takesShortcuts(Work) && readOwnFileAsSystemHeader(Compiler, Work);
    };
    auto Files = llvm::makeIntrusiveRefCnt<FileManager>(FileSystemOptions(),
                                                        std::move(Disk));
    tooling::ToolInvocation Invocation(
        std::move(Arguments),
        std::make_unique<JobAction>(std::move(Action), Before, After),
        Files.get());
    Invocation.setDiagnosticConsumer(&Diagnostics);
    const bool Succeeded = Invocation.run();
    Diagnostics.collect(/*Code=*/nullptr, Result);
    return Succeeded;
  }

  JobResult Result;
  /// The shortcuts took a header that the user named for a library's.
  bool SkippedOwnBodies = false;

private:
  const Job &Work;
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

static Expected<JobResult> parse(const Job &Work, Inputs &Read) {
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
          std::vector<std::unique_ptr<ASTConsumer>> Steps;
          Steps.push_back(std::make_unique<Step>(
              [&](ASTContext &) { Clang.Result.AfterParse = Usage::now(); }));
          Steps.push_back(Checks.createASTConsumer(Compiler, File));
          Steps.push_back(std::make_unique<Step>([&](ASTContext &Context) {
            if (Work.Exports)
              Clang.Result.Bundle = bundleOf(Context, Work);
            listCoverage(Context, Clang.Result);
            Clang.Result.AfterAnalysis = Usage::now();
          }));
          return std::make_unique<MultiplexConsumer>(std::move(Steps));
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

  if (Clang.SkippedOwnBodies) {
    Job Full = Work;
    Full.FullParse = true;
    return parse(Full, Read);
  }

  JobResult Result = std::move(Clang.Result);
  if (!Succeeded && Result.Errors.empty())
    return llvm::createStringError("Clang could not parse it");
  if (Leading) {
    llvm::append_range(Result.Files, Leading->built().Files);
    llvm::append_range(Result.SystemHeaders, Leading->built().SystemHeaders);
  }
  for (std::string &File : Result.Files)
    if (std::string Spelling = std::exchange(File, canonicalPath(File));
        filtersHeaders(Work) && Spelling != File)
      Result.Spellings.push_back(std::move(Spelling));
  llvm::erase_if(Result.Files, [&](const std::string &File) {
    return llvm::is_contained(Work.Siblings, File);
  });
  Result.UsedPreamble = Leading.has_value();
  return Result;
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
