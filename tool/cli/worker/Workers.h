//===--- Workers.h - Lints each file in its own process ---------*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_WORKER_WORKERS_H
#define AWAITLINT_TOOL_CLI_WORKER_WORKERS_H

#include "tool/cli/worker/Job.h"
#include <chrono>

namespace awaitlint::cli {

/// The hidden option that makes the executable a worker.
inline constexpr llvm::StringRef WorkerOption = "worker";

struct WorkerSettings {
  std::string Executable;
  /// How many run at once; 0 means as many as the machine can bear.
  unsigned Parallelism = 0;
  /// Of CPU time for each job; 0 means none.
  std::chrono::seconds TimeLimit{0};
  /// For jobs that solve: the packed library, and the packed copies of files.
  llvm::StringRef Bundles, Copies;
};

/// Takes the outcome of the job at a position in a list.
using Delivery = llvm::function_ref<void(size_t, llvm::Expected<JobResult>)>;

class TimeLimitError
    : public llvm::ErrorInfo<TimeLimitError, llvm::StringError> {
public:
  using ErrorInfo::ErrorInfo;
  static char ID;
};

/// The kernel kills a process when memory runs out.
class KilledError : public llvm::ErrorInfo<KilledError, llvm::StringError> {
public:
  using ErrorInfo::ErrorInfo;
  static char ID;
};

/// Runs each job in a new process, so that a crash or a hang costs only its own
/// file. They start in their order, and one that is killed for its memory is
/// tried again alone. \p Deliver is called as each one ends, and \p Progress
/// with the number that have ended.
///
/// An interrupt ends the workers and removes their files, then this process.
llvm::Error runInWorkers(const WorkerSettings &Settings,
                         llvm::ArrayRef<Job> Jobs, Delivery Deliver,
                         llvm::function_ref<void(size_t)> Progress);

/// The worker's side: does the job whose files start with \p Stem.
llvm::Error serveAsWorker(llvm::StringRef Stem);

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_WORKER_WORKERS_H
