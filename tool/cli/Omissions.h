//===--- Omissions.h - The code that a run did not lint ---------*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_OMISSIONS_H
#define AWAITLINT_TOOL_CLI_OMISSIONS_H

#include "tool/cli/project/Selection.h"
#include "tool/cli/report/Change.h"
#include "tool/cli/report/Report.h"

namespace awaitlint::cli {

/// Sees to it that no code in the selection is left out in silence.
class Omissions {
public:
  /// With \p Changed, only what it touches is of interest.
  Omissions(const Selection &Chosen, llvm::StringRef Root,
            const Exclusions &Excluded, const Change *Changed)
      : Chosen(Chosen), Root(Root), Excluded(Excluded), Changed(Changed) {}

  void add(const std::string &File, Omission Reason);
  /// Adds the headers that a job passed over.
  void add(const JobResult &Result);

  bool empty() const { return Known.empty(); }

  /// All that is left out, once the files in \p Reached are linted. Unless that
  /// list \p IsComplete, any header may have been included.
  std::map<std::string, Omission> list(const std::set<std::string> &Reached,
                                       bool IsComplete) const;

  std::set<Span> listUninstantiated() const;

private:
  bool isOfInterest(const std::string &File) const {
    return !Changed || Changed->touches(File);
  }

  const Selection &Chosen;
  llvm::StringRef Root;
  const Exclusions &Excluded;
  const Change *Changed;
  std::map<std::string, Omission> Known;
  std::set<Span> Instantiated, Uninstantiated;
};

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_OMISSIONS_H
