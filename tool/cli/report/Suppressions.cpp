//===--- Suppressions.cpp - Finds a NOLINT that does nothing --------------===//

#include "tool/cli/report/Suppressions.h"
#include "checks/model/Ownership.h"
#include "checks/tidy/Settings.h"
#include "clang-tidy/GlobList.h"
#include "tool/cli/Files.h"
#include "tool/cli/project/CheckSelection.h"
#include "tool/cli/report/Nolint.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using clang::tidy::GlobList;

namespace awaitlint::cli {

void Suppressions::add(const Job &Work, const JobResult &Result) {
  Silenced.insert(Result.Silenced.begin(), Result.Silenced.end());
  const Regex Included(Work.Options.HeaderFilterRegex.value_or(""));
  const Regex Excluded(Work.Options.ExcludeHeaderFilterRegex.value_or(""));
  for (const std::string &File : Result.Files) {
    if (File != Work.File && !is_contained(Work.OwnFiles, File) &&
        (!Included.match(File) || Excluded.match(File) ||
         isVendored(File, Work.File) ||
         is_contained(Result.LibraryHeaders, File)))
      continue;
    Readers &Known = Files[File];
    Known.CheckLists.insert(*Work.Options.Checks);
    Known.IsStrict |= isStrict(Work.Options.CheckOptions);
  }
}

static bool covers(const NolintItem &Item, const Span &Where) {
  return Where.File == Item.Where.File && Item.FirstLine <= Where.Begin.Line &&
         Where.Begin.Line <= Item.LastLine;
}

static Finding remarkOn(const NolintItem &Item, const Twine &Message) {
  Finding Result;
  Result.Where = Item.Where;
  Result.Message = toUnicode(Message.str());
  Result.Check = NolintRemark;
  Result.IsRemark = true;
  Result.Code = toUnicode(Item.Glob);
  return Result;
}

static Finding describeMisspelt(const NolintItem &Item, StringRef Guess) {
  return remarkOn(
      Item, "this NOLINT silences nothing, since there is no check "
            "called '" +
                Item.Glob + "'" +
                (Guess.empty() ? "" : "; did you mean '" + Guess.str() + "'?"));
}

static Finding describeMisplaced(const NolintItem &Item, const Span &Remains,
                                 const Report &Results) {
  Finding Result = remarkOn(
      Item, "this NOLINT is on the line of a note, and leaves the finding");
  for (const Finding &Found : Results.Findings)
    if (Found.Where.File == Remains.File &&
        Found.Where.Begin.Line == Remains.Begin.Line)
      Result.Notes = {{Found.Where, "move it to this line", {}, {}}};
  return Result;
}

/// Whether every finding that \p Item could silence was looked for.
static bool wasTried(const NolintItem &Item, ArrayRef<std::string> Checks,
                     const std::set<std::string> &CheckLists,
                     const Report &Results) {
  const auto HasRun = [&](StringRef Check) {
    return any_of(CheckLists, [&](StringRef List) {
      return is_contained(split(List, ','), Check);
    });
  };
  const auto MayHoldIt = [&](const Span &Template) {
    return Template.File == Item.Where.File &&
           Template.Begin.Line <= Item.LastLine;
  };
  return !Item.IsConditional && all_of(Checks, HasRun) &&
         none_of(Results.Uninstantiated, MayHoldIt);
}

std::vector<Finding> Suppressions::audit(const Report &Results,
                                         bool SawAllSources) const {
  const CheckSelection All;
  const auto Judge = [&](const NolintItem &Item,
                         const Readers &How) -> std::optional<Finding> {
    const StringRef Glob = fullNameOf(Item.Glob);
    if (!All.isMeantForUs(Glob))
      return std::nullopt;
    const GlobList Named(Glob);
    std::vector<std::string> Checks = All.checks();
    erase_if(Checks, [&](StringRef Each) { return !Named.contains(Each); });
    if (Checks.empty())
      return describeMisspelt(Item, All.guess(Glob));
    const Span *Remains = nullptr;
    for (const SilencedLine &Each : Silenced) {
      if (!covers(Item, Each.Where) || !Named.contains(Each.Check))
        continue;
      if (Each.Remains.File.empty())
        return std::nullopt;
      Remains = &Each.Remains;
    }
    if (Remains)
      return describeMisplaced(Item, *Remains, Results);
    if (!SawAllSources || !wasTried(Item, Checks, How.CheckLists, Results))
      return std::nullopt;
    return remarkOn(Item, "this NOLINT silences no finding of '" + Glob + "'");
  };

  std::vector<Finding> Remarks;
  for (const auto &[File, How] : Files) {
    if (!Results.Files.contains(File) ||
        !(isWithin(File, Results.Root) || Results.Sources.contains(File)))
      continue;
    const std::vector<NolintItem> Items = findNolintItems(File);
    for (const NolintItem &Item : Items) {
      if (any_of(Items, [&](const NolintItem &Other) {
            return Other.Glob == NolintRemark &&
                   (covers(Other, Item.Where) ||
                    Other.Where.Begin.Line == Item.Where.Begin.Line);
          }))
        continue;
      if (std::optional<Finding> Remark = Judge(Item, How))
        Remarks.emplace_back(std::move(*Remark)).Fails = How.IsStrict;
    }
  }
  return Remarks;
}

} // namespace awaitlint::cli
