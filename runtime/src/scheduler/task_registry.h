// The unfinished tasks of one scheduler, oldest first.

#ifndef AWAITLINT_RT_SRC_SCHEDULER_TASK_REGISTRY_H
#define AWAITLINT_RT_SRC_SCHEDULER_TASK_REGISTRY_H

#include <awaitlint/rt/detail/task_core.h>
#include <awaitlint/rt/metrics.h>

#include <cstddef>
#include <mutex>

namespace awaitlint::rt::detail {

class TaskRegistry {
public:
  /// Returns false once `cancel_all` has begun.
  bool insert(TaskCore& task, Instant now) noexcept;
  /// Does nothing for a task that `insert` refused.
  void remove(TaskCore& task) noexcept;

  /// No thread may be running one of the tasks, and none may start to.
  void cancel_all() noexcept;

  void add_to(Metrics& metrics, Instant now) const;

private:
  TaskCore* close_and_get_newest() noexcept;

  mutable std::mutex mutex_;
  TaskCore* oldest_ = nullptr;
  TaskCore* newest_ = nullptr;
  std::size_t spawned_ = 0;
  bool closed_ = false;
};

} // namespace awaitlint::rt::detail

#endif // AWAITLINT_RT_SRC_SCHEDULER_TASK_REGISTRY_H
