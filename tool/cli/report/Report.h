//===--- Report.h - The merged results of a run -----------------*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_REPORT_REPORT_H
#define AWAITLINT_TOOL_CLI_REPORT_REPORT_H

#include "tool/cli/report/Finding.h"
#include "llvm/ADT/StringRef.h"
#include <map>
#include <set>

namespace awaitlint::cli {

enum class ExitStatus { Clean = 0, Findings = 1, Incomplete = 2 };

/// What a finding is known by, wherever its lines and its checkout are.
struct FindingKey {
  /// Relative to the root.
  std::string File;
  std::string Function;
  std::string Check;
  std::string Code;

  auto operator<=>(const FindingKey &) const = default;
};

/// Names the finding that has \p Occurrence others of its key before it.
std::string fingerprint(const FindingKey &Key, unsigned Occurrence);

/// How many findings have each key.
using FindingCounts = std::map<FindingKey, unsigned>;

/// Where the results of a run came from, counted in jobs.
struct Effort {
  unsigned Cached = 0;
  unsigned Parsed = 0;
  /// Of those that were parsed, how many had a preamble.
  unsigned Precompiled = 0;
  /// How many were solved from their bundles.
  unsigned Solved = 0;
  /// The sources that were parsed again with no shortcut, and why.
  std::map<std::string, std::string> Reparsed;
};

/// Why a file was not linted, although nothing went wrong.
enum class Omission {
  Unbuilt,
  /// As the last, and `--diff` says that it changed.
  ChangedUnbuilt,
  DeviceCode,
  Unincluded,
  CHeader,
  SystemHeader,
  LibraryHeader,
  VendoredHeader
};

/// What `--fix` did.
struct FixOutcome {
  unsigned Applied = 0;
  /// A sentence on each fix that didn't compile.
  std::vector<std::string> Undone;
};

struct Report {
  /// The folder that portable paths start from.
  std::string Root;
  std::vector<Finding> Findings;
  /// Compile errors, bad models and the like.
  std::vector<Finding> Errors;
  /// The files that were not analysed in full, each with a sentence on why.
  std::map<std::string, std::string> Gaps;
  std::map<std::string, Omission> LeftOut;
  /// The coroutines of templates that no source instantiates, and that await
  /// something dependent.
  std::set<Span> Uninstantiated;
  /// What `--dump` printed.
  std::string Dump;

  /// The source files that were linted, those with the headers that they
  /// showed, and the checks that ran.
  std::set<std::string> Sources;
  std::set<std::string> Files;
  std::set<std::string> Checks;
  /// Every file that the run read, apart from system headers.
  std::set<std::string> Inputs;

  /// The texts of the files that only the machines of the shards had.
  std::map<std::string, std::string> Copies;

  std::set<WorkSite> Work;
  std::set<UnknownCall> Unknown;
  std::set<Inferred> Entries;
  /// What the model that is verified leaves out.
  std::set<std::string> Unlisted;
  Effort Spent;
  std::optional<FixOutcome> Fixing;

  unsigned ExcludedSources = 0;
  /// How many findings were taken out by header filters, by `--exclude`, by the
  /// baseline and by `--diff`.
  unsigned Filtered = 0;
  unsigned Excluded = 0;
  unsigned Known = 0;
  unsigned Untouched = 0;
  /// What the baseline has that no longer fires.
  FindingCounts Stale;

  /// Sorts by place, keeps one of what several sources saw in a header, and
  /// gives the fingerprints.
  void normalize();

  /// \p File from the root, or absolute if it lies elsewhere, in UTF-8.
  std::string portablePath(llvm::StringRef File) const;
  FindingKey keyOf(const Finding &Found) const;
  /// The findings, with those that share a cause together.
  std::vector<std::vector<const Finding *>> byCause() const;
  ExitStatus status() const;
};

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_REPORT_REPORT_H
