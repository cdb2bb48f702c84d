//===--- Relocation.cpp - Results from a checkout elsewhere ---------------===//

#include "tool/cli/cache/Relocation.h"
#include "tool/cli/Files.h"

using namespace llvm;

namespace awaitlint::cli {

void movePath(std::string &Path, const std::string &From,
              const std::string &To) {
  if (!Path.empty() && isWithin(Path, From))
    Path.replace(0, StringRef(From).rtrim('/').size(),
                 StringRef(To).rtrim('/'));
}

bool moveResult(JobResult &Result, const std::string &From,
                const std::string &To) {
  const auto Move = [&](std::string &Path) { movePath(Path, From, To); };
  bool IsTied = false;
  const auto MoveLabel = [&](Label &Text) {
    IsTied |= StringRef(Text.Message).contains(From + "/");
    Move(Text.Where.File);
    for (Span &Highlight : Text.Highlights)
      Move(Highlight.File);
    for (Edit &Fix : Text.Fix)
      Move(Fix.Where.File);
  };
  for_each(concat<std::string>(Result.Files, Result.SystemHeaders,
                               Result.LibraryHeaders, Result.VendoredHeaders,
                               Result.Cited),
           Move);
  for (Spelling &Each : Result.Spellings) {
    Move(Each.RealPath);
    Move(Each.Written);
  }
  for (Span &Body : concat<Span>(Result.Instantiated, Result.Uninstantiated))
    Move(Body.File);
  for (WorkSite &Site : Result.Work)
    Move(Site.Where.File);
  for (UnknownCall &Call : Result.Unknown)
    Move(Call.Where.File);
  for (SilencedLine &Line : Result.Silenced) {
    Move(Line.Where.File);
    Move(Line.Remains.File);
  }
  for (Finding &Found : concat<Finding>(Result.Findings, Result.Errors)) {
    MoveLabel(Found);
    for_each(Found.Notes, MoveLabel);
    Move(Found.FunctionSpan.File);
    Move(Found.Cause.File);
  }
  return !IsTied && !StringRef(Result.Bundle).contains(From + "/");
}

} // namespace awaitlint::cli
