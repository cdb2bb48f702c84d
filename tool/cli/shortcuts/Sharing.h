//===--- Sharing.h - Which headers to precompile for whom -------*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_SHORTCUTS_SHARING_H
#define AWAITLINT_TOOL_CLI_SHORTCUTS_SHARING_H

#include "tool/cli/shortcuts/IncludeScanner.h"

namespace awaitlint::cli {

/// Precompiling costs about two parses, since it can put off no body.
inline constexpr size_t MinSharers = 3;

struct Sharers {
  /// Indexes into the list of sources.
  std::vector<size_t> Sources;
  /// The user's headers that all of them include, and the dependencies that
  /// several do.
  std::vector<const Header *> Headers;
};

/// Divides sources with the same flags, given by their headers, into the groups
/// that a preamble pays for.
std::vector<Sharers> findSharers(llvm::ArrayRef<HeaderList> Sources);

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_SHORTCUTS_SHARING_H
