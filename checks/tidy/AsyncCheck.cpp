//===--- AsyncCheck.cpp - What all the checks share -----------------------===//

#include "checks/tidy/AsyncCheck.h"
#include "checks/tidy/FixIts.h"
#include "checks/tidy/Settings.h"
#include "clang-tidy/GlobList.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/YAMLParser.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace awaitlint {

AsyncCheck::AsyncCheck(const Rule &Checked, tidy::ClangTidyContext *Context)
    : ClangTidyCheck(Checked.Name, Context), Tidy(*Context), Checked(Checked),
      HidesOptional(readOwnFlag()) {}

// clang-tidy's reader of flags is a template, which GCC and Clang give
// different symbols. LLVM may have been built with either.
bool AsyncCheck::readOwnFlag() const {
  const CheckOptions &All = Tidy.getOptions().CheckOptions;
  const std::string Full = (Checked.Name + "." + Checked.Option).str();
  const StringRef Key =
      All.contains(Full) ? StringRef(Full) : shortNameOf(Full);
  const std::string Text = All.lookup(Key).Value;
  if (unsigned Number = 0; llvm::to_integer(Text, Number, 10))
    return Number != 0;
  const std::optional<bool> Flag = llvm::yaml::parseBool(Text);
  if (!Flag && !Text.empty())
    configurationDiag(
        "invalid configuration value '%0' for option '%1'; expected a bool")
        << Text << Key;
  return Flag.value_or(false);
}

// clang-tidy has read the list of checks with no regard for short names.
bool AsyncCheck::isLanguageVersionSupported(const LangOptions &Language) const {
  return Language.CPlusPlus &&
         tidy::GlobList(expandShortNames(Tidy.getOptions().Checks.value_or("")))
             .contains(Checked.Name);
}

void AsyncCheck::registerMatchers(MatchFinder *Finder) {
  Finder->addMatcher(translationUnitDecl(), this);
}

/// A dependency's macro is of no use to the reader, and clang-tidy and clangd
/// hide what is reported inside one.
static SourceLocation leaveSystemMacro(SourceLocation Loc,
                                       const SourceManager &Sources) {
  return Sources.isInSystemMacro(Loc) ? Sources.getFileLoc(Loc) : Loc;
}

static std::vector<std::string> readLines(const CheckOptions &All,
                                          StringRef Key) {
  std::vector<std::string> Lines;
  const std::string Text = All.lookup(Key).Value;
  for (const StringRef Line : llvm::split(Text, '\n'))
    if (!Line.empty())
      Lines.push_back(Line.str());
  return Lines;
}

AnalysisOptions AsyncCheck::readOptions() {
  const CheckOptions &All = Tidy.getOptions().CheckOptions;
  if (llvm::Error Mistake = validateOptionNames(All))
    configurationDiag("%0") << llvm::toString(std::move(Mistake));
  AnalysisOptions Result;
  Result.ModelFiles = locateModels(All, Tidy.getCurrentFile());
  llvm::append_range(Result.ModelFiles, readLines(All, "awaitlint.ModelFiles"));
  Result.WithoutModels = readLines(All, "awaitlint.WithoutModels");
  Result.OwnFiles = readLines(All, "awaitlint.OwnFiles");
  Result.Verify = All.lookup("awaitlint.VerifyModel").Value;
  Result.IsDeferred = All.contains("awaitlint.Deferred");
  const std::string MaxSteps = All.lookup("awaitlint.MaxSteps").Value;
  if (!MaxSteps.empty() && !llvm::to_integer(MaxSteps, Result.MaxSteps, 10))
    configurationDiag("invalid value '%0' for the option 'awaitlint.MaxSteps'; "
                      "expected a number")
        << MaxSteps;
  if (const std::string Strict = All.lookup("awaitlint.Strict").Value;
      !Strict.empty() && !llvm::yaml::parseBool(Strict))
    configurationDiag("invalid value '%0' for the option 'awaitlint.Strict'; "
                      "expected true or false")
        << Strict;
  const std::string Dump = All.lookup("awaitlint.Dump").Value;
  Result.Dump = Dump == "events"      ? DumpKind::Events
                : Dump == "summaries" ? DumpKind::Summaries
                                      : DumpKind::None;
  return Result;
}

