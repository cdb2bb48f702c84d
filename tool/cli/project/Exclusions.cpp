//===--- Exclusions.cpp - Files to leave out ------------------------------===//

#include "tool/cli/project/Exclusions.h"
#include "tool/cli/Files.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace awaitlint::cli {

Expected<Exclusions> Exclusions::create(ArrayRef<std::string> Globs,
                                        StringRef Root) {
  Exclusions Result;
  Result.Root = Root;
  for (const std::string &Written : Globs) {
    const StringRef Glob = StringRef(Written).rtrim('/');
    Expected<GlobPattern> Pattern =
        GlobPattern::create(sys::path::remove_leading_dotslash(Glob));
    if (!Pattern)
      return createStringError("--exclude '" + Written +
                               "': " + toString(Pattern.takeError()));
    (Glob.contains('/') ? Result.Paths : Result.Names)
        .push_back(std::move(*Pattern));
  }
  return Result;
}

bool Exclusions::contains(StringRef File) const {
  auto Matches = [](ArrayRef<GlobPattern> Patterns, StringRef Text) {
    return any_of(Patterns,
                  [&](const GlobPattern &Glob) { return Glob.match(Text); });
  };
  // The folders that hold the project are not part of it.
  for (StringRef Path = File; !Path.empty() && !isWithin(Root, Path);
       Path = sys::path::parent_path(Path))
    if (Matches(Names, sys::path::filename(Path)) || Matches(Paths, Path) ||
        Matches(Paths, relativePath(Path, Root)))
      return true;
  return false;
}

} // namespace awaitlint::cli
