//===--- Workers.cpp - Lints each file in its own process -----------------===//

#include "tool/cli/worker/Workers.h"
#include "tool/cli/Files.h"
#include "tool/cli/worker/Capacity.h"
#include "tool/cli/worker/Lint.h"
#include "tool/cli/worker/Solve.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/Threading.h"
#include <atomic>
#include <csignal>
#include <cstring>
#include <map>
#include <sys/resource.h>
#include <thread>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

using namespace llvm;

namespace awaitlint::cli {

using Clock = std::chrono::steady_clock;

char KilledError::ID;
char TimeLimitError::ID;

static std::atomic<bool> Interrupted;

/// In the folder that the workers share.
static constexpr StringRef LibraryName = "/library", CopiesName = "/copies";

/// A worker that hangs uses no CPU time. One on a busy machine must not be
/// taken for it.
static constexpr int WallTimeFactor = 10;
/// The exit status of a worker that has used up its CPU time.
static constexpr int OutOfTime = 3;

namespace {

/// A worker process, which does not outlive this object.
class Worker {
public:
  Worker(std::string Stem, std::chrono::seconds TimeLimit)
      : Stem(std::move(Stem)), TimeLimit(TimeLimit) {}
  Worker(const Worker &) = delete;
  Worker &operator=(const Worker &) = delete;

  ~Worker() {
    if (Process.Pid != sys::ProcessInfo::InvalidPid) {
      ::kill(Process.Pid, SIGKILL);
      sys::Wait(Process, /*SecondsToWait=*/std::nullopt);
    }
    for (const char *Suffix : {".job", ".result", ".out", ".err"})
      std::ignore = sys::fs::remove(Stem + Suffix);
  }

  Error start(StringRef Executable, Job Work) {
    Work.Driver = ::getpid();
    Work.CpuSeconds = TimeLimit.count();
    if (Error E = writeFile(Stem + ".job", serialize(std::move(Work))))
      return E;
    std::string Reason;
    Process = sys::ExecuteNoWait(
        Executable, {Executable, ("--" + WorkerOption + "=" + Stem).str()},
        /*Env=*/std::nullopt, /*Redirects=*/{"", Stem + ".out", Stem + ".err"},
        /*MemoryLimit=*/0, &Reason);
    if (Process.Pid == sys::ProcessInfo::InvalidPid)
      return createStringError("cannot start a worker: " + Reason);
    return Error::success();
  }

  /// Returns nothing while the process is still at work.
  std::optional<Expected<JobResult>> poll() {
    std::string Signal;
    const sys::ProcessInfo Ended =
        sys::Wait(Process, /*SecondsToWait=*/0, &Signal);
    if (Ended.Pid == sys::ProcessInfo::InvalidPid) {
      const std::chrono::seconds WallLimit = TimeLimit * WallTimeFactor;
      if (TimeLimit.count() == 0 || Clock::now() - Started < WallLimit)
        return std::nullopt;
      return make_error<TimeLimitError>(
          "it hung for " + Twine(WallLimit.count()) + " s, " +
              Twine(WallTimeFactor) + " times the time limit",
          inconvertibleErrorCode());
    }
    Process = {};
    if (Ended.ReturnCode == OutOfTime)
      return make_error<TimeLimitError>("it passed the time limit of " +
                                            Twine(TimeLimit.count()) + " s",
                                        inconvertibleErrorCode());
    if (Signal == ::strsignal(SIGKILL))
      return make_error<KilledError>(
          "its worker was killed, most likely for lack of memory",
          inconvertibleErrorCode());
    if (Ended.ReturnCode == 0)
      return readResult();

    const std::string Log =
        expectedToOptional(readFile(Stem + ".err")).value_or("");
    if (Ended.ReturnCode > 0)
      return createStringError(StringRef(Log).trim());
    return createStringError(
        StringRef("its worker crashed: " + Signal + "\n" + Log).trim());
  }

private:
  Expected<JobResult> readResult() const {
    JobResult Result;
    Expected<std::string> Text = readFile(Stem + ".result");
    if (!Text)
      return Text.takeError();
    if (Error E = deserialize(*Text, Result))
      return E;
    if (Error E = readFile(Stem + ".out").moveInto(Result.Dump))
      return E;
    return Result;
  }

