//===--- TextOutput.cpp - A report as compiler diagnostics ----------------===//

#include "tool/cli/TextOutput.h"
#include "clang-tidy/ClangTidy.h"
#include "tool/cli/Report.h"

using namespace clang::tidy;
using clang::tooling::Diagnostic;

namespace awaitlint {

void printText(const Report &Results) {
  std::vector<ClangTidyError> Errors;
  auto Add = [&](const Diagnostic &Diag, bool IsWarningAsError) {
    ClangTidyError &Error =
        Errors.emplace_back(Diag.DiagnosticName, Diag.DiagLevel,
                            Diag.BuildDirectory, IsWarningAsError);
    Error.Message = Diag.Message;
    Error.Notes = Diag.Notes;
  };
  for (const Diagnostic &Failure : Results.failures())
    Add(Failure, /*IsWarningAsError=*/false);
  for (const Diagnostic &Finding : Results.findings())
    Add(Finding, /*IsWarningAsError=*/Finding.DiagLevel == Diagnostic::Error);
  llvm::sort(Errors, DiagnosticOrder());

  ClangTidyContext Context(std::make_unique<DefaultOptionsProvider>(
      ClangTidyGlobalOptions(), ClangTidyOptions::getDefaults()));
  unsigned Promoted = 0;
  handleErrors(Errors, Context, FB_NoFix, Promoted,
               llvm::vfs::createPhysicalFileSystem());
}

} // namespace awaitlint
