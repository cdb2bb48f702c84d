//===--- ResultCache.h - Results of earlier runs ----------------*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_CACHE_RESULTCACHE_H
#define AWAITLINT_TOOL_CLI_CACHE_RESULTCACHE_H

#include "tool/cli/cache/Inputs.h"
#include "tool/cli/cache/Store.h"
#include "tool/cli/worker/Job.h"

namespace awaitlint::cli {

/// Changes with the build of awaitlint and of Clang, and with the variables of
/// the environment that steer Clang.
llvm::Expected<std::string> identifyTool(llvm::StringRef Executable);

/// What decides how \p Work parses, apart from its source and the disk.
std::vector<std::string> describeCompiler(const Job &Work,
                                          llvm::StringRef Tool);

/// Sees each file as it was when first asked for, so it serves one pass.
class ResultCache {
public:
  ResultCache(const Store &Entries, llvm::StringRef Tool,
              const std::string &Root)
      : Entries(Entries), Tool(Tool), Root(Root), Disk(Root) {}

  /// The key of \p Work, whose main file or bundle holds \p Source.
  std::string keyOf(const Job &Work, llvm::StringRef Source) const;

  /// The result under \p Key, if none of its inputs has changed.
  std::optional<JobResult> find(llvm::StringRef Key);
  void add(llvm::StringRef Key, const JobResult &Result) const;

private:
  const Store &Entries;
  llvm::StringRef Tool;
  std::string Root;
  Inputs Disk;
};

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_CACHE_RESULTCACHE_H
