// A place where tasks run.
//
// A scheduler is running until `stop`, and is kept in memory after that by the
// tasks and executors that point to it. A stopped scheduler ignores `schedule`:
// its registry has cancelled the task, or is about to.
//
// A queued task may run, move away and let the scheduler die before `schedule`
// returns. So a caller on a foreign thread touches nothing after it unlocks the
// queue.

#ifndef AWAITLINT_RT_SRC_SCHEDULER_SCHEDULER_H
#define AWAITLINT_RT_SRC_SCHEDULER_SCHEDULER_H

#include "scheduler/task_registry.h"

#include <memory>

namespace awaitlint::rt::detail {

class Environment;

class Scheduler {
public:
  explicit Scheduler(Environment& environment) noexcept
      : environment_(environment) {}
  Scheduler(const Scheduler&) = delete;
  Scheduler& operator=(const Scheduler&) = delete;
  virtual ~Scheduler() = default;

  /// Queues a ready task. Can be called from any thread, under any other lock.
  virtual void schedule(TaskCore& task) noexcept = 0;
  /// Queues the task that the calling thread has just run.
  virtual void reschedule(TaskCore& task) noexcept { schedule(task); }

  /// Waits for the tasks that are being polled, then cancels every task.
  virtual void stop() = 0;
  virtual void add_queue_depths(Metrics& metrics) const = 0;

  /// By default a scheduler is a part of its environment.
  virtual std::shared_ptr<Scheduler> share();

  Environment& environment() const noexcept { return environment_; }
  TaskRegistry& tasks() noexcept { return tasks_; }

private:
  Environment& environment_;
  TaskRegistry tasks_;
};

} // namespace awaitlint::rt::detail

#endif // AWAITLINT_RT_SRC_SCHEDULER_SCHEDULER_H
