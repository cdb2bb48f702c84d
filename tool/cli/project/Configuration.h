//===--- Configuration.h - The options of each source file ------*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_PROJECT_CONFIGURATION_H
#define AWAITLINT_TOOL_CLI_PROJECT_CONFIGURATION_H

#include "clang-tidy/ClangTidyOptions.h"
#include "llvm/Support/Error.h"
#include <optional>
#include <string>
#include <vector>

namespace awaitlint::cli {

/// What the command line says about the checks.
struct ConfigurationFlags {
  std::optional<std::string> Config;
  std::optional<std::string> HeaderFilter;
  std::optional<std::string> Dump;
  std::string VerifyModel;
  std::string Checks;
  /// Absolute paths.
  std::vector<std::string> Models;
};

/// Layers the command line over the `.clang-tidy` files. Where clang-tidy
/// carries on with defaults after a mistake in either, this fails.
class Configuration : private clang::tidy::FileOptionsProvider {
public:
  explicit Configuration(ConfigurationFlags Flags);

  // The parser of configuration files refers to this object.
  Configuration(const Configuration &) = delete;
  Configuration &operator=(const Configuration &) = delete;

  /// The options for \p File, whose `Checks` enable awaitlint's checks only.
  llvm::Expected<clang::tidy::ClangTidyOptions> forFile(llvm::StringRef File);

private:
  /// Records a mistake in \c Mistake, and then returns no options.
  clang::tidy::ClangTidyOptions parse(llvm::MemoryBufferRef Text);
  llvm::Expected<clang::tidy::ClangTidyOptions> read(llvm::StringRef File);

  ConfigurationFlags Flags;
  std::optional<clang::tidy::ClangTidyOptions> InlineConfig;
  std::string Mistake;
};

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_PROJECT_CONFIGURATION_H
