//===--- Settings.cpp - awaitlint's part of CheckOptions ------------------===//

#include "checks/tidy/Settings.h"
#include "checks/rules/Rules.h"
#include "clang-tidy/GlobList.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/YAMLParser.h"

using namespace llvm;

namespace awaitlint {

static constexpr StringRef UserOptions[] = {
    "async-cancel-unsafe-select.SingleThreaded",
    "async-unbounded-spawn.IgnoreAcceptLoops", "awaitlint.MaxSteps",
    "awaitlint.Models", "awaitlint.Strict"};

/// How the command line passes its own settings to the checks.
static constexpr StringRef DriverOptions[] = {
    "awaitlint.Deferred", "awaitlint.Dump",        "awaitlint.ModelFiles",
    "awaitlint.OwnFiles", "awaitlint.VerifyModel", "awaitlint.WithoutModels"};

StringRef findNearest(StringRef Written, ArrayRef<StringRef> Known) {
  // What was left out may be longer than a slip.
  for (const StringRef Name : Known)
    if (2 * Written.size() > Name.size() && Name.contains_insensitive(Written))
      return Name;
  StringRef Nearest;
  // As in Clang's correction of typos.
  unsigned Limit = (Written.size() + 2) / 3;
  for (const StringRef Name : Known)
    if (const unsigned Distance = Written.edit_distance_insensitive(Name);
        Distance <= Limit) {
      Nearest = Name;
      Limit = Distance;
    }
  return Nearest;
}

StringRef fullNameOf(StringRef Name) {
  for (const Rule &Each : Rules)
    if (shortNameOf(Each.Name) == Name)
      return Each.Name;
  return Name;
}

std::string expandShortNames(StringRef Globs) {
  std::vector<std::string> Items;
  const clang::tidy::GlobList List(Globs);
  for (const auto &Each : List.getItems())
    Items.push_back((Each.IsPositive ? "" : "-") + fullNameOf(Each.Text).str());
  return join(Items, ",");
}

/// The option that \p Key stands for, also if it is under the wrong prefix.
static StringRef guessOption(StringRef Key) {
  const StringRef Name = Key.substr(Key.rfind('.') + 1);
  for (const StringRef Option : UserOptions)
    if (Option.rsplit('.').second.equals_insensitive(Name))
      return Option;
  return findNearest(Key, UserOptions);
}

Error validateOptionNames(const CheckOptions &Options) {
  for (const StringRef Key : Options.keys()) {
    if (is_contained(UserOptions, Key) ||
        is_contained(UserOptions, ("async-" + Key).str()) ||
        is_contained(DriverOptions, Key))
      continue;
    const StringRef Guess = guessOption(Key);
    const bool IsOurs = Key.starts_with_insensitive("awaitlint") ||
                        Key.starts_with_insensitive("async-") ||
                        (!Guess.empty() && (!Key.contains('.') ||
                                            !findNearest(Key, Guess).empty()));
    if (IsOurs)
      return createStringError(
          "unknown option '" + Key + "'; " +
          (Guess.empty()
               ? "the options are " + join(ArrayRef(UserOptions), ", ")
               : ("did you mean '" + Guess + "'?").str()));
  }
  return Error::success();
}

bool isStrict(const CheckOptions &Options) {
  return yaml::parseBool(Options.lookup("awaitlint.Strict").Value)
      .value_or(false);
}

static std::string locateModel(StringRef Name, StringRef Source) {
  if (sys::path::is_absolute(Name))
    return Name.str();
  SmallString<256> Absolute(Source);
  std::ignore = sys::fs::make_absolute(Absolute);
  sys::path::remove_dots(Absolute, /*remove_dot_dot=*/true);
  for (StringRef Folder = sys::path::parent_path(Absolute); !Folder.empty();
       Folder = sys::path::parent_path(Folder)) {
    SmallString<256> Candidate(Folder);
    sys::path::append(Candidate, Name);
    if (sys::fs::exists(Candidate))
      return std::string(Candidate);
  }
  return Name.str();
}

std::vector<std::string> locateModels(const CheckOptions &Options,
                                      StringRef Source) {
  std::vector<std::string> Files;
  const std::string Names = Options.lookup("awaitlint.Models").Value;
  for (const StringRef Name : split(Names, ';'))
    if (!Name.trim().empty())
      Files.push_back(locateModel(Name.trim(), Source));
  return Files;
}

} // namespace awaitlint
