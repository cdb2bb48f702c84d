//===--- Collector.cpp - Turns Clang's diagnostics into a result ----------===//

#include "tool/cli/worker/Collector.h"
#include "checks/tidy/Settings.h"
#include "tool/cli/Files.h"
#include "tool/cli/project/FileKinds.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;
using namespace clang::tidy;

namespace awaitlint::cli {

static ClangTidyOptions unfiltered(const Job &Work) {
  ClangTidyOptions Options = Work.Options;
  Options.HeaderFilterRegex = ".*";
  Options.ExcludeHeaderFilterRegex = "";
  if (!Work.OwnFiles.empty())
    Options.SystemHeaders = true;
  return Options;
}

TidySetup::TidySetup(const Job &Work)
    : Context(std::make_unique<DefaultOptionsProvider>(ClangTidyGlobalOptions(),
                                                       unfiltered(Work))),
      Diagnostics(Context, Work) {
  auto Options = std::make_unique<DiagnosticOptions>();
  Engine.emplace(DiagnosticIDs::create(), *Options, &Diagnostics,
                 /*ShouldOwnClient=*/false);
  Context.setDiagnosticsEngine(std::move(Options), &*Engine);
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
  const std::string Path = canonicalPath(File->getName());
  if (Path == Work.File || llvm::is_contained(Work.OwnFiles, Path))
    return Visibility::Shown;
  if (Sources.isInSystemHeader(Location) &&
      !Work.Options.SystemHeaders.value_or(false))
    return Visibility::Foreign;
  if (llvm::is_contained(Work.Siblings, Path))
    return Visibility::Foreign;
  StringRef Name = File->getName();
  for (const Spelling &Each : Work.Spellings)
    if (Each.RealPath == Path)
      Name = Each.Written;
  return isSourceName(Name) || (Included.match(Name) && !Excluded.match(Name))
             ? Visibility::Shown
             : Visibility::Filtered;
}

// clang-tidy looks for the comment at each level of a macro's expansion.
void Collector::noteSilenced(const Diagnostic &Info, bool IsNote) {
  const SourceManager &Sources = Info.getSourceManager();
  const std::string Check = Context.getCheckName(Info.getID());
  for (SourceLocation Next = Info.getLocation();;
       Next = Sources.getImmediateExpansionRange(Next).getBegin()) {
    Silenced.push_back({fullNameOf(Check).str(),
                        lineOf(Sources.getSpellingLoc(Next), Sources),
                        IsNote ? lineOf(LastLocation, Sources) : Span()});
    if (Next.isFileID())
      return;
  }
}

void Collector::HandleDiagnostic(DiagnosticsEngine::Level Level,
                                 const Diagnostic &Info) {
  const bool IsNote = Level == DiagnosticsEngine::Note;
  if (!IsNote) {
    Last = nullptr;
    LastLocation = Info.getLocation();
    IsDropping = Work.IgnoreUnknownFlags && rejectsFlag(Info);
  }
  if (IsDropping)
    return;
  const unsigned SilencedBefore = Context.getStats().ErrorsIgnoredNOLINT;
  ClangTidyDiagnosticConsumer::HandleDiagnostic(Level, Info);
  if (Context.getStats().ErrorsIgnoredNOLINT != SilencedBefore)
    noteSilenced(Info, IsNote);
  LacksHeader |=
      !HasCompileError && Info.getID() == diag::err_pp_file_not_found;
  // The checks' diagnostics are numbered after Clang's own.
  HasCompileError |= Level >= DiagnosticsEngine::Error &&
                     Info.getID() < diag::DIAG_UPPER_LIMIT;
  if (Info.getLocation().isInvalid() || !Info.hasSourceManager())
    return;

  const SourceManager &Sources = Info.getSourceManager();
  if (Level == DiagnosticsEngine::Warning ||
      Level == DiagnosticsEngine::Remark) {
    const SourceLocation Where = Sources.getFileLoc(Info.getLocation());
    Last = &Findings[{Context.getCheckName(Info.getID()),
                      Sources.getFilename(Where).str(),
                      Sources.getFileOffset(Where)}];
    if (Info.getID() >= diag::DIAG_UPPER_LIMIT && Info.getNumArgs() > 2) {
      Last->Causes = std::max<unsigned>(Last->Causes, Info.getArgUInt(1));
      if (const auto Cause =
              SourceLocation::getFromRawEncoding(Info.getArgUInt(2));
          Cause.isValid())
        Last->Cause = lineOf(Cause, Sources);
    }
  }
  if (Last)
    Last->Seen =
        std::max(Last->Seen, visibilityOf(Info.getLocation(), Sources));
}

void Collector::collect(const SourceView *Code, JobResult &Result) {
  Result.HasCompileError = HasCompileError;
  Result.LacksHeader = LacksHeader;
  llvm::append_range(Result.Silenced, std::exchange(Silenced, {}));
  for (const ClangTidyError &Diag : take()) {
    // To clang-tidy, an invalid value of an option is a mere warning.
    if (Diag.DiagnosticName == "clang-tidy-config" ||
        (Diag.DiagLevel == ClangTidyError::Error && !Diag.IsWarningAsError)) {
      Result.Errors.push_back(buildFinding(Diag, Code));
      continue;
    }
    const auto Known = Findings.find(
        {Diag.DiagnosticName, Diag.Message.FilePath, Diag.Message.FileOffset});
    const Details More =
        Known == Findings.end() ? Details{Visibility::Shown} : Known->second;
    if (More.Seen == Visibility::Foreign)
      continue;
    Finding &Found = Result.Findings.emplace_back(buildFinding(Diag, Code));
    Found.IsFiltered = More.Seen == Visibility::Filtered;
    Found.Causes = More.Causes;
    Found.Cause = More.Cause;
    Found.Fails = !Found.IsRemark || isStrict(Work.Options.CheckOptions);
  }
}

} // namespace awaitlint::cli
