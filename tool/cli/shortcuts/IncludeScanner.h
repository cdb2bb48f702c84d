//===--- IncludeScanner.h - What a source is sure to include ----*- C++ -*-===//
//
// The scan reads each of the user's files once and evaluates nothing, so that
// it costs far less than preprocessing. It decides what is precompiled, never
// what is reported.
//
//===----------------------------------------------------------------------===//

#ifndef AWAITLINT_TOOL_CLI_SHORTCUTS_INCLUDESCANNER_H
#define AWAITLINT_TOOL_CLI_SHORTCUTS_INCLUDESCANNER_H

#include "tool/cli/shortcuts/Directives.h"
#include "tool/cli/worker/Job.h"
#include "llvm/ADT/SetVector.h"
#include <map>

namespace awaitlint::cli {

/// A guess at the weight of a dependency, with all that it includes.
inline constexpr size_t DependencyWeight = 50000;

struct Header {
  /// The directive that includes it from anywhere.
  std::string Directive;
  std::string Path;
  /// What it costs to parse, as bytes of the user's headers.
  size_t Weight = 0;
  /// It is a system header, or lies in a folder such as `third_party`.
  bool IsDependency = false;
  Directives Lines;
};

using HeaderList = llvm::SetVector<const Header *>;

/// Serves the sources that have the flags of \p Sample.
class IncludeScanner {
public:
  explicit IncludeScanner(const Job &Sample);

  /// The user's headers that \p Source surely includes, and the dependencies
  /// that it may, in the order in which they are entered. All are guarded.
  HeaderList scan(llvm::StringRef Source, const Directives &Lines);

private:
  struct Walk;
  struct SearchFolder {
    std::string Path;
    bool IsOnlyForQuotes, IsSystem;
  };

  const Header *find(const IncludeLine &Line, llvm::StringRef Includer);
  const Header *open(llvm::StringRef Folder, const IncludeLine &Line,
                     bool IsSystem);
  void follow(llvm::StringRef File, const Directives &Lines, bool IsSure,
              Walk &State);

  const Job &Sample;
  const std::string ClangFolder;
  std::vector<SearchFolder> Folders;
  /// By real path.
  std::map<std::string, Header> Headers;
  /// By the path that was tried. Null if nothing is there.
  llvm::StringMap<const Header *> Tried;
};

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_SHORTCUTS_INCLUDESCANNER_H
