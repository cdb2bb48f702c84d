//===--- Report.h - The merged results of a run -----------------*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_REPORT_H
#define AWAITLINT_TOOL_CLI_REPORT_H

#include "tool/cli/Job.h"
#include <set>

namespace awaitlint {

enum class ExitStatus { Clean = 0, Findings = 1, Incomplete = 2 };

/// Orders by place. Diagnostics that differ only in their notes are the same.
struct DiagnosticOrder {
  bool operator()(const clang::tooling::Diagnostic &Left,
                  const clang::tooling::Diagnostic &Right) const;
};

using DiagnosticSet = std::set<clang::tooling::Diagnostic, DiagnosticOrder>;

/// The results of all jobs, with what several of them saw in a header once.
class Report {
public:
  /// Adds what linting \p File gave, or the reason that it was not linted.
  void add(llvm::StringRef File, llvm::Expected<JobResult> Result);

  const DiagnosticSet &findings() const { return Findings; }
  const DiagnosticSet &failures() const { return Failures; }
  llvm::StringRef dump() const { return Dump; }

  /// One sentence for each file that was not analysed in full.
  const std::set<std::string> &gaps() const { return Gaps; }

  ExitStatus status() const;

private:
  DiagnosticSet Findings;
  DiagnosticSet Failures;
  std::string Dump;
  std::set<std::string> Gaps;
};

} // namespace awaitlint

#endif // AWAITLINT_TOOL_CLI_REPORT_H
