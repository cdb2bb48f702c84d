//===--- ConfigurationFile.h - Reads one .clang-tidy ------------*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_PROJECT_CONFIGURATIONFILE_H
#define AWAITLINT_TOOL_CLI_PROJECT_CONFIGURATIONFILE_H

#include "clang-tidy/ClangTidyOptions.h"
#include "llvm/Support/Error.h"
#include <optional>

namespace awaitlint::cli {

/// Parses a configuration, and fails on whatever clang-tidy would pass over.
/// Messages call it \p Name.
llvm::Expected<clang::tidy::ClangTidyOptions>
parseConfigurationText(std::string Text, llvm::StringRef Name);

/// The configuration in \p Path. There is none if the file is absent or empty.
llvm::Expected<std::optional<clang::tidy::ClangTidyOptions>>
readConfigurationFile(llvm::StringRef Path);

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_PROJECT_CONFIGURATIONFILE_H
