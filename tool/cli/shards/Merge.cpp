//===--- Merge.cpp - Makes one run of the shards --------------------------===//

#include "tool/cli/shards/Merge.h"
#include "tool/cli/Ledger.h"
#include "tool/cli/Linking.h"
#include "tool/cli/project/Checkout.h"
#include "llvm/ADT/SetOperations.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace awaitlint::cli {

/// The shard's own root, if that is in this checkout.
static std::string chooseRoot(const Options &Call, const std::string &Shards) {
  if (Call.Files.Root)
    return canonicalPath(*Call.Files.Root);
  const std::string Here = canonicalPath(".");
  const std::optional<std::string> Repository = findRepository(Here);
  const bool IsHere = Repository ? sys::fs::exists(Shards) &&
                                       findRepository(Shards) == Repository
                                 : isWithin(Here, Shards);
  return IsHere ? Shards : Repository.value_or(Here);
}

namespace {

class Joiner {
public:
  explicit Joiner(std::string Root) {
    Whole.Root = std::move(Root);
    Whole.Commit = findCommit(Whole.Root);
  }

  Error add(Part Next, StringRef Path) {
    if (Whole.Commit.empty()) {
      Whole.Commit = Next.Commit;
      CommitSource = "'" + Path.str() + "'";
    }
    if (!Next.Commit.empty() && Next.Commit != Whole.Commit)
      return createStringError(
          formatv("'{0}' is from commit {1}, but {2} is at {3}", Path,
                  Next.Commit, CommitSource, Whole.Commit));
    Series &Set =
        Calls.try_emplace(Next.Call, Series{Path, Next.Count}).first->second;
    const bool IsFirst = Set.Numbers.empty();
    Set.Numbers.insert(Next.Number);

    Next.moveTo(Whole.Root);
    if (Error E = addFiles(Next, Path))
      return E;
    if (IsFirst)
      addSelection(Next);
    Whole.Planned.Unusable.merge(Next.Planned.Unusable);
    Whole.Planned.DeviceCode.merge(Next.Planned.DeviceCode);
    for (auto &&[Work, Result] : zip(Next.Planned.Jobs, Next.Results)) {
      auto Key = std::tuple(Work.File, Work.Directory, Work.Arguments);
      Parsed.try_emplace(std::move(Key), std::move(Work), std::move(Result));
    }
    return Error::success();
  }

  Expected<Part> finish() {
    if (Error E = checkComplete())
      return E;
    if (!Whole.Digests.empty() &&
        none_of(Whole.Chosen.Sources,
                [](StringRef File) { return sys::fs::exists(File); }))
      return createStringError(
          "none of the parts' sources is in '" + Whole.Root +
          "'; merge in the checkout, or name it with --root");
    std::erase_if(Whole.Texts, [](const auto &Copy) {
      return peekFile(Copy.first) == Copy.second;
    });
    for (auto &[Work, Result] : make_second_range(Parsed)) {
      Whole.Planned.Jobs.push_back(std::move(Work));
      Whole.Results.push_back(std::move(Result));
    }
    return std::move(Whole);
  }

private:
  /// The parts of one call.
  struct Series {
    StringRef FirstPath;
    unsigned Count;
    std::set<unsigned> Numbers = {};
  };

  Error addFiles(Part &Next, StringRef Path) {
    const auto Differs = [&](StringRef File, StringRef Where) {
      return createStringError(formatv(
          "'{0}' was made from another '{1}' than {2}", Path, File, Where));
    };
    for (const auto &[File, Digest] : Next.Digests) {
      // What lies elsewhere, such as a build folder, is the machine's own.
      if (!isWithin(File, Whole.Root))
        continue;
      const auto [Known, IsNew] = Whole.Digests.try_emplace(File, Digest);
      if (IsNew && sys::fs::exists(File) && digest(peekFile(File)) != Digest)
        return Differs(File, "this checkout has");
      if (Known->second != Digest && sys::fs::exists(File))
        return Differs(File, "the parts before it");
    }
    Whole.Texts.merge(Next.Texts);
    for (const auto &[File, Text] : Next.Texts)
      if (Whole.Texts[File] != Text)
        return Differs(File, "the parts before it");
    return Error::success();
  }

