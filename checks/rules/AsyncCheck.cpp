//===--- AsyncCheck.cpp - What all the checks share -----------------------===//

#include "checks/rules/AsyncCheck.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace awaitlint {

void AsyncCheck::registerMatchers(MatchFinder *Finder) {
  Finder->addMatcher(translationUnitDecl(), this);
}

/// Looks for a relative \p Name as clang-tidy does for its configuration: in
/// the folder of \p Source, and then in each one above.
static std::string locateModel(StringRef Name, StringRef Source) {
  if (llvm::sys::path::is_absolute(Name))
    return Name.str();
  SmallString<256> Absolute(Source);
  llvm::sys::fs::make_absolute(Absolute);
  llvm::sys::path::remove_dots(Absolute, /*remove_dot_dot=*/true);
  for (StringRef Folder = llvm::sys::path::parent_path(Absolute);
       !Folder.empty(); Folder = llvm::sys::path::parent_path(Folder)) {
    SmallString<256> Candidate(Folder);
    llvm::sys::path::append(Candidate, Name);
    if (llvm::sys::fs::exists(Candidate))
      return std::string(Candidate);
  }
  return Name.str();
}

AnalysisOptions AsyncCheck::readOptions() {
  const tidy::ClangTidyOptions::OptionMap &All = Tidy.getOptions().CheckOptions;
  AnalysisOptions Result;
  const std::string Models = All.lookup("awaitlint.Models").Value;
  for (const StringRef Name : llvm::split(Models, ';'))
    if (!Name.trim().empty())
      Result.ModelFiles.push_back(
          locateModel(Name.trim(), Tidy.getCurrentFile()));
  Result.Verify = All.lookup("awaitlint.VerifyModel").Value;
  Result.Export = All.lookup("awaitlint.Export").Value;
  const std::string Imports = All.lookup("awaitlint.Imports").Value;
  for (const StringRef File : llvm::split(Imports, '\n'))
    if (!File.empty())
      Result.Imports.push_back(File.str());
  const std::string MaxSteps = All.lookup("awaitlint.MaxSteps").Value;
  if (!MaxSteps.empty() && !llvm::to_integer(MaxSteps, Result.MaxSteps, 10))
    configurationDiag("invalid value '%0' for the option 'awaitlint.MaxSteps'; "
                      "expected a number")
        << MaxSteps;
  const std::string Dump = All.lookup("awaitlint.Dump").Value;
  Result.Dump = Dump == "events"      ? DumpKind::Events
                : Dump == "summaries" ? DumpKind::Summaries
                                      : DumpKind::None;
  return Result;
}

void AsyncCheck::check(const MatchFinder::MatchResult &Result) {
  Analysis &Flow = Analysis::of(*Result.Context, readOptions());
  for (const AnnotationError &Error : Flow.takeErrors())
    (Error.Loc.isValid() ? diag(Error.Loc, "%0", DiagnosticIDs::Error)
                         : diag("%0", DiagnosticIDs::Error))
        << Error.Message;

  // Of several hazards at one place, the one that needs least comes first.
  auto Hazards = llvm::to_vector(llvm::make_pointer_range(Flow.hazards()));
  llvm::sort(Hazards, [](const Hazard *Left, const Hazard *Right) {
    return std::pair(Left->Flags, Left) < std::pair(Right->Flags, Right);
  });
  llvm::DenseSet<SourceLocation> Reported;
  for (Hazard Each : llvm::make_pointee_range(Hazards)) {
    Each.At = Each.At.asWritten();
    const std::optional<Finding> Found =
        Each.Kind == Kind ? describe(Each, Flow) : std::nullopt;
    if (!Found || !Reported.insert(Found->Warning.Loc).second)
      continue;
    diag(Found->Warning.Loc, "%0") << Found->Warning.Text;
    for (const Remark &Note : Found->Notes)
      diag(Note.Loc, "%0", DiagnosticIDs::Note) << Note.Text;
  }
}

} // namespace awaitlint
