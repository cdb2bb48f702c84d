// Owns a scheduler, its drivers and its tasks.

#ifndef AWAITLINT_RT_RUNTIME_H
#define AWAITLINT_RT_RUNTIME_H

#include <awaitlint/rt/detail/launch.h>
#include <awaitlint/rt/executor.h>
#include <awaitlint/rt/metrics.h>

#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <source_location>
#include <utility>

namespace awaitlint::rt {
namespace detail {
class Environment;
} // namespace detail

enum class SchedulerKind : std::uint8_t {
  /// Tasks advance only inside `block_on`, on the thread that calls it.
  current_thread,
  /// Worker threads run the tasks, and steal from each other.
  multi_thread,
  /// Like `current_thread`, with seeded choices, virtual time and in-memory
  /// I/O.
  simulation,
};

/// Gets an exception that no JoinHandle will, and where its task was spawned.
/// It may be called on any thread, and must not throw.
using ExceptionHandler =
    std::function<void(std::exception_ptr, std::source_location)>;

struct RuntimeOptions {
  static constexpr std::size_t default_blocking_threads = 64;

  SchedulerKind scheduler = SchedulerKind::current_thread;
  /// For `multi_thread`. Zero means one for each available CPU.
  std::size_t workers = 0;
  /// For `simulation`.
  std::uint64_t seed = 0;
  std::size_t max_blocking_threads = default_blocking_threads;
  bool enable_io = true;
  bool enable_time = true;
  /// By default the exception is printed on standard error.
  ExceptionHandler on_unhandled_exception = nullptr;
};

class Runtime {
public:
  explicit Runtime(RuntimeOptions options = {});
  Runtime(const Runtime&) = delete;
  Runtime& operator=(const Runtime&) = delete;
  AWAITLINT_BLOCKS(advice: [{text: "destroy the runtime outside any task"}])
  ~Runtime();

  /// Runs `work` as a task, and returns its value or throws its exception.
  /// Throws UsageError if it is called from a task.
  template <detail::Work W>
  AWAITLINT_BLOCKS(advice: [{text: "await the work instead"}])
  detail::WorkOutput<W> block_on(
      W work, std::source_location where = std::source_location::current()) {
    const auto task = detail::make_task(std::move(work));
    JoinHandle<detail::WorkOutput<W>> handle(task);
    run_to_end(*task, where);
    return detail::unwrap(std::move(handle));
  }

  template <detail::Work W>
  AWAITLINT_SPAWN(work: 0)
  JoinHandle<detail::WorkOutput<W>>
  spawn(W work, std::source_location where = std::source_location::current()) {
    return executor_.spawn(std::move(work), where);
  }

  Executor executor() const noexcept { return executor_; }
  Metrics metrics() const { return executor_.metrics(); }

  /// Stops the workers, cancels every task that is left, and waits for blocking
  /// calls that have started. The destructor does the same.
  AWAITLINT_BLOCKS(advice: [{text: "shut the runtime down outside any task"}])
  void shutdown();

private:
  friend class LocalSet;

  void run_to_end(detail::TaskCore& task, std::source_location where);

  std::shared_ptr<detail::Environment> environment_;
  Executor executor_;
};

} // namespace awaitlint::rt

#endif // AWAITLINT_RT_RUNTIME_H
