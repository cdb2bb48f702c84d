//===--- Schedule.cpp - Which preamble each job takes ---------------------===//

#include "tool/cli/shortcuts/Schedule.h"
#include "checks/model/Ownership.h"
#include "tool/cli/Files.h"
#include "tool/cli/cache/ResultCache.h"
#include "tool/cli/shortcuts/Sharing.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace awaitlint::cli {

/// So few files are likely to be edited and linted again.
static constexpr size_t MaxEditedFiles = 4;
/// An edited file keeps a shared preamble that lacks no more of its headers.
static constexpr size_t MaxMissingWeight = 2 * DependencyWeight;
/// Each takes tens of megabytes, and the cache is pruned only after the run.
static constexpr size_t MaxPreambles = 32;

/// The same for jobs in which an include means the same.
static std::string describeSetting(const PendingJob &Pending, StringRef Tool) {
  const Job &Work = Pending.Work;
  // The models and the named headers decide which bodies are skipped.
  return makeKey({makeKey(describeCompiler(Work, Tool)), Work.Root,
                  sys::path::extension(Work.Arguments.back()).str(),
                  makeKey(Work.Models), makeKey(Work.OwnFiles),
                  utostr(filtersHeaders(Work)), Pending.Lines.Switches});
}

static std::string spell(ArrayRef<const Header *> Headers) {
  std::string Text;
  for (const Header *Each : Headers)
    Text += Each->Directive + '\n';
  return Text;
}

namespace {

/// Chooses for the jobs that have one setting.
class Chooser {
public:
  Chooser(std::string Setting, ArrayRef<PendingJob *> Jobs, const Store *Cache)
      : Setting(std::move(Setting)), Jobs(Jobs), Cache(Cache),
        Scanner(Jobs.front()->Work) {
    for (const PendingJob *Each : Jobs)
      Headers.push_back(Scanner.scan(Each->Work.Arguments.back(), Each->Lines));
  }

  /// Takes up what each source had in its last run, if that still serves. One
  /// that has had a run and is \p Edited gets a preamble of its own.
  void resume(bool Edited) {
    for (const auto &[Pending, Own] : zip(Jobs, Headers)) {
      const std::optional<Store::Entry> Last = Cache->load(keyOf(*Pending));
      if (Last && stillServes(Last->Contents, Own, Pending->Work.File))
        assign(*Pending, Last->Contents.str());
      else if (Last && Edited)
        assign(*Pending, spell(Own.getArrayRef()));
      else if (!Last)
        Cache->save(keyOf(*Pending), "");
    }
  }

  void share() {
    for (const Sharers &Group : findSharers(Headers))
      for (const size_t Number : Group.Sources)
        assign(*Jobs[Number], spell(Group.Headers));
  }

private:
  std::string keyOf(const PendingJob &Pending) const {
    return makeKey({Setting, Pending.Work.File});
  }

  void assign(PendingJob &Pending, std::string Includes) const {
    if (Includes.empty() && !is_contained(Pending.Work.Arguments, "-include"))
      return;
    if (Cache)
      Cache->save(keyOf(Pending), Includes);
    Pending.Work.Preamble = {makeKey({Setting, Includes}),
                             Pending.Lines.Switches, std::move(Includes)};
  }

  static bool stillServes(StringRef Includes, const HeaderList &Own,
                          StringRef Source) {
    StringSet<> Left(from_range, split(Includes, '\n'));
    size_t Missing = 0;
    for (const Header *Each : Own)
      if (!Left.erase(Each->Directive))
        Missing += Each->IsDependency ? DependencyWeight : Each->Weight;
    const auto IsUsers = [&](StringRef Line) {
      return Line.consume_front("#include \"") && !isVendored(Line, Source);
    };
    return !Includes.empty() && Missing <= MaxMissingWeight &&
           none_of(Left.keys(), IsUsers);
  }

  std::string Setting;
  ArrayRef<PendingJob *> Jobs;
  const Store *Cache;
  IncludeScanner Scanner;
  std::vector<HeaderList> Headers;
};

} // namespace

static void choosePreambles(MutableArrayRef<PendingJob> Jobs, StringRef Tool,
                            const Store *Cache) {
  std::map<std::string, std::vector<PendingJob *>> BySetting;
  for (PendingJob &Each : Jobs)
    if (takesShortcuts(Each.Work) && Each.SourceSize != 0) {
      Each.Lines = readDirectives(peekFile(Each.Work.File));
      BySetting[describeSetting(Each, Tool)].push_back(&Each);
    }
  const bool AreFew = Cache && Jobs.size() <= MaxEditedFiles;
  for (const auto &[Setting, Alike] : BySetting) {
    if (!AreFew && Alike.size() < MinSharers)
      continue;
    Chooser Choices(Setting, Alike, Cache);
    if (AreFew)
      Choices.resume(Alike.size() < MinSharers);
    if (Alike.size() >= MinSharers &&
        (!AreFew || any_of(Alike, [](const PendingJob *Each) {
          return Each->Work.Preamble.Key.empty();
        })))
      Choices.share();
  }
}

void schedule(std::vector<PendingJob> &Jobs, StringRef Tool,
              const Store *Cache) {
  choosePreambles(Jobs, Tool, Cache);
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
  MapVector<StringRef, std::vector<Job *>> ByKey;
  for (PendingJob &Each : Jobs)
    if (!Each.Work.Preamble.Key.empty())
      ByKey[Each.Work.Preamble.Key].push_back(&Each.Work);
  auto Groups = to_vector(make_second_range(ByKey));
  sort(Groups, [](const auto &A, const auto &B) {
    return std::pair(B.size(), A.front()) < std::pair(A.size(), B.front());
  });
  for (const auto &Group : ArrayRef(Groups).take_front(MaxPreambles))
    Group.front()->Preamble.Builds = true;
  sort(Jobs, StartsFirst);
}

} // namespace awaitlint::cli
