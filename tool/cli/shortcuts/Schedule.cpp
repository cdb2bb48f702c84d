//===--- Schedule.cpp - Which jobs share a preamble -----------------------===//

#include "tool/cli/shortcuts/Schedule.h"
#include "tool/cli/cache/ResultCache.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include <map>

using namespace llvm;

namespace awaitlint::cli {

/// Precompiling costs about two parses, since it can put off no body.
static constexpr size_t MinSharers = 3;
/// So few files are likely to be edited and linted again.
static constexpr size_t MaxEditedFiles = 4;
/// Each takes tens of megabytes, and the cache is pruned only after the run.
static constexpr size_t MaxPreambles = 32;

/// The preambles that \p Pending could use, the shortest first.
static std::vector<PreambleChoice> listChoices(const PendingJob &Pending,
                                               StringRef Tool) {
  const Job &Work = Pending.Work;
  if (!takesShortcuts(Work) || Pending.SourceSize == 0)
    return {};
  const StringRef Source = Work.Arguments.back();
  // The models decide which bodies are skipped.
  std::string Key =
      makeKey({makeKey(describeCompiler(Work, Tool)), Work.Root,
               sys::path::extension(Source).str(), makeKey(Work.Models),
               utostr(filtersHeaders(Work))});
  const std::string Folder = sys::path::parent_path(Source).str();

  std::vector<PreambleChoice> Choices;
  if (is_contained(Work.Arguments, "-include"))
    Choices.push_back({Key});
  std::string Text;
  for (const Directive &Next : Pending.Leading) {
    Text += Next.Text;
    const bool IsQuoted = StringRef(Next.Text).contains('"');
    Key = makeKey({Key, Next.Text, IsQuoted ? Folder : ""});
    if (Next.IsInclude)
      Choices.push_back({Key, Text});
  }
  return Choices;
}

using Group = std::vector<Job *>;

/// Gives each job the longest preamble that enough others take too, or that an
/// earlier run left.
static std::vector<Group> formGroups(MutableArrayRef<PendingJob> Jobs,
                                     StringRef Tool, const Store *Cache) {
  using Offer = std::pair<Job *, PreambleChoice>;
  std::map<std::pair<size_t, std::string>, std::vector<Offer>, std::greater<>>
      LongestFirst;
  for (PendingJob &Pending : Jobs)
    for (const PreambleChoice &Choice : listChoices(Pending, Tool))
      LongestFirst[{Choice.Directives.size(), Choice.Key}].emplace_back(
          &Pending.Work, Choice);

  const size_t MinSize =
      Cache && Jobs.size() <= MaxEditedFiles ? 1 : MinSharers;
  std::vector<Group> Groups;
  for (auto &[Rank, Offers] : LongestFirst) {
    erase_if(Offers, [](const Offer &Each) {
      return !Each.first->Preamble.Key.empty();
    });
    if (Offers.empty() ||
        (Offers.size() < MinSize && !(Cache && Cache->contains(Rank.second))))
      continue;
    Group &Sharers = Groups.emplace_back();
    for (const auto &[Work, Choice] : Offers) {
      Work->Preamble = Choice;
      Sharers.push_back(Work);
    }
  }
  return Groups;
}

void schedule(std::vector<PendingJob> &Jobs, StringRef Tool,
              const Store *Cache) {
  // No job waits: one whose preamble is not ready yet parses without it. A long
  // file that started last would keep the other cores idle.
  const auto Rank = [](const PendingJob &Each) {
    const PreambleChoice &Choice = Each.Work.Preamble;
    return std::tuple(!Choice.Builds, !Choice.Key.empty(), ~Each.SourceSize,
                      Each.Number);
  };
  const auto StartsFirst = [&](const PendingJob &A, const PendingJob &B) {
    return Rank(A) < Rank(B);
  };
  sort(Jobs, StartsFirst);
  std::vector<Group> Groups = formGroups(Jobs, Tool, Cache);
  sort(Groups, [](const Group &A, const Group &B) {
    return std::pair(B.size(), A.front()) < std::pair(A.size(), B.front());
  });
  for (const Group &Sharers : ArrayRef(Groups).take_front(MaxPreambles))
    Sharers.front()->Preamble.Builds = true;
  sort(Jobs, StartsFirst);
}

} // namespace awaitlint::cli
