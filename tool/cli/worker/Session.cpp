//===--- Session.cpp - One run of Clang for a job -------------------------===//

#include "tool/cli/worker/Session.h"
#include "tool/cli/shortcuts/BodySkipper.h"
#include "tool/cli/worker/CompilerSetup.h"
#include "tool/cli/worker/Identity.h"
#include "tool/cli/worker/ReadFiles.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Sema/Sema.h"
#include "clang/Tooling/Tooling.h"

using namespace clang;

namespace awaitlint::cli {

ParseAction::ParseAction(TranslationUnitKind Kind, const Job &Work,
                         llvm::vfs::FileSystem &Disk, Factory Create)
    : Kind(Kind), Work(Work), Create(std::move(Create)) {
  for (const std::string &File : Work.Models)
    std::ignore = Disk.getBufferForFile(File);
  // Nothing is declared yet, and a library that is left out loses no body. The
  // checks report any mistake in a model.
  if (takesShortcuts(Work))
    Entries = expectedToOptional(Model::load(Work.Models, [](StringRef) {
                return false;
              })).value_or(nullptr);
}

std::unique_ptr<ASTConsumer>
ParseAction::CreateASTConsumer(CompilerInstance &Compiler, StringRef File) {
  if (!Entries)
    return Create(Compiler, File);
  std::vector<std::unique_ptr<ASTConsumer>> Consumers;
  Consumers.push_back(createBodySkipper(Compiler, *Entries, Work.OwnFiles));
  Consumers.push_back(Create(Compiler, File));
  return std::make_unique<MultiplexConsumer>(std::move(Consumers));
}

static SourceView viewOf(const CompilerInstance &Compiler) {
  SourceView Code{Compiler.getSourceManager(), Compiler.getLangOpts(), {}};
  if (Compiler.hasASTContext())
    Code.FindEnclosing = [&](SourceLocation Location) {
      return findEnclosingFunction(Location, Compiler.getASTContext());
    };
  return Code;
}

namespace {

class JobAction : public WrapperFrontendAction {
public:
  using Hook = Session::Hook;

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
    // A parse that stops early leaves the freed scope of the file behind, to
    // which a preamble's reader would add.
    if (getCompilerInstance().hasSema())
      getCompilerInstance().getSema().TUScope = nullptr;
    After(getCompilerInstance());
  }

  Hook Before, After;
};

} // namespace

bool Session::run(std::vector<std::string> Arguments, FileSystemPtr Disk,
                  std::unique_ptr<FrontendAction> Action, Hook Prepare,
                  Hook Finish) {
  const auto Before = [&](CompilerInstance &Compiler) {
    setUpCompiler(Compiler, Work);
    Prepare(Compiler);
  };
  const auto After = [&](CompilerInstance &Compiler) {
    listReadFiles(Compiler, Work, Result);
    const SourceView Code = viewOf(Compiler);
    Diagnostics.collect(&Code, Result);
    Finish(Compiler);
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

} // namespace awaitlint::cli
