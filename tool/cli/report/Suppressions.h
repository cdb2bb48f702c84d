//===--- Suppressions.h - Finds a NOLINT that does nothing ------*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_REPORT_SUPPRESSIONS_H
#define AWAITLINT_TOOL_CLI_REPORT_SUPPRESSIONS_H

#include "tool/cli/report/Report.h"
#include "tool/cli/worker/Job.h"

namespace awaitlint::cli {

/// The name of the remarks on suppressions. It is no check, since only a run
/// over all the sources knows what a comment in a header silences.
constexpr llvm::StringLiteral NolintRemark = "awaitlint-nolint";

class Suppressions {
public:
  void add(const Job &Work, const JobResult &Result);

  /// The remarks on the files of \p Results. Only if \p SawAllSources does it
  /// take a comment that silenced nothing to be needless.
  std::vector<Finding> audit(const Report &Results, bool SawAllSources) const;

private:
  /// How the sources that report in a file were linted.
  struct Readers {
    std::set<std::string> CheckLists;
    bool IsStrict = false;
  };

  std::map<std::string, Readers> Files;
  std::set<SilencedLine> Silenced;
};

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_REPORT_SUPPRESSIONS_H
