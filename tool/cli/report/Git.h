//===--- Git.h - Asks git ---------------------------------------*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_REPORT_GIT_H
#define AWAITLINT_TOOL_CLI_REPORT_GIT_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace awaitlint::cli {

/// What git prints when it runs in \p Folder.
llvm::Expected<std::string> runGit(llvm::StringRef Folder,
                                   llvm::ArrayRef<llvm::StringRef> Arguments);

/// The path that \p File has today, if it is gone and git knows that it was
/// renamed. Both are relative to \p Folder.
std::optional<std::string> findRenamed(llvm::StringRef Folder,
                                       llvm::StringRef File);

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_REPORT_GIT_H
