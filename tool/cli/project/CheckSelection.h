//===--- CheckSelection.h - Which checks run --------------------*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_PROJECT_CHECKSELECTION_H
#define AWAITLINT_TOOL_CLI_PROJECT_CHECKSELECTION_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace awaitlint::cli {

/// The names of all checks, sorted.
std::vector<std::string> getRegisteredChecks();

/// A set of awaitlint's checks, narrowed by lists of globs. At first it holds
/// every check. A glob that is meant for awaitlint and matches no check is an
/// error, because a misspelt name would quietly change what a gate looks for.
class CheckSelection {
public:
  CheckSelection();

  /// Applies the `Checks` of a clang-tidy configuration. That list also serves
  /// clang-tidy's own checks, so its `-*` counts only if it goes on to name
  /// some of ours.
  llvm::Error applyConfiguration(llvm::StringRef Globs);

  /// Applies `--checks`. A list that turns checks on replaces the selection;
  /// one that only turns checks off takes them out of it.
  llvm::Error applyCommandLine(llvm::StringRef Globs);

  const std::vector<std::string> &checks() const { return Enabled; }

  /// The globs that enable these checks and nothing else.
  std::string toGlobs() const;

  /// Whether \p Glob is closer to awaitlint's names than another tool's would
  /// be.
  bool isMeantForUs(llvm::StringRef Glob) const;
  /// The check that \p Glob looks like a slip for, or an empty name.
  llvm::StringRef guess(llvm::StringRef Glob) const;

private:
  /// Applies a list, which may be shared with clang-tidy's own checks.
  llvm::Error apply(llvm::StringRef Globs, bool IsShared);
  llvm::Error rejectUnknown(llvm::StringRef Glob) const;

  std::vector<std::string> Known;
  std::vector<std::string> Enabled;
};

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_PROJECT_CHECKSELECTION_H
