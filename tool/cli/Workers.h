//===--- Workers.h - Lints each file in its own process ---------*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_WORKERS_H
#define AWAITLINT_TOOL_CLI_WORKERS_H

#include "tool/cli/Job.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace awaitlint {

/// The hidden option that makes the executable a worker.
inline constexpr llvm::StringRef WorkerOption = "worker";

/// Runs each job in a new process of \p Executable, so that a crash costs only
/// its own file. At most \p Parallelism run at once; 0 means one for each core.
///
/// \p Deliver is called on this thread, in the order of \p Jobs.
void runInWorkers(
    llvm::StringRef Executable, llvm::ArrayRef<Job> Jobs, unsigned Parallelism,
    llvm::function_ref<void(const Job &, llvm::Expected<JobResult>)> Deliver);

/// The worker's side: reads a job from standard input, and writes its result to
/// \p ResultPath.
llvm::Error serveAsWorker(llvm::StringRef ResultPath);

} // namespace awaitlint

#endif // AWAITLINT_TOOL_CLI_WORKERS_H
