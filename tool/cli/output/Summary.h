//===--- Summary.h - What a run says on the standard error ------*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_OUTPUT_SUMMARY_H
#define AWAITLINT_TOOL_CLI_OUTPUT_SUMMARY_H

#include "tool/cli/report/Report.h"
#include "llvm/Support/raw_ostream.h"

namespace awaitlint::cli {

/// Such as "1 file" or "2 files".
std::string counted(size_t Count, llvm::StringRef Noun);

/// Names the files that were not analysed, and the stale entries of a baseline.
void printProblems(const Report &Results, llvm::raw_ostream &OS);

struct OmissionWords {
  /// For scripts.
  llvm::StringRef Id;
  llvm::StringRef Noun, Clause;
};

OmissionWords wordsFor(Omission Reason);

/// What was left out, and the closing line.
void printSummary(const Report &Results, llvm::raw_ostream &OS);

/// What `--stats` asks for.
void printStatistics(const Report &Results, llvm::raw_ostream &OS);
void printEffort(const Effort &Spent, llvm::raw_ostream &OS);

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_OUTPUT_SUMMARY_H