void AsyncCheck::check(const MatchFinder::MatchResult &Result) {
  Analysis &Shared = Analysis::of(*Result.Context, readOptions());
  reportErrors(Shared.takeErrors());
  if (Solution *Solved = Shared.solution())
    report(*Solved, *Result.SourceManager);
}

void AsyncCheck::reportErrors(ArrayRef<AnnotationError> Errors) {
  for (const AnnotationError &Error : Errors)
    (Error.Loc.isValid() ? diag(Error.Loc, "%0", DiagnosticIDs::Error)
                         : diag("%0", DiagnosticIDs::Error))
        << Error.Message;
}

// A run of clang-tidy fails only on warnings that it turns into errors.
DiagnosticIDs::Level AsyncCheck::levelOf(const Finding &Found) const {
  return Found.IsRemark && !(isStrict(Tidy.getOptions().CheckOptions) &&
                             Tidy.treatAsError(Checked.Name))
             ? DiagnosticIDs::Remark
             : DiagnosticIDs::Warning;
}

bool AsyncCheck::isSilencedByShortName(SourceLocation Loc,
                                       const SourceManager &Sources) {
  const DiagnosticStorage NoArguments = {};
  const Diagnostic Probe(&Sources.getDiagnostics(), Loc, /*DiagID=*/0,
                         NoArguments, "");
  // clang-tidy reports the mistakes in the comments itself.
  SmallVector<tooling::Diagnostic, 0> Mistakes;
  return Comments.shouldSuppress(DiagnosticsEngine::Warning, Probe,
                                 shortNameOf(Checked.Name), Mistakes,
                                 /*AllowIO=*/!IsInEditor,
                                 /*EnableNoLintBlocks=*/true);
}

void AsyncCheck::report(const Finding &Found, const Rewrite *Fix,
                        const SourceManager &Sources) {
  const SourceLocation Loc = leaveSystemMacro(Found.Headline.Loc, Sources);
  // Under that name clang-tidy drops it, and counts it as silenced.
  if (isSilencedByShortName(Loc, Sources)) {
    Tidy.diag(shortNameOf(Checked.Name), Loc, "%0") << Found.Headline.Text;
    return;
  }
  const std::vector<FixItHint> Hints =
      Fix ? toFixIts(*Fix, Sources) : std::vector<FixItHint>();
  // `--fix` applies a warning's edits, and `--fix-notes` a note's too. An
  // editor takes the title of a quick fix from a note.
  const bool IsOnWarning = Fix && Fix->IsSafe && !IsInEditor;
  const bool IsMarked = IsInEditor && levelOf(Found) == DiagnosticIDs::Remark;
  diag(Loc, "%0", IsMarked ? DiagnosticIDs::Warning : levelOf(Found))
      << (IsMarked ? RemarkMark.str() : "") + Found.Headline.Text
      << Found.Causes << Found.Cause.getRawEncoding()
      << (IsOnWarning ? ArrayRef(Hints) : ArrayRef<FixItHint>());
  for (const Message &Note : Found.Notes)
    diag(leaveSystemMacro(Note.Loc, Sources), "%0", DiagnosticIDs::Note)
        << Note.Text;
  if (Fix && !Hints.empty())
    diag(Loc, "%0%1", DiagnosticIDs::Note)
        << (Fix->IsSafe ? SafeFixNote : UnsafeFixNote) << Fix->Title
        << (IsOnWarning ? ArrayRef<FixItHint>() : ArrayRef(Hints));
}

void AsyncCheck::report(Solution &Solved, const SourceManager &Sources) {
  reportErrors(Solved.takeErrors());
  llvm::DenseSet<SourceLocation> Reported, Fixed;
  for (const Finding &Found : Solved.findingsOf(Checked)) {
    if ((Found.IsOptional && HidesOptional) ||
        !Reported.insert(Found.Headline.Loc).second)
      continue;
    // clang-tidy would make an insertion once for each finding that has it.
    const bool Offers =
        Found.Fix &&
        (IsInEditor || Fixed.insert(Found.Fix->Edits.front().Begin).second);
    report(Found, Offers ? &*Found.Fix : nullptr, Sources);
  }
}

} // namespace awaitlint
