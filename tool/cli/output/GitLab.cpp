//===--- GitLab.cpp - A report for GitLab's Code Quality ------------------===//

#include "tool/cli/Files.h"
#include "tool/cli/output/Formats.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace awaitlint::cli {

void printGitLab(const Report &Results, raw_ostream &OS) {
  json::Array Issues;
  auto Add = [&](const Finding &Found, StringRef Severity) {
    // GitLab rejects an issue that has no path or no line.
    const Span &Where = Found.Where;
    Issues.push_back(json::Object{
        {"check_name", Found.Check},
        {"description", messageWithNotes(Found, Results)},
        {"fingerprint", Found.Fingerprint},
        {"severity", Severity},
        {"location",
         json::Object{
             {"path",
              Where.File.empty() ? "." : Results.portablePath(Where.File)},
             {"lines",
              json::Object{{"begin", std::max(Where.Begin.Line, 1U)}}}}}});
  };

  for (const Finding &Found : Results.Findings)
    Add(Found, Found.IsPromoted ? "critical"
               : Found.IsRemark ? "minor"
                                : "major");
  for (const Finding &Error : Results.Errors)
    Add(Error, "blocker");
  for (const auto &[File, Message] : Results.Gaps) {
    Finding Gap;
    Gap.Check = "not-analysed";
    Gap.Where.File = File;
    Gap.Message = toUnicode(Message);
    Gap.Fingerprint = fingerprint(Results.keyOf(Gap), /*Occurrence=*/0);
    Add(Gap, "blocker");
  }
  OS << formatv("{0:2}\n", json::Value(std::move(Issues)));
}

} // namespace awaitlint::cli
