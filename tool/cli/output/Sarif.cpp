//===--- Sarif.cpp - A report as SARIF 2.1.0 ------------------------------===//

#include "tool/cli/CheckPages.h"
#include "tool/cli/Files.h"
#include "tool/cli/output/Formats.h"
#include "tool/cli/report/Fixes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using json::Array;
using json::Object;

namespace awaitlint::cli {

static constexpr StringRef RootId = "%SRCROOT%";

/// In a message, braces would mark a placeholder and brackets a link.
static std::string escape(StringRef Text, bool InLink = false) {
  const bool EscapeBrackets = InLink || Text.contains("](");
  std::string Escaped;
  for (const char Byte : Text) {
    if (Byte == '{' || Byte == '}')
      Escaped += Byte;
    else if (EscapeBrackets && StringRef("[]\\").contains(Byte))
      Escaped += '\\';
    Escaped += Byte;
  }
  return Escaped;
}

static Object toMessage(std::string Text) {
  return Object{{"text", std::move(Text)}};
}

static Object toRegion(const Span &Where) {
  return Object{{"startLine", Where.Begin.Line},
                {"startColumn", Where.Begin.Column},
                {"endLine", Where.End.Line},
                {"endColumn", Where.End.Column}};
}

/// A link to another page of the manual leads nowhere from a service.
static std::string dropRelativeLinks(std::string Page) {
  static const Regex Link(R"(\[([^][]*)\]\(([-./a-z]+\.md|#)[-#a-z0-9]*\))");
  while (Link.match(Page))
    Page = Link.sub("\\1", Page);
  return Page;
}

static Object toRule(const std::string &Check) {
  const std::string Page =
      dropRelativeLinks(findCheckPage(Check).value_or(Check).str());
  const std::string Summary = summarizeCheckPage(Page);
  return Object{{"id", Check},
                {"name", Check},
                {"shortDescription", toMessage(escape(Summary))},
                {"fullDescription", toMessage(escape(Summary))},
                {"help", Object{{"text", Page}, {"markdown", Page}}},
                {"defaultConfiguration", Object{{"level", "warning"}}},
                {"properties", Object{{"tags", Array{"correctness"}}}}};
}

namespace {

class SarifBuilder {
public:
  explicit SarifBuilder(const Report &Results) : Results(Results) {}

  Object toRun() const {
    Array Rules, Findings;
    for (const std::string &Check : Results.Checks)
      Rules.push_back(toRule(Check));
    for (const Finding &Found : Results.Findings)
      Findings.push_back(toResult(Found));
    const std::string RootUri =
        "file://" + toUriPath(StringRef(Results.Root).rtrim('/')) + "/";
    return Object{
        {"tool",
         Object{{"driver", Object{{"name", "awaitlint"},
                                  {"semanticVersion", AWAITLINT_VERSION},
                                  {"rules", std::move(Rules)}}}}},
        {"columnKind", "unicodeCodePoints"},
        {"originalUriBaseIds", Object{{RootId, Object{{"uri", RootUri}}}}},
        {"invocations", Array{toInvocation()}},
        {"results", std::move(Findings)}};
  }

private:
  Object toArtifact(StringRef File) const {
    if (!isWithin(File, Results.Root))
      return Object{{"uri", "file://" + toUriPath(File)}};
    return Object{{"uri", toUriPath(relativePath(File, Results.Root))},
                  {"uriBaseId", RootId}};
  }

  Object toLocation(const Span &Where) const {
    if (Where.File.empty())
      return {};
    Object Physical{{"artifactLocation", toArtifact(Where.File)}};
    if (Where.Begin.Line != 0)
      Physical["region"] = toRegion(Where);
    return Object{{"physicalLocation", std::move(Physical)}};
  }

  Object toFix(const OfferedFix &Offered) const {
    std::map<StringRef, Array> ByFile;
    for (const Edit &Fix : Offered.Edits)
      ByFile[Fix.Where.File].push_back(
          Object{{"deletedRegion", toRegion(Fix.Where)},
                 {"insertedContent", Object{{"text", Fix.Text}}}});
    Array Changes;
    for (auto &[File, Replacements] : ByFile)
      Changes.push_back(Object{{"artifactLocation", toArtifact(File)},
                               {"replacements", std::move(Replacements)}});
    return Object{{"description", toMessage(escape(Offered.Title))},
                  {"properties", Object{{"safe", Offered.IsSafe}}},
                  {"artifactChanges", std::move(Changes)}};
  }

  /// The finding and then its notes, but for those that only comment on it.
  Array toSteps(const Finding &Found) const {
    Array Steps;
    const auto Add = [&](const Label &Step) {
      Object Location = toLocation(Step.Where);
      Location["message"] = toMessage(escape(Step.Message));
      Steps.push_back(Object{{"location", std::move(Location)}});
    };
    Add(Found);
    for (const Label &Note : Found.Notes)
      if (!Note.Where.File.empty() && (Note.Where.File != Found.Where.File ||
                                       Note.Where.Begin != Found.Where.Begin))
        Add(Note);
    return Steps;
  }

  Object toResult(const Finding &Found) const {
    std::string Message = escape(Found.Message);
    Array Related;
    for (const Label &Note : Found.Notes) {
      const size_t Id = Related.size() + 1;
      // GitHub shows only the related locations that the message links to.
      Message += formatv("\n[{0}]({1})", escape(Note.Message, true), Id);
      Object Location =
          toLocation(Note.Where.File.empty() ? Found.Where : Note.Where);
      Location["id"] = Id;
      Location["message"] = toMessage(escape(Note.Message));
      Related.push_back(std::move(Location));
    }

    Object Result{
        {"ruleId", Found.Check},
        {"level", Found.IsPromoted ? "error"
                  : Found.IsRemark ? "note"
                                   : "warning"},
        {"message", toMessage(Message)},
        {"locations", Array{toLocation(Found.Where)}},
        {"relatedLocations", std::move(Related)},
        // GitHub reads only the second.
        {"partialFingerprints",
         Object{{"awaitlint/v1", Found.Fingerprint},
                {"primaryLocationLineHash", Found.Fingerprint + ":1"}}}};
    if (Array Steps = toSteps(Found); Steps.size() > 1)
      Result["codeFlows"] = Array{Object{
          {"threadFlows", Array{Object{{"locations", std::move(Steps)}}}}}};
    if (const auto Fix = fixOf(Found); Fix && isUnicodeFix(Fix->Edits))
      Result["fixes"] = Array{toFix(*Fix)};
    return Result;
  }

  Object toInvocation() const {
    Array Notifications;
    auto Add = [&](const Span &Where, StringRef Message) {
      Notifications.push_back(Object{{"level", "error"},
                                     {"message", toMessage(escape(Message))},
                                     {"locations", Array{toLocation(Where)}}});
    };
    for (const Finding &Error : Results.Errors)
      Add(Error.Where, Error.Message);
    for (const auto &[File, Message] : Results.Gaps)
      Add({File, {}, {}}, toUnicode(Message));
    return Object{{"executionSuccessful", Results.Gaps.empty()},
                  {"toolExecutionNotifications", std::move(Notifications)}};
  }

  const Report &Results;
};

} // namespace

void printSarif(const Report &Results, raw_ostream &OS) {
  const json::Value Document =
      Object{{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
             {"version", "2.1.0"},
             {"runs", Array{SarifBuilder(Results).toRun()}}};
  OS << formatv("{0:2}\n", Document);
}

} // namespace awaitlint::cli
