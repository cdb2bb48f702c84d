//===--- CheckSelection.cpp - Which checks run ----------------------------===//

#include "tool/cli/project/CheckSelection.h"
#include "checks/tidy/Settings.h"
#include "clang-tidy/ClangTidyModule.h"
#include "clang-tidy/GlobList.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang::tidy;
using namespace llvm;

namespace awaitlint::cli {

std::vector<std::string> getRegisteredChecks() {
  ClangTidyCheckFactories Factories;
  for (const auto &Module : ClangTidyModuleRegistry::entries())
    Module.instantiate()->addCheckFactories(Factories);

  std::vector<std::string> Names;
  for (const auto &Factory : Factories)
    Names.emplace_back(Factory.getKey());
  sort(Names);
  return Names;
}

CheckSelection::CheckSelection()
    : Known(getRegisteredChecks()), Enabled(Known) {}

Error CheckSelection::applyConfiguration(StringRef Globs) {
  return apply(Globs, /*IsShared=*/true);
}

Error CheckSelection::applyCommandLine(StringRef Globs) {
  return apply(Globs, /*IsShared=*/false);
}

/// Fails on an item that has swallowed one of our checks. In a folded YAML
/// scalar, a comment is text and the end of a line is a space.
static Error checkIsOneWord(StringRef Item) {
  SmallVector<StringRef> Words;
  SplitString(Item.ltrim("# "), Words);
  const auto *Ours = find_if(Words, [](StringRef Word) {
    return Word.ltrim('-').starts_with("async-");
  });
  if (Words.size() < 2 || Ours == Words.end())
    return Error::success();
  return createStringError(
      "'" + *Ours + "' has no effect, because '" + Item + "' is one item; " +
      (Item.contains('#') ? "a comment can't stand inside the text of 'Checks'"
                          : "a comma is missing"));
}

bool CheckSelection::isMeantForUs(StringRef Glob) const {
  const StringRef Group = Glob.take_until(
      [](char Byte) { return StringRef("-_*").contains(Byte); });
  if (Glob.starts_with('#'))
    return false;
  return Group.edit_distance_insensitive("async") <= 2 ||
         Group == "awaitlint" || any_of(Known, [&](StringRef Name) {
           return Glob.edit_distance_insensitive(shortNameOf(Name)) <= 2;
         });
}

StringRef CheckSelection::guess(StringRef Glob) const {
  const SmallVector<StringRef> Names(Known.begin(), Known.end());
  const StringRef Guess = findNearest(Glob, Names);
  return Guess.empty() ? findNearest(("async-" + Glob).str(), Names) : Guess;
}

Error CheckSelection::rejectUnknown(StringRef Glob) const {
  const StringRef Guess = guess(Glob);
  return createStringError(
      "unknown check '" + Glob + "'; the checks are " + join(Known, ", ") +
      (Guess.empty() ? "" : ("; did you mean '" + Guess + "'?").str()));
}

Error CheckSelection::apply(StringRef Globs, bool IsShared) {
  const std::string Expanded = expandShortNames(Globs);
  const GlobList List(Expanded);
  bool TurnsOn = false;
  for (const auto &Glob : List.getItems()) {
    if (Error E = checkIsOneWord(Glob.Text))
      return E;
    if (Glob.Text.empty() || (IsShared && !isMeantForUs(Glob.Text)))
      continue;
    auto Matches = [&](StringRef Name) { return Glob.Regex.match(Name); };
    if (none_of(Known, Matches))
      return rejectUnknown(Glob.Text);
    if (Glob.IsPositive)
      TurnsOn = true;
    else
      erase_if(Enabled, Matches);
  }

  if (TurnsOn) {
    Enabled = Known;
    erase_if(Enabled, [&](StringRef Name) { return !List.contains(Name); });
  }
  return Error::success();
}

std::string CheckSelection::toGlobs() const {
  return "-*," + join(Enabled, ",");
}

} // namespace awaitlint::cli
