//===--- Options.h - What the command line asks for -------------*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_OPTIONS_H
#define AWAITLINT_TOOL_CLI_OPTIONS_H

#include "tool/cli/project/Configuration.h"
#include "tool/cli/project/Project.h"
#include "tool/cli/worker/Workers.h"

namespace awaitlint::cli {

enum class Command {
  Lint,
  Merge,
  Coverage,
  Work,
  Explain,
  Init,
  Help,
  ListChecks,
  ListModels,
  LLVMVersion,
  PluginPath,
  Version
};

enum class OutputFormat { Text, Json, Sarif, GitLab, GitHub, Html };

enum class ColorChoice { Auto, Always, Never };

struct Options {
  Command Action = Command::Lint;
  /// The check to explain, or the files of a worker.
  std::string Operand;
  /// The files that `@FILE` names.
  std::vector<std::string> ResponseFiles;

  ProjectFlags Files;
  ConfigurationFlags Checks;
  WorkerSettings Workers;
  bool FullParse = false;
  /// Absent if there is to be no cache.
  std::optional<std::string> CacheFolder;
  uint64_t CacheBytes = 0;

  /// `--shard=NUMBER/COUNT`, or 0.
  unsigned ShardNumber = 0, ShardCount = 0;
  /// The files to merge.
  std::vector<std::string> Parts;

  std::optional<std::string> BaselinePath;
  std::optional<std::string> NewBaselinePath;
  std::optional<std::string> Revision;
  bool Fix = false;
  bool UnsafeFixes = false;

  OutputFormat Format = OutputFormat::Text;
  std::optional<std::string> OutputPath;
  ColorChoice Color = ColorChoice::Auto;
  bool Quiet = false;
  bool Stats = false;
  /// Print what each parse and each analysis cost, for `./dev field`.
  bool Profile = false;
};

/// May be called once. LLVM's own options are neither accepted nor shown. After
/// an error, \p Result has those that could be read.
llvm::Error parseOptions(llvm::ArrayRef<const char *> Arguments,
                         Options &Result);

/// Prints the usage to standard output, after \c parseOptions.
void printHelp();

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_OPTIONS_H
