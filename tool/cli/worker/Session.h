//===--- Session.h - One run of Clang for a job -----------------*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_WORKER_SESSION_H
#define AWAITLINT_TOOL_CLI_WORKER_SESSION_H

#include "checks/model/Model.h"
#include "tool/cli/shortcuts/Preamble.h"
#include "tool/cli/worker/Collector.h"
#include "clang/Frontend/FrontendAction.h"

namespace awaitlint::cli {

/// Parses for a consumer, and skips bodies if \p Work takes shortcuts.
class ParseAction : public clang::ASTFrontendAction {
public:
  using Factory = std::function<std::unique_ptr<clang::ASTConsumer>(
      clang::CompilerInstance &, llvm::StringRef)>;

  /// Reads the models through \p Disk, so that they count as inputs.
  ParseAction(clang::TranslationUnitKind Kind, const Job &Work,
              llvm::vfs::FileSystem &Disk, Factory Create);

private:
  clang::TranslationUnitKind getTranslationUnitKind() override { return Kind; }
  std::unique_ptr<clang::ASTConsumer>
  CreateASTConsumer(clang::CompilerInstance &Compiler,
                    llvm::StringRef File) override;

  clang::TranslationUnitKind Kind;
  const Job &Work;
  std::unique_ptr<Model> Entries;
  Factory Create;
};

/// Clang's diagnostics go through clang-tidy.
class Session : public TidySetup {
public:
  using Hook = llvm::function_ref<void(clang::CompilerInstance &)>;

  explicit Session(const Job &Work) : TidySetup(Work), Work(Work) {}

  /// Calls \p Prepare before the compiler is put together, and \p Finish before
  /// the source is freed.
  bool run(std::vector<std::string> Arguments, FileSystemPtr Disk,
           std::unique_ptr<clang::FrontendAction> Action, Hook Prepare,
           Hook Finish);

  JobResult Result;

private:
  const Job &Work;
};

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_WORKER_SESSION_H
