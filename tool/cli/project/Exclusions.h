//===--- Exclusions.h - Files to leave out ----------------------*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_PROJECT_EXCLUSIONS_H
#define AWAITLINT_TOOL_CLI_PROJECT_EXCLUSIONS_H

#include "llvm/Support/GlobPattern.h"
#include <string>
#include <vector>

namespace awaitlint::cli {

class Exclusions {
public:
  /// A glob with no slash matches the name of a file or folder at any depth
  /// below \p Root. Any other matches its path, absolute or from \p Root. The
  /// globs must outlive the result.
  static llvm::Expected<Exclusions> create(llvm::ArrayRef<std::string> Globs,
                                           llvm::StringRef Root);

  /// Whether a glob matches the real path \p File, or a folder above it.
  bool contains(llvm::StringRef File) const;

private:
  std::vector<llvm::GlobPattern> Names;
  std::vector<llvm::GlobPattern> Paths;
  std::string Root;
};

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_PROJECT_EXCLUSIONS_H
