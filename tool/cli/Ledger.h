//===--- Ledger.h - Gathers the results of a run ----------------*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_LEDGER_H
#define AWAITLINT_TOOL_CLI_LEDGER_H

#include "tool/cli/Omissions.h"
#include "tool/cli/project/Planner.h"
#include "tool/cli/report/Suppressions.h"

namespace awaitlint::cli {

/// Turns the results of jobs into a report, and accounts for each selected
/// file.
class Ledger {
public:
  Ledger(const Selection &Chosen, llvm::StringRef Root,
         const Exclusions &Excluded, const Change *Changed);

  void addGap(const std::string &File, const llvm::Twine &Reason);
  void addPlan(const Plan &Planned);
  /// With \p OnlyIn, takes just the findings that have a place in those files.
  void record(const Job &Work, JobResult Result,
              const PathSet *OnlyIn = nullptr);

  /// Fails if the run has looked at nothing.
  llvm::Expected<Report> finish();

  Omissions LeftOut;
  /// The files that were linted, or that a change was shown not to affect.
  PathSet Reached;

private:
  bool mayEdit(const std::string &File) const;
  void addFindings(JobResult &Result, const PathSet *OnlyIn);
  void countHidden();
  llvm::Error checkCoverage();

  const Selection &Chosen;
  const Exclusions &Excluded;
  const Change *Changed;
  Suppressions Comments;
  Report Results;
  /// The places and checks of the findings that are filtered or excluded.
  std::set<std::pair<Span, std::string>> Hidden;
};

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_LEDGER_H
