//===--- Runner.cpp - Gets the results of jobs the fastest way ------------===//

#include "tool/cli/Runner.h"
#include "checks/model/Ownership.h"
#include "tool/cli/Files.h"
#include "tool/cli/cache/ResultCache.h"
#include "tool/cli/output/ProgressLine.h"
#include "tool/cli/shortcuts/Schedule.h"
#include "tool/cli/worker/Solve.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace awaitlint::cli {

Expected<Runner> Runner::create(const Options &Call, std::string Root) {
  Runner Result(Call, std::move(Root));
  if (!Call.CacheFolder)
    return Result;
  if (Error E = identifyTool(Call.Workers.Executable).moveInto(Result.Tool))
    return E;
  const std::string &Folder = *Call.CacheFolder;
  Result.Cache.emplace(Folder);
  Result.CanWrite = !sys::fs::create_directories(Folder) &&
                    sys::fs::is_directory(Folder) && sys::fs::can_write(Folder);
  return Result;
}

/// Whether no skipped or late body can have had a part in the errors.
static bool isUsersFault(const Job &Work, const JobResult &Result) {
  const auto IsUsers = [&](const Label &Each) {
    const std::string &File = Each.Where.File;
    return File.empty() ||
           (is_contained(Result.Files, File) && !isVendored(File, Work.File));
  };
  return Result.LacksHeader || all_of(Result.Errors, [&](const Finding &Fault) {
           return IsUsers(Fault) && all_of(Fault.Notes, IsUsers);
         });
}

static bool hitLimit(const Expected<JobResult> &Outcome) {
  return Outcome.errorIsA<TimeLimitError>() || Outcome.errorIsA<KilledError>();
}

/// Whether a full parse might do better than \p Outcome.
static bool isInDoubt(const Job &Work, Expected<JobResult> &Outcome) {
  if (Outcome)
    return Outcome->HasCompileError && !isUsersFault(Work, *Outcome);
  return !hitLimit(Outcome);
}

static std::string describeFailure(Expected<JobResult> Outcome) {
  if (!Outcome)
    return StringRef(toString(Outcome.takeError())).split('\n').first.str();
  const Finding &First = Outcome->Errors.front();
  if (First.Where.File.empty())
    return First.Message;
  return formatv("{0}:{1}: {2}", First.Where.File, First.Where.Begin.Line,
                 First.Message);
}

static void printUsage(const Job &Work, const JobResult &Result) {
  errs() << formatv(
      "profile {0} {1} {2} {3} {4}\n", Result.AfterParse.CpuMicroseconds,
      Result.AfterAnalysis.CpuMicroseconds, Result.AfterParse.PeakKilobytes,
      Result.AfterAnalysis.PeakKilobytes, Work.File);
}

Error Runner::dispatch(StringRef Activity, ArrayRef<Job> Jobs, Delivery Deliver,
                       StringRef Bundles) const {
  if (Jobs.empty())
    return Error::success();
  ProgressLine Progress(Activity, Jobs.size(), !Call.Quiet);
  WorkerSettings Settings = Call.Workers;
  Settings.Bundles = Bundles;
  Settings.Copies = Copies;
  return runInWorkers(Settings, Jobs, Deliver,
                      [&](size_t Done) { Progress.update(Done); });
}

