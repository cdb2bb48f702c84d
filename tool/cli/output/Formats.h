//===--- Formats.h - The ways to print a report -----------------*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_OUTPUT_FORMATS_H
#define AWAITLINT_TOOL_CLI_OUTPUT_FORMATS_H

#include "tool/cli/report/Report.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/raw_ostream.h"

namespace awaitlint::cli {

/// As a compiler does, with source excerpts. Colours follow the stream's.
/// The places that share a cause are one finding.
void printText(const Report &Results, llvm::raw_ostream &OS);

void printJson(const Report &Results, llvm::raw_ostream &OS);

/// SARIF 2.1.0.
void printSarif(const Report &Results, llvm::raw_ostream &OS);

/// GitLab's Code Quality report.
void printGitLab(const Report &Results, llvm::raw_ostream &OS);

/// The workflow commands of GitHub Actions.
void printGitHub(const Report &Results, llvm::raw_ostream &OS);

/// One page that needs no other file.
void printHtml(const Report &Results, llvm::raw_ostream &OS);

/// Whether there are edits, and JSON can hold their text.
inline bool isUnicodeFix(llvm::ArrayRef<Edit> Edits) {
  return !Edits.empty() && llvm::all_of(Edits, [](const Edit &Fix) {
    return llvm::json::isUTF8(Fix.Text);
  });
}

/// A finding's message, then a line for each note, for the formats that have no
/// other place for notes.
std::string messageWithNotes(const Finding &Found, const Report &Results);

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_OUTPUT_FORMATS_H
