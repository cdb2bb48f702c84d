//===--- Html.cpp - A report as one page ----------------------------------===//

#include "tool/cli/CheckPages.h"
#include "tool/cli/Files.h"
#include "tool/cli/output/Coverage.h"
#include "tool/cli/output/Excerpts.h"
#include "tool/cli/output/Formats.h"
#include "tool/cli/output/Summary.h"
#include "tool/cli/report/Fixes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Mustache.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using json::Array;
using json::Object;

namespace awaitlint::cli {

static constexpr StringRef Page =
#include "ReportPage.inc"
    ;

static std::string placeOf(const Span &Where, const Report &Results) {
  return Where.File.empty() ? ""
                            : Results.portablePath(Where.File) + ":" +
                                  utostr(Where.Begin.Line);
}

/// \p Places have one cause.
static Object describe(ArrayRef<const Finding *> Places, const Report &Results,
                       Excerpts &Code) {
  const Finding &Found = *Places.front();
  const std::string Id = "f" + Found.Fingerprint;
  SmallVector<const Label *> Steps = {&Found};
  Array Advice;
  for (const Label &Note : Found.Notes)
    if (!isFixNote(Note))
      Steps.push_back(&Note);
  // The last note gives the way out.
  if (Steps.size() > 1 && Steps.back()->Where.File == Found.Where.File &&
      Steps.back()->Where.Begin == Found.Where.Begin)
    Advice.push_back(Steps.pop_back_val()->Message);
  std::vector<Label> Others;
  for (const Finding *Other : Places.drop_front())
    Others.push_back(
        {Other->Where, "the same cause also affects this place", {}, {}});
  append_range(Steps, make_pointer_range(Others));

  Array Fixes;
  StringRef FixKind = "none";
  for (const Finding *Each : Places)
    if (const std::optional<OfferedFix> Fix = fixOf(*Each)) {
      FixKind = Fix->IsSafe ? "safe" : "unsafe";
      Fixes.push_back(Object{{"title", Fix->Title},
                             {"isSafe", Fix->IsSafe},
                             {"hunks", Code.diff(Fix->Edits)}});
    }
  const std::string File = Results.portablePath(Found.Where.File);
  const StringRef Folder = sys::path::parent_path(File);
  return Object{{"id", Id},
                {"check", Found.Check},
                {"level", Found.IsPromoted ? "error"
                          : Found.IsRemark ? "remark"
                                           : "warning"},
                {"fix", FixKind},
                {"hasFix", !Fixes.empty()},
                {"folder", Folder.empty() ? "." : Folder.str()},
                {"place", placeOf(Found.Where, Results)},
                {"function", Found.Function},
                {"message", Found.Message},
                {"files", Code.path(Steps, Id)},
                {"advice", std::move(Advice)},
                {"fixes", std::move(Fixes)}};
}

static std::string captured(function_ref<void(raw_ostream &)> Print) {
  std::string Text;
  raw_string_ostream OS(Text);
  Print(OS);
  return toUnicode(Text);
}

static Object describeCoverage(const Report &Results) {
  Array Errors, LeftOut;
  for (const std::string &Message : make_second_range(Results.Gaps))
    Errors.push_back(toUnicode(Message));
  for (const Finding &Error : Results.Errors)
    Errors.push_back(Error.Where.File.empty() ? Error.Message
                                              : placeOf(Error.Where, Results) +
                                                    ": " + Error.Message);
  for (const auto &[File, Reason] : Results.LeftOut) {
    const OmissionWords Words = wordsFor(Reason);
    LeftOut.push_back(Object{{"path", Results.portablePath(File)},
                             {"why", (Words.Noun + " " + Words.Clause).str()}});
  }
  return Object{{"hasErrors", !Errors.empty()},
                {"errors", std::move(Errors)},
                {"hasLeftOut", !LeftOut.empty()},
                {"leftOutCount", counted(LeftOut.size(), "file")},
                {"leftOut", std::move(LeftOut)},
                {"summary",
                 captured([&](raw_ostream &OS) { printSummary(Results, OS); })},
                {"model", captured([&](raw_ostream &OS) {
                   printStarterModel(Results, OS);
                 })}};
}

void printHtml(const Report &Results, raw_ostream &OS) {
  Excerpts Code(Results);
  Array Findings, Checks;
  std::set<std::string> Seen;
  for (const std::vector<const Finding *> &Places : Results.byCause()) {
    Findings.push_back(describe(Places, Results, Code));
    if (const std::string &Name = Places.front()->Check;
        Seen.insert(Name).second)
      Checks.push_back(Object{
          {"name", Name},
          {"purpose", summarizeCheckPage(findCheckPage(Name).value_or(""))}});
  }
  Object Data = describeCoverage(Results);
  Data["version"] = AWAITLINT_VERSION;
  Data["project"] = toUnicode(sys::path::filename(Results.Root));
  Data["linted"] = counted(Results.Sources.size(), "file");
  Data["findings"] = std::move(Findings);
  Data["checks"] = std::move(Checks);

  BumpPtrAllocator Arena;
  StringSaver Strings(Arena);
  mustache::MustacheContext Context(Arena, Strings);
  mustache::Template(Page, Context).render(std::move(Data), OS);
}

} // namespace awaitlint::cli
