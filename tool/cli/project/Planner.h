//===--- Planner.h - Turns source files into jobs ---------------*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_PROJECT_PLANNER_H
#define AWAITLINT_TOOL_CLI_PROJECT_PLANNER_H

#include "tool/cli/project/Configuration.h"
#include "tool/cli/project/Project.h"

namespace awaitlint::cli {

struct Plan {
  std::vector<Job> Jobs;
  /// The files that can't be parsed, and why.
  std::map<std::string, std::string> Unusable;
  /// The files that are compiled only as CUDA or HIP.
  std::set<std::string> DeviceCode;
};

class Planner {
public:
  /// Sources find the headers in \p IncludeFolder after all of their own.
  Planner(const Project &Files, ConfigurationFlags Flags,
          std::string IncludeFolder)
      : Files(Files), Options(std::move(Flags)),
        IncludeFolder(std::move(IncludeFolder)) {}

  /// Has \p Header linted and reported, whatever a filter says and however it
  /// is included.
  void showHeader(const std::string &Header) { OwnFiles.push_back(Header); }

  /// The distinct jobs of \p Sources. A mistake in the configuration is an
  /// error, while what is wrong with one file spares the others.
  llvm::Expected<Plan> plan(const std::set<std::string> &Sources);

private:
  llvm::Error complete(Job &Work);

  const Project &Files;
  Configuration Options;
  std::string IncludeFolder;
  std::vector<std::string> OwnFiles;
};

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_PROJECT_PLANNER_H
