//===--- AsyncCheck.cpp - What all the checks share -----------------------===//

#include "checks/tidy/AsyncCheck.h"
#include "checks/tidy/Settings.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/YAMLParser.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace awaitlint {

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

void AsyncCheck::report(Solution &Solved, const SourceManager &Sources) {
  reportErrors(Solved.takeErrors());
  llvm::DenseSet<SourceLocation> Reported;
  for (const Finding &Found : Solved.findingsOf(Checked)) {
    if ((Found.IsOptional && HidesOptional) ||
        !Reported.insert(Found.Headline.Loc).second)
      continue;
    const bool IsMarked =
        levelOf(Found) == DiagnosticIDs::Remark && !RemarkMark.empty();
    diag(leaveSystemMacro(Found.Headline.Loc, Sources), "%0",
         IsMarked ? DiagnosticIDs::Warning : levelOf(Found))
        << (IsMarked ? RemarkMark.str() : "") + Found.Headline.Text
        << Found.Causes << Found.Cause.getRawEncoding();
    for (const Message &Note : Found.Notes)
      diag(leaveSystemMacro(Note.Loc, Sources), "%0", DiagnosticIDs::Note)
          << Note.Text;
  }
}

} // namespace awaitlint