  void addSelection(Part &Next) {
    Selection &All = Whole.Chosen, &Own = Next.Chosen;
    for (PathSet Selection::*Paths :
         {&Selection::Sources, &Selection::Headers, &Selection::NamedSources,
          &Selection::Folders, &Selection::Unbuilt,
          &Selection::ExpectedHeaders})
      (All.*Paths).merge(Own.*Paths);
    All.Unusable.merge(Own.Unusable);
    All.ExcludedSources += Own.ExcludedSources;
    All.IsWhole |= Own.IsWhole;
    for (const std::string &Glob : Next.Excluded)
      if (!is_contained(Whole.Excluded, Glob))
        Whole.Excluded.push_back(Glob);
  }

  Error checkComplete() const {
    for (const auto &[First, Count, Numbers] : make_second_range(Calls)) {
      unsigned Missing = 1;
      while (Numbers.contains(Missing))
        ++Missing;
      if (Missing <= Count)
        return createStringError(formatv(
            "part {0}/{1} of the run that wrote '{2}' is missing{3}", Missing,
            Count, First,
            Calls.size() == 1 ? ""
                              : "; some of the parts are from a run with other "
                                "sources or options"));
    }
    return Error::success();
  }

  Part Whole;
  std::string CommitSource = "this checkout";
  std::map<std::string, Series> Calls;
  /// In the order of a whole run, and each once.
  std::map<std::tuple<std::string, std::string, std::vector<std::string>>,
           std::pair<Job, JobResult>>
      Parsed;
};

} // namespace

Expected<Part> joinParts(const Options &Call) {

  std::optional<Joiner> All;
  for (const std::string &Path : Call.Parts) {
    Expected<Part> Next = readPart(Path);
    if (!Next)
      return Next.takeError();
    if (!All)
      All.emplace(chooseRoot(Call, Next->Root));
    if (Error E = All->add(std::move(*Next), Path))
      return E;
  }
  if (!All)
    return createStringError("name the parts to merge");
  return All->finish();
}

Expected<Report> solveParts(const Options &Call, Part Whole,
                            const Change *Changed) {
  append_range(Whole.Excluded, Call.Files.Excluded);
  Exclusions Excluded;
  if (Error E =
          Exclusions::create(Whole.Excluded, Whole.Root).moveInto(Excluded))
    return E;
  const auto IsExcluded = [&](StringRef File) {
    return Excluded.contains(File);
  };
  Selection &Chosen = Whole.Chosen;
  Chosen.ExcludedSources += std::erase_if(Chosen.Sources, IsExcluded);
  std::erase_if(Chosen.Unbuilt, IsExcluded);
  std::erase_if(Chosen.ExpectedHeaders, IsExcluded);
  std::erase_if(Whole.Planned.Unusable,
                [&](const auto &Gap) { return IsExcluded(Gap.first); });

  std::vector<Job> &Jobs = Whole.Planned.Jobs;
  std::vector<std::optional<JobResult>> Parsed;
  for (auto &&[Work, Result] : zip(std::exchange(Jobs, {}), Whole.Results)) {
    if (IsExcluded(Work.File))
      continue;
    if (Error E = applyFlags(Call.Checks, Work.File, Work.Options))
      return E;
    Work.Counts = Call.Stats;
    Jobs.push_back(std::move(Work));
    Parsed.emplace_back(std::move(Result));
  }

  Expected<Runner> Workers = Runner::create(Call, Whole.Root);
  if (!Workers)
    return Workers.takeError();
  Workers->substitute(Whole.Texts);
  Ledger Results(Chosen, Whole.Root, Excluded, Changed);
  Results.addPlan(Whole.Planned);
  if (Error E = solveTogether(
          *Workers, Jobs, Parsed, [&](const Job &Work, Error Reason) {
            Results.addGap(Work.File, toString(std::move(Reason)));
          }))
    return E;
  for (auto &&[Work, Result] : zip(Jobs, Parsed))
    if (Result)
      Results.record(Work, std::move(*Result));

  Expected<Report> Merged = Results.finish();
  if (Merged) {
    Merged->Spent = Workers->finish();
    Merged->Copies = std::move(Whole.Texts);
  }
  return Merged;
}

} // namespace awaitlint::cli
