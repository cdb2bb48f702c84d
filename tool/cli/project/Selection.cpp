//===--- Selection.cpp - The files that a call names ----------------------===//

#include "tool/cli/project/Selection.h"
#include "tool/cli/Files.h"
#include "llvm/ADT/SetOperations.h"

using namespace llvm;

namespace awaitlint::cli {

static void expect(const Target &Folder, Selection &Chosen) {
  set_union(Chosen.Unbuilt, Folder.Unbuilt);
  set_union(Chosen.ExpectedHeaders, Folder.Headers);
}

static void add(const Target &Found, const Project &Files, Selection &Chosen) {
  set_union(Chosen.Sources, Found.Sources);
  set_union(Chosen.Headers, Found.Headers);
  if (!Found.IsFolder) {
    set_union(Chosen.NamedSources, Found.Sources);
    set_union(Chosen.NamedHeaders, Found.Headers);
    Chosen.ExcludedSources += Files.excludes(Found.Path);
    return;
  }
  // Its sources may all lie behind links.
  if (all_of(Found.Sources,
             [&](StringRef File) { return isWithin(File, Found.Path); }))
    Chosen.Folders.insert(Found.Path);
  expect(Found, Chosen);
  Chosen.ExcludedSources += Files.countExcluded(Found.Path);
}

Selection select(const Project &Files, ArrayRef<std::string> Paths) {
  Selection Chosen;
  if (Paths.empty()) {
    Chosen.Sources = Files.sources();
    Chosen.ExcludedSources = Files.countExcluded("/");
    if (const auto Whole =
            expectedToOptional(Files.resolve(Files.sourceTree())))
      expect(*Whole, Chosen);
  }
  for (const std::string &Path : Paths)
    if (Expected<Target> Found = Files.resolve(Path))
      add(*Found, Files, Chosen);
    else
      Chosen.Unusable[canonicalPath(Path)] = toString(Found.takeError());
  Chosen.IsWhole = set_is_subset(Files.sources(), Chosen.Sources);
  return Chosen;
}

} // namespace awaitlint::cli