Error Runner::run(StringRef Activity, ArrayRef<Job> Jobs, Delivery Deliver) {
  std::optional<ResultCache> Results;
  if (Cache)
    Results.emplace(*Cache, Tool, Root);
  std::vector<std::string> Keys(Jobs.size());
  std::vector<PendingJob> Pending;
  for (const auto &[Number, Given] : enumerate(Jobs)) {
    Job Work = Given;
    Work.Root = Root;
    Work.FullParse = Call.FullParse;
    Work.StoreFolder = CanWrite ? Cache->folder() : "";
    const std::string Source = peekFile(Work.File);
    if (Results) {
      Keys[Number] = Results->keyOf(Work, Source);
      if (std::optional<JobResult> Known = Results->find(Keys[Number])) {
        ++Spent.Cached;
        Deliver(Number, std::move(*Known));
        continue;
      }
    }
    Pending.push_back({std::move(Work), Number, Source.size()});
  }
  schedule(Pending, Tool, CanWrite ? &*Cache : nullptr);
  Spent.Parsed += Pending.size();

  std::vector<Job> List, Retries;
  std::vector<size_t> RetryNumbers;
  for (PendingJob &Each : Pending)
    List.push_back(std::move(Each.Work));
  const auto Accept = [&](size_t Number, Expected<JobResult> Outcome) {
    if (Outcome) {
      if (Call.Profile)
        printUsage(Jobs[Number], *Outcome);
      Spent.Precompiled += Outcome->UsedPreamble;
      if (CanWrite)
        Results->add(Keys[Number], *Outcome);
      Outcome->Manifest = {};
    }
    Deliver(Number, std::move(Outcome));
  };
  const auto Judge = [&](size_t Index, Expected<JobResult> Outcome) {
    const Job &Work = List[Index];
    // What passed a limit may have been the precompiling.
    const bool WasBuilding = Work.Preamble.Builds && hitLimit(Outcome);
    if (!WasBuilding && (!takesShortcuts(Work) || !isInDoubt(Work, Outcome)))
      return Accept(Pending[Index].Number, std::move(Outcome));
    Job &Again = Retries.emplace_back(Work);
    Again.Preamble = {};
    Again.FullParse = !WasBuilding;
    if (std::string Reason = describeFailure(std::move(Outcome)); !WasBuilding)
      Spent.Reparsed[Work.File] = std::move(Reason);
    RetryNumbers.push_back(Pending[Index].Number);
  };
  if (Error E = dispatch(Activity, List, Judge))
    return E;
  return dispatch("parsing again", Retries,
                  [&](size_t Index, Expected<JobResult> Outcome) {
                    Accept(RetryNumbers[Index], std::move(Outcome));
                  });
}

Error Runner::solve(ArrayRef<Job> Jobs, StringRef Bundles, Delivery Deliver) {
  const Library All(Bundles);
  const auto StillHolds = [&](const Library::Lookup &Old) {
    return All.record(Old.Symbol, Old.Configuration) == Old;
  };
  std::optional<ResultCache> Results;
  if (Cache)
    Results.emplace(*Cache, Tool, Root);
  std::vector<Job> Pending;
  std::vector<std::pair<size_t, std::string>> Keys;
  for (const auto &[Number, Given] : enumerate(Jobs)) {
    Job Work = Given;
    Work.Root = Root;
    std::string Key;
    if (Results) {
      Key = Results->keyOf(Work, All.bundle(*Work.Solves));
      if (std::optional<JobResult> Known = Results->find(Key);
          Known && all_of(Known->Lookups, StillHolds)) {
        Deliver(Number, std::move(*Known));
        continue;
      }
    }
    Pending.push_back(std::move(Work));
    Keys.emplace_back(Number, std::move(Key));
  }
  Spent.Solved += Pending.size();

  const auto Accept = [&](size_t Index, Expected<JobResult> Outcome) {
    const auto &[Number, Key] = Keys[Index];
    if (Outcome && Call.Profile)
      printUsage(Jobs[Number], *Outcome);
    if (Outcome && CanWrite)
      Results->add(Key, *Outcome);
    Deliver(Number, std::move(Outcome));
  };
  return dispatch("solving", Pending, Accept, Bundles);
}

void Runner::substitute(const FileTexts &Texts) {
  Copies = packCopies(Texts);
  // No manifest lists them.
  Tool = makeKey({Tool, Copies});
}

Effort Runner::finish() {
  if (CanWrite && Spent.Parsed + Spent.Solved != 0)
    Cache->prune(Call.CacheBytes);
  return Spent;
}

} // namespace awaitlint::cli
