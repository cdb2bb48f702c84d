//===--- SourceEntries.h - Source locations in a bundle ---------*- C++ -*-===//
//
// A location is an offset into a file or into a macro expansion. A bundle keeps
// those entries, so that a finding from it has the notes and heeds the `NOLINT`
// comments that it would have had in the parse.
//
//===----------------------------------------------------------------------===//

#ifndef AWAITLINT_CHECKS_PROJECT_SOURCEENTRIES_H
#define AWAITLINT_CHECKS_PROJECT_SOURCEENTRIES_H

#include "clang/Basic/SourceLocation.h"
#include <map>
#include <set>
#include <string>
#include <variant>

namespace awaitlint {

struct SourceFile {
  /// Relative if it is under the root, so that a bundle can move with that.
  std::string Path;
  bool IsSystem = false;
};

/// Text that is in no file, such as pasted tokens.
struct SourceBuffer {
  std::string Name;
  unsigned Size = 0;
};

struct MacroExpansion {
  clang::SourceLocation Spelling;
  clang::SourceLocation Begin;
  /// Invalid for an argument.
  clang::SourceLocation End;
  unsigned Size = 0;
  bool IsTokenRange = true;
};

using SourceEntry = std::variant<SourceFile, SourceBuffer, MacroExpansion>;

class SourceEntries {
public:
  SourceEntries(clang::SourceManager &Sources, std::string Root)
      : Sources(Sources), Root(std::move(Root)) {}

  clang::SourceManager &Sources;

  /// The entry that \p Loc lies in.
  SourceEntry describe(clang::SourceLocation Loc);
  /// The real paths of the files among those entries.
  const std::set<std::string> &described() const { return Described; }
  /// Adds \p Entry to the source manager, and returns where it starts. That is
  /// invalid if a file is gone.
  clang::SourceLocation open(const SourceEntry &Entry);

private:
  clang::SourceLocation open(const SourceFile &File);

  const std::string Root;
  std::set<std::string> Described;
  std::map<std::pair<std::string, bool>, clang::SourceLocation> Opened;
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_PROJECT_SOURCEENTRIES_H
