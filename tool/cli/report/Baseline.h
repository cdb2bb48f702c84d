//===--- Baseline.h - The findings that a project accepts -------*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_REPORT_BASELINE_H
#define AWAITLINT_TOOL_CLI_REPORT_BASELINE_H

#include "tool/cli/report/Report.h"
#include "llvm/Support/Error.h"

namespace awaitlint::cli {

/// What tells findings of one key apart. An entry that lacks a detail covers
/// any.
struct BaselineDetails {
  std::optional<std::string> Signature;
  std::optional<int> Causes;

  auto operator<=>(const BaselineDetails &) const = default;
};

class Baseline {
public:
  /// Accepts all the findings of \p Results.
  static Baseline of(const Report &Results);
  static llvm::Expected<Baseline> parse(llvm::StringRef Text);
  static llvm::Expected<Baseline> read(llvm::StringRef Path);

  llvm::Error write(llvm::StringRef Path) const;

  /// Gives the entries of each file that was renamed under \p Root its new
  /// path.
  void followRenames(llvm::StringRef Root);

  /// Takes the known findings out of \p Results, and lists there the entries
  /// that the run looked for and did not find.
  void apply(Report &Results) const;

private:
  std::map<FindingKey, std::map<BaselineDetails, unsigned>> Entries;
};

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_REPORT_BASELINE_H
