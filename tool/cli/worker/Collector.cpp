//===--- Collector.cpp - Turns Clang's diagnostics into a result ----------===//

#include "tool/cli/worker/Collector.h"
#include "tool/cli/Files.h"
#include "tool/cli/project/FileKinds.h"
#include "tool/cli/worker/FindingBuilder.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;
using namespace clang::tidy;

namespace awaitlint::cli {

ClangTidyOptions Collector::unfiltered(const Job &Work) {
  ClangTidyOptions Options = Work.Options;
  Options.HeaderFilterRegex = ".*";
  Options.ExcludeHeaderFilterRegex = "";
  if (!Work.OwnFiles.empty())
    Options.SystemHeaders = true;
  return Options;
}

// An empty pattern is invalid, and so matches nothing.
Collector::Collector(ClangTidyContext &Context, const Job &Work)
    : ClangTidyDiagnosticConsumer(Context), Context(Context), Work(Work),
      Included(Work.Options.HeaderFilterRegex.value_or("")),
      Excluded(Work.Options.ExcludeHeaderFilterRegex.value_or("")) {}

/// Whether Clang objects to a flag, other than to the name of the standard.
static bool rejectsFlag(const Diagnostic &Info) {
  if (Info.getID() < diag::DIAG_START_DRIVER ||
      Info.getID() >= diag::DIAG_START_FRONTEND)
    return false;
  SmallString<128> Message;
  Info.FormatDiagnostic(Message);
  return !Message.starts_with("invalid value") ||
         !Message.str().contains("'-std=");
}

Collector::Visibility
Collector::visibilityOf(SourceLocation Location,
                        const SourceManager &Sources) const {
  const FileID ID = Sources.getDecomposedExpansionLoc(Location).first;
  const OptionalFileEntryRef File = Sources.getFileEntryRefForID(ID);
  if (!File || ID == Sources.getMainFileID())
    return Visibility::Shown;
  const StringRef Name = File->getName();
  const std::string Path = canonicalPath(Name);
  if (llvm::is_contained(Work.OwnFiles, Path))
    return Visibility::Shown;
  if (Sources.isInSystemHeader(Location) &&
      !Work.Options.SystemHeaders.value_or(false))
    return Visibility::Foreign;
  if (Sources.getIncludeLoc(ID).isValid() &&
      llvm::is_contained(Work.Siblings, Path))
    return Visibility::Foreign;
  return isSourceName(Name) || (Included.match(Name) && !Excluded.match(Name))
             ? Visibility::Shown
             : Visibility::Filtered;
}

void Collector::HandleDiagnostic(DiagnosticsEngine::Level Level,
                                 const Diagnostic &Info) {
  const bool IsNote = Level == DiagnosticsEngine::Note;
  if (!IsNote) {
    Last = nullptr;
    IsDropping = Work.IgnoreUnknownFlags && rejectsFlag(Info);
  }
  if (IsDropping)
    return;
  ClangTidyDiagnosticConsumer::HandleDiagnostic(Level, Info);
  // The checks' diagnostics are numbered after Clang's own.
  HasCompileError |= Level >= DiagnosticsEngine::Error &&
                     Info.getID() < diag::DIAG_UPPER_LIMIT;
  if (Info.getLocation().isInvalid() || !Info.hasSourceManager())
    return;

  const SourceManager &Sources = Info.getSourceManager();
  if (Level == DiagnosticsEngine::Warning) {
    const SourceLocation Where = Sources.getFileLoc(Info.getLocation());
    Last = &Findings[{Context.getCheckName(Info.getID()),
                      Sources.getFilename(Where).str(),
                      Sources.getFileOffset(Where)}];
    if (Info.getNumArgs() > 1 &&
        Info.getArgKind(1) == DiagnosticsEngine::ak_uint)
      Last->Causes = std::max<unsigned>(Last->Causes, Info.getArgUInt(1));
  }
  if (Last)
    Last->Seen =
        std::max(Last->Seen, visibilityOf(Info.getLocation(), Sources));
}

void Collector::collect(const CompilerInstance *Compiler, JobResult &Result) {
  Result.HasCompileError = HasCompileError;
  for (const ClangTidyError &Diag : take()) {
    // To clang-tidy, an invalid value of an option is a mere warning.
    if (Diag.DiagnosticName == "clang-tidy-config" ||
        (Diag.DiagLevel == ClangTidyError::Error && !Diag.IsWarningAsError)) {
      Result.Errors.push_back(buildFinding(Diag, Compiler));
      continue;
    }
    const auto Known = Findings.find(
        {Diag.DiagnosticName, Diag.Message.FilePath, Diag.Message.FileOffset});
    const Details More =
        Known == Findings.end() ? Details{Visibility::Shown} : Known->second;
    if (More.Seen == Visibility::Foreign)
      continue;
    Finding &Found = Result.Findings.emplace_back(buildFinding(Diag, Compiler));
    Found.IsFiltered = More.Seen == Visibility::Filtered;
    Found.Causes = More.Causes;
  }
}

} // namespace awaitlint::cli
