//===--- Unity.h - Files that only gather sources ---------------*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_PROJECT_UNITY_H
#define AWAITLINT_TOOL_CLI_PROJECT_UNITY_H

#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace awaitlint::cli {

/// The absolute paths of what the unity file \p File includes, in order. Empty
/// if it is an ordinary source. It is compiled in \p Directory.
std::vector<std::string> readUnityFile(llvm::StringRef File,
                                       llvm::StringRef Directory);

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_PROJECT_UNITY_H
