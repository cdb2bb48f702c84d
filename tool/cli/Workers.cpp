//===--- Workers.cpp - Lints each file in its own process -----------------===//

#include "tool/cli/Workers.h"
#include "tool/cli/Lint.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/ThreadPool.h"

using namespace llvm;

namespace awaitlint {
namespace {

/// A temporary file that goes with this object, or with an interrupt.
class ScratchFile {
public:
  ScratchFile() = default;
  ScratchFile(const ScratchFile &) = delete;
  ScratchFile &operator=(const ScratchFile &) = delete;

  ~ScratchFile() {
    if (Path.empty())
      return;
    std::ignore = sys::fs::remove(Path);
    sys::DontRemoveFileOnSignal(Path);
  }

  Error create() {
    SmallString<128> Created;
    if (const std::error_code Code =
            sys::fs::createTemporaryFile("awaitlint", "", Created))
      return createStringError("cannot create a temporary file: " +
                               Code.message());
    // A worker changes its working directory.
    const std::error_code Code = sys::fs::make_absolute(Created);
    Path = Created;
    sys::RemoveFileOnSignal(Path);
    return errorCodeToError(Code);
  }

  StringRef path() const { return Path; }

private:
  SmallString<128> Path;
};

} // namespace

static Expected<JobResult> runInWorker(StringRef Executable, const Job &Work) {
  ScratchFile JobFile, ResultFile, DumpFile;
  for (ScratchFile *File : {&JobFile, &ResultFile, &DumpFile})
    if (Error E = File->create())
      return E;
  if (Error E = writeJob(JobFile.path(), Work))
    return E;

  const std::string Option =
      ("--" + WorkerOption + "=" + ResultFile.path()).str();
  std::string Reason;
  const int Status = sys::ExecuteAndWait(
      Executable, {Executable, Option}, /*Env=*/std::nullopt,
      /*Redirects=*/{JobFile.path(), DumpFile.path(), std::nullopt},
      /*SecondsToWait=*/0, /*MemoryLimit=*/0, &Reason);
  if (Status < 0)
    return createStringError("its worker died: " + Reason);
  if (Status > 0)
    return createStringError("its worker failed");

  JobResult Result;
  if (Error E = readJobResult(ResultFile.path()).moveInto(Result))
    return E;
  auto Dump = MemoryBuffer::getFile(DumpFile.path());
  if (!Dump)
    return createFileError(DumpFile.path(), Dump.getError());
  Result.Dump = (*Dump)->getBuffer();
  return Result;
}

void runInWorkers(
    StringRef Executable, ArrayRef<Job> Jobs, unsigned Parallelism,
    function_ref<void(const Job &, Expected<JobResult>)> Deliver) {
  std::vector<std::optional<Expected<JobResult>>> Results(Jobs.size());
  std::vector<std::shared_future<void>> Finished;
  DefaultThreadPool Pool(hardware_concurrency(Parallelism));
  for (size_t I = 0; I < Jobs.size(); ++I)
    Finished.push_back(Pool.async(
        [&, I] { Results[I].emplace(runInWorker(Executable, Jobs[I])); }));

  for (size_t I = 0; I < Jobs.size(); ++I) {
    Finished[I].wait();
    Deliver(Jobs[I], std::move(*Results[I]));
  }
}

Error serveAsWorker(StringRef ResultPath) {
  Expected<Job> Work = readJob("-");
  if (!Work)
    return Work.takeError();
  Expected<JobResult> Result = lint(*Work);
  if (!Result)
    return Result.takeError();
  return writeJobResult(ResultPath, std::move(*Result));
}

} // namespace awaitlint
