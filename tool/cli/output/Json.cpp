//===--- Json.cpp - A report as awaitlint's own JSON ----------------------===//

#include "llvm/Support/JSON.h"
#include "tool/cli/Files.h"
#include "tool/cli/output/Formats.h"
#include "tool/cli/output/Summary.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace awaitlint::cli {

static constexpr int FormatVersion = 1;

static json::Object toJson(const Span &Where, const Report &Results) {
  if (Where.File.empty())
    return {};
  return json::Object{{"file", Results.portablePath(Where.File)},
                      {"line", Where.Begin.Line},
                      {"column", Where.Begin.Column},
                      {"endLine", Where.End.Line},
                      {"endColumn", Where.End.Column}};
}

static json::Object toJson(const Label &Text, const Report &Results) {
  json::Object Result = toJson(Text.Where, Results);
  Result["message"] = Text.Message;
  if (!isUnicodeFix(Text.Fix))
    return Result;
  json::Array Edits;
  for (const Edit &Fix : Text.Fix) {
    json::Object Replacement = toJson(Fix.Where, Results);
    Replacement["text"] = Fix.Text;
    Edits.push_back(std::move(Replacement));
  }
  Result["fix"] = std::move(Edits);
  return Result;
}

static json::Array toJson(ArrayRef<Finding> Findings, const Report &Results,
                          bool AreErrors) {
  json::Array List;
  for (const Finding &Found : Findings) {
    json::Array Notes;
    for (const Label &Note : Found.Notes)
      Notes.push_back(toJson(Note, Results));
    json::Object Entry = toJson(Found, Results);
    Entry["check"] = Found.Check;
    Entry["level"] = AreErrors || Found.IsPromoted ? "error"
                     : Found.IsRemark              ? "remark"
                                                   : "warning";
    Entry["function"] = Found.Function;
    Entry["fingerprint"] = Found.Fingerprint;
    Entry["notes"] = std::move(Notes);
    List.push_back(std::move(Entry));
  }
  return List;
}

void printJson(const Report &Results, raw_ostream &OS) {
  json::Array Gaps, LeftOut, Stale;
  for (const auto &[File, Reason] : Results.LeftOut)
    LeftOut.push_back(json::Object{{"file", Results.portablePath(File)},
                                   {"reason", wordsFor(Reason).Id}});
  for (const auto &[File, Message] : Results.Gaps)
    Gaps.push_back(json::Object{{"file", Results.portablePath(File)},
                                {"message", toUnicode(Message)}});
  for (const auto &[Key, Count] : Results.Stale)
    Stale.push_back(json::Object{{"file", Key.File},
                                 {"function", Key.Function},
                                 {"check", Key.Check},
                                 {"code", Key.Code},
                                 {"count", Count}});
  const json::Value Document = json::Object{
      {"version", FormatVersion},
      {"findings", toJson(Results.Findings, Results, /*AreErrors=*/false)},
      {"errors", toJson(Results.Errors, Results, /*AreErrors=*/true)},
      {"notAnalysed", std::move(Gaps)},
      {"leftOut", std::move(LeftOut)},
      {"staleBaseline", std::move(Stale)}};
  OS << formatv("{0:2}\n", Document);
}

} // namespace awaitlint::cli
