// Keeps a group of tasks on one thread.

#ifndef AWAITLINT_RT_LOCAL_SET_H
#define AWAITLINT_RT_LOCAL_SET_H

#include <awaitlint/rt/detail/launch.h>
#include <awaitlint/rt/executor.h>
#include <awaitlint/rt/runtime.h>

#include <memory>
#include <source_location>
#include <utility>

namespace awaitlint::rt {
namespace detail {
class LocalScheduler;
/// Throws UsageError unless a LocalSet runs the caller.
Scheduler& local_scheduler();
} // namespace detail

/// Runs its tasks on the thread that made it, and only inside its `block_on`.
/// They use the timers and the reactor of the runtime. Destroying the set
/// cancels them.
class LocalSet {
public:
  explicit LocalSet(Runtime& runtime);
  LocalSet(const LocalSet&) = delete;
  LocalSet& operator=(const LocalSet&) = delete;
  ~LocalSet();

  /// Runs the set's tasks until `work`, which is one of them, has finished.
  template <detail::Work W>
  AWAITLINT_BLOCKS(advice: [{text: "await the work instead"}])
  detail::WorkOutput<W> block_on(
      W work, std::source_location where = std::source_location::current()) {
    const auto task = detail::make_task(std::move(work));
    JoinHandle<detail::WorkOutput<W>> handle(task);
    run_to_end(*task, where);
    return detail::unwrap(std::move(handle));
  }

  Executor executor() const noexcept;

private:
  void run_to_end(detail::TaskCore& task, std::source_location where);

  std::shared_ptr<detail::LocalScheduler> scheduler_;
};

/// Like `spawn`, into the LocalSet that runs the caller.
template <detail::Work W>
AWAITLINT_SPAWN(work: 0, advice: [{text: "acquire a 'Semaphore' permit before each spawn, and move it into the task"}])
JoinHandle<detail::WorkOutput<W>>
spawn_local(W work,
            std::source_location where = std::source_location::current()) {
  return detail::launch(detail::local_scheduler(), std::move(work), where);
}

} // namespace awaitlint::rt

#endif // AWAITLINT_RT_LOCAL_SET_H
