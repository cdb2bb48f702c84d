//===--- CheckPages.h - The manual's page of each check ---------*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_CHECKPAGES_H
#define AWAITLINT_TOOL_CLI_CHECKPAGES_H

#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>

namespace awaitlint::cli {

/// The Markdown of docs/checks/CHECK.md, which is compiled in.
std::optional<llvm::StringRef> findCheckPage(llvm::StringRef Check);

/// The first sentence below a page's title, on one line.
std::string summarizeCheckPage(llvm::StringRef Page);

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_CHECKPAGES_H
