//===--- Selection.h - The files that a call names --------------*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_PROJECT_SELECTION_H
#define AWAITLINT_TOOL_CLI_PROJECT_SELECTION_H

#include "tool/cli/project/Project.h"
#include <map>

namespace awaitlint::cli {

using PathSet = std::set<std::string>;

struct Selection {
  /// The files to parse, and those to reach through a source that includes
  /// them.
  PathSet Sources, Headers;
  /// Of those, the ones that the call names one by one.
  PathSet NamedSources, NamedHeaders;
  /// Each must have something to lint.
  PathSet Folders;
  /// The files of the folders that must be accounted for if they aren't linted.
  PathSet Unbuilt, ExpectedHeaders;
  /// The paths that can't be read, and why.
  std::map<std::string, std::string> Unusable;
  unsigned ExcludedSources = 0;
  /// It has every source of the build.
  bool IsWhole = false;
};

/// With no \p Paths, the whole project.
Selection select(const Project &Files, llvm::ArrayRef<std::string> Paths);

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_PROJECT_SELECTION_H
