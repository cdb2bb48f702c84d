//===--- Shard.cpp - Parses one share of a run ----------------------------===//

#include "tool/cli/shards/Shard.h"
#include "tool/cli/Installation.h"
#include "tool/cli/OutputFiles.h"
#include "tool/cli/Runner.h"
#include "tool/cli/output/Summary.h"
#include "tool/cli/shards/Part.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace awaitlint::cli {

static std::string describeCall(const Options &Call, const Part &Share) {
  std::vector<std::string> Sources;
  for (const std::string &File : Share.Chosen.Sources)
    Sources.emplace_back(relativePath(File, Share.Root));
  sort(Sources);
  const ConfigurationFlags &Flags = Call.Checks;
  return makeKey({makeKey(Sources), makeKey(Share.Excluded),
                  utostr(Share.Count), Flags.Checks, Flags.Config.value_or(""),
                  Flags.HeaderFilter.value_or(""), utostr(Flags.Strict)});
}

/// A source stays in its share when others come and go, and so with its cache.
static PathSet chooseShare(const Part &Share) {
  PathSet Own;
  for (const std::string &File : Share.Chosen.Sources)
    if (xxh3_64bits(relativePath(File, Share.Root)) % Share.Count ==
        Share.Number - 1)
      Own.insert(File);
  return Own;
}

static Error parse(Runner &Workers, Part &Share) {
  std::vector<Job> Jobs = std::exchange(Share.Planned.Jobs, {});
  for (Job &Work : Jobs)
    Work.Exports = true;
  return Workers.run("parsing", Jobs,
                     [&](size_t Number, Expected<JobResult> Result) {
                       if (!Result) {
                         Share.Planned.Unusable[Jobs[Number].File] =
                             toString(Result.takeError());
                         return;
                       }
                       Share.Planned.Jobs.push_back(Jobs[Number]);
                       Share.Results.push_back(std::move(*Result));
                     });
}

static void addFiles(Part &Share) {
  for (const JobResult &Result : Share.Results) {
    for (const std::string &File : Result.Files)
      if (!Share.Digests.contains(File))
        Share.Digests[File] = digest(peekFile(File));
    for (const std::string &File : Result.Cited)
      if (!Share.Texts.contains(File))
        Share.Texts[File] = peekFile(File);
  }
}

Error runShard(const Options &Call, const Project &Files) {
  Part Share;
  Share.Number = Call.ShardNumber;
  Share.Count = Call.ShardCount;
  Share.Root = Files.root();
  Share.Commit = findCommit(Share.Root);
  Share.Excluded = Call.Files.Excluded;
  Share.Chosen = select(Files, Call.Files.Paths);
  Share.Call = describeCall(Call, Share);
  if (!Share.Chosen.NamedHeaders.empty())
    return createStringError("--shard takes sources and folders, but '" +
                             *Share.Chosen.NamedHeaders.begin() +
                             "' is a header");
  const PathSet Own = chooseShare(Share);
  if (Error E = Planner(Files, Call.Checks, findPrefix() + "/include")
                    .plan(Own)
                    .moveInto(Share.Planned))
    return E;

  Expected<Runner> Workers = Runner::create(Call, Share.Root);
  if (!Workers)
    return Workers.takeError();
  if (Error E = parse(*Workers, Share))
    return E;
  const Effort Spent = Workers->finish();
  addFiles(Share);
  if (Error E = checkOutputFiles(Call, {make_first_range(Share.Digests).begin(),
                                        make_first_range(Share.Digests).end()}))
    return E;

  const size_t Total = Share.Chosen.Sources.size();
  if (Error E = writePart(std::move(Share), *Call.OutputPath))
    return E;
  if (Call.Stats)
    printEffort(Spent, errs());
  if (!Call.Quiet)
    errs() << formatv("awaitlint: part {0}/{1} has {2} of {3}; 'awaitlint "
                      "merge' reports on them\n",
                      Call.ShardNumber, Call.ShardCount, Own.size(),
                      counted(Total, "source"));
  return Error::success();
}

} // namespace awaitlint::cli
