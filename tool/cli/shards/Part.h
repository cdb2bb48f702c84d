//===--- Part.h - What a shard leaves for the merge -------------*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_SHARDS_PART_H
#define AWAITLINT_TOOL_CLI_SHARDS_PART_H

#include "tool/cli/Files.h"
#include "tool/cli/project/Planner.h"
#include "tool/cli/project/Selection.h"

namespace awaitlint::cli {

/// The parsed share of a run. Its paths are those of the machine that wrote it.
struct Part {
  /// It is share \c Number of \c Count, from 1.
  unsigned Number = 0, Count = 0;
  /// The same for the shards of one call, wherever they ran.
  std::string Call;
  /// Empty if git knows none.
  std::string Commit;
  std::string Root;
  std::vector<std::string> Excluded;
  /// Of the whole run.
  Selection Chosen;
  /// The jobs that have a result, and the files that have none.
  Plan Planned;
  std::vector<JobResult> Results;
  /// Of each file that the results rest on, apart from system headers.
  std::map<std::string, std::string> Digests;
  /// The files that the bundles have locations in.
  FileTexts Texts;

  /// Gives it the paths of a checkout in \p NewRoot.
  void moveTo(const std::string &NewRoot);
};

bool isPart(llvm::StringRef Bytes);

llvm::Error writePart(Part Contents, llvm::StringRef Path);

/// Fails if the file is damaged, or another build of awaitlint wrote it.
llvm::Expected<Part> readPart(llvm::StringRef Path);

/// The commit that is checked out in \p Folder, or nothing.
std::string findCommit(llvm::StringRef Folder);

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_SHARDS_PART_H