  std::string Stem;
  std::chrono::seconds TimeLimit;
  Clock::time_point Started = Clock::now();
  sys::ProcessInfo Process;
};

} // namespace

// One thread polls all workers. LLVM's blocking wait keeps its time limit in
// the process's one alarm, and threads would go on spawning after an interrupt.
static Error runUntilInterrupted(const WorkerSettings &Settings,
                                 ArrayRef<Job> Jobs, Delivery Deliver,
                                 function_ref<void(size_t)> Progress) {
  SmallString<128> Created;
  if (std::error_code Code =
          sys::fs::createUniqueDirectory("awaitlint", Created))
    return createStringError("cannot create a temporary folder: " +
                             Code.message());
  const std::string Folder = canonicalPath(Created);
  const scope_exit Remove(
      [&] { std::ignore = sys::fs::remove_directories(Folder); });

  if (Error E = writeFile((Folder + LibraryName).str(), Settings.Bundles))
    return E;
  if (Error E = writeFile((Folder + CopiesName).str(), Settings.Copies))
    return E;

  const size_t Limit = Settings.Parallelism != 0
                           ? Settings.Parallelism
                           : countAffordableWorkers(
                                 hardware_concurrency().compute_thread_count(),
                                 *vfs::getRealFileSystem());
  std::map<size_t, Worker> Running;
  std::vector<size_t> Killed;
  Clock::time_point LastEnd = Clock::now();
  size_t Started = 0, Delivered = 0;
  bool RunsAlone = Limit == 1 || Jobs.size() == 1;
  const auto End = [&](size_t Index, Expected<JobResult> Outcome) {
    Running.erase(Index);
    LastEnd = Clock::now();
    if (!RunsAlone && Outcome.errorIsA<KilledError>()) {
      consumeError(Outcome.takeError());
      return Killed.push_back(Index);
    }
    ++Delivered;
    Deliver(Index, std::move(Outcome));
  };
  const auto Start = [&](size_t Index) {
    Worker &New = Running
                      .try_emplace(Index, Folder + "/" + std::to_string(Index),
                                   Settings.TimeLimit)
                      .first->second;
    if (Error E = New.start(Settings.Executable, Jobs[Index]))
      End(Index, std::move(E));
  };
  while (Delivered < Jobs.size() && !Interrupted) {
    while (Started < Jobs.size() && Running.size() < Limit)
      Start(Started++);
    if (Running.empty() && !Killed.empty()) {
      RunsAlone = true;
      Start(Killed.back());
      Killed.pop_back();
    }
    Progress(Delivered);
    // The longer that nothing has ended, the less a late look costs.
    std::this_thread::sleep_for(std::clamp<Clock::duration>(
        (Clock::now() - LastEnd) / 100, std::chrono::milliseconds(1),
        std::chrono::milliseconds(20)));

    for (auto &[Index, Process] : make_early_inc_range(Running))
      if (std::optional<Expected<JobResult>> Result = Process.poll())
        End(Index, std::move(*Result));
  }
  return Error::success();
}

Error runInWorkers(const WorkerSettings &Settings, ArrayRef<Job> Jobs,
                   Delivery Deliver, function_ref<void(size_t)> Progress) {
  // Huge pages for a worker's heap save a fifth of Clang's time. Only the
  // environment can ask glibc for them, and a user's own setting stands.
  ::setenv("GLIBC_TUNABLES",
           "glibc.malloc.hugetlb=1:glibc.malloc.top_pad=4194304",
           /*replace=*/0);
  sys::SetInterruptFunction([] { Interrupted = true; });
  Error Result = runUntilInterrupted(Settings, Jobs, Deliver, Progress);
  sys::SetInterruptFunction(nullptr);
  if (Interrupted) {
    // Only a death by the signal tells a shell to stop its script too.
    std::signal(SIGINT, SIG_DFL);
    std::raise(SIGINT);
    return joinErrors(std::move(Result), createStringError("interrupted"));
  }
  return Result;
}

static Error mapFile(const Twine &Path, std::unique_ptr<MemoryBuffer> &Mapped) {
  auto File = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                    /*RequiresNullTerminator=*/false);
  if (!File)
    return createFileError(Path, File.getError());
  Mapped = std::move(*File);
  return Error::success();
}

static Expected<JobResult> perform(Job &Work, StringRef Folder) {
  if (Work.Solves) {
    std::unique_ptr<MemoryBuffer> Bundles, Copies;
    if (Error E = joinErrors(mapFile(Folder + LibraryName, Bundles),
                             mapFile(Folder + CopiesName, Copies)))
      return E;
    return solve(Work, Library(Bundles->getBuffer()), Copies->getBuffer());
  }
  if (Work.StoreFolder.empty())
    Work.StoreFolder = Folder;
  // The checks take only options.
  auto &Options = Work.Options.CheckOptions;
  Options["awaitlint.ModelFiles"].Value = join(Work.Models, "\n");
  Options["awaitlint.OwnFiles"].Value = join(Work.OwnFiles, "\n");
  if (Work.Exports)
    Options["awaitlint.Deferred"].Value = "true";
  return lint(Work);
}

static void limitCpuTime(unsigned Seconds) {
  rlimit Limit = {};
  ::getrlimit(RLIMIT_CPU, &Limit);
  Limit.rlim_cur = std::min<rlim_t>(Seconds, Limit.rlim_max);
  std::signal(SIGXCPU, [](int) { ::_exit(OutOfTime); });
  ::setrlimit(RLIMIT_CPU, &Limit);
}

Error serveAsWorker(StringRef Stem) {
  Expected<std::string> Text = readFile(Stem + ".job");
  if (!Text)
    return Text.takeError();
  Job Work;
  if (Error E = deserialize(*Text, Work))
    return E;
#ifdef __linux__
  // A driver that is killed outright can't end its workers.
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
  if (::getppid() != Work.Driver)
    return createStringError("its driver has ended");
  if (Work.CpuSeconds != 0)
    limitCpuTime(Work.CpuSeconds);
  Expected<JobResult> Result = perform(Work, sys::path::parent_path(Stem));
  if (!Result)
    return Result.takeError();
  return writeFile(Stem + ".result", serialize(std::move(*Result)));
}

} // namespace awaitlint::cli
