//===--- Configuration.h - The options of each source file ------*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_PROJECT_CONFIGURATION_H
#define AWAITLINT_TOOL_CLI_PROJECT_CONFIGURATION_H

#include "clang-tidy/ClangTidyOptions.h"
#include "llvm/Support/Error.h"
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace awaitlint::cli {

/// What the command line says about the checks.
struct ConfigurationFlags {
  std::optional<std::string> Config;
  std::optional<std::string> HeaderFilter;
  std::optional<std::string> Dump;
  bool Strict = false;
  std::string VerifyModel;
  std::vector<std::string> WithoutModels;
  std::string Checks;
  /// Absolute paths.
  std::vector<std::string> Models;
};

/// Lays \p Flags over the \p Options of \p File.
llvm::Error applyFlags(const ConfigurationFlags &Flags, llvm::StringRef File,
                       clang::tidy::ClangTidyOptions &Options);

/// Layers the command line over the `.clang-tidy` files. Where clang-tidy
/// carries on with defaults after a mistake in either, this fails.
class Configuration {
public:
  explicit Configuration(ConfigurationFlags Flags) : Flags(std::move(Flags)) {}

  /// The options for \p File, whose `Checks` enable awaitlint's checks only.
  llvm::Expected<clang::tidy::ClangTidyOptions> forFile(llvm::StringRef File);

  /// The models that every file gets, after those of its options.
  const std::vector<std::string> &models() const { return Flags.Models; }

private:
  llvm::Expected<clang::tidy::ClangTidyOptions>
  ofFolder(llvm::StringRef Folder);
  llvm::Expected<clang::tidy::ClangTidyOptions> read(llvm::StringRef File);

  ConfigurationFlags Flags;
  std::map<std::string, clang::tidy::ClangTidyOptions, std::less<>> ByFolder;
};

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_PROJECT_CONFIGURATION_H
