//===--- Change.h - The lines changed since a revision ----------*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_REPORT_CHANGE_H
#define AWAITLINT_TOOL_CLI_REPORT_CHANGE_H

#include "tool/cli/report/Finding.h"
#include "llvm/Support/Error.h"
#include <map>

namespace awaitlint::cli {

/// What git's working tree, untracked files included, has changed since it
/// forked from a revision. Files go by their real paths.
class Change {
public:
  /// The new lines `[First, First + Count)`. With none, lines were removed
  /// after the line `First`.
  struct Hunk {
    unsigned First = 0;
    unsigned Count = 0;
    /// The code that went and came, without white space and line comments.
    std::string Removed, Added;
  };

  /// Asks git about the repository that holds \p Folder.
  static llvm::Expected<Change> since(llvm::StringRef Revision,
                                      llvm::StringRef Folder);

  const std::string &repository() const { return Repository; }

  bool touches(const std::string &File) const;

  /// Whether a line of the finding or of a note changed, or code between the
  /// two was taken away from its function, such as an `unlock()`.
  bool touches(const Finding &Found) const;

private:
  llvm::Error readPatch(llvm::StringRef Patch);
  bool isNew(llvm::StringRef File) const;
  llvm::ArrayRef<Hunk> hunksOf(const std::string &File) const;
  bool touchesLines(const Span &Where) const;
  bool removesBetween(const Finding &Found, const Span &Note) const;

  std::string Repository;
  std::map<std::string, std::vector<Hunk>> Files;
  /// Untracked files and moved submodules, of which every line counts.
  std::vector<std::string> New;
};

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_REPORT_CHANGE_H
