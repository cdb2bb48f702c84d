// The work-stealing scheduler.
//
// A worker queues the tasks that it wakes itself; other threads use `shared_`.
// A worker is in one of three states:
//
//   busy       runs tasks, or looks for some to steal
//   driving    idle, and waits in the driver; at most one is
//   sleeping   idle, and waits on its own condition variable
//
// No wake-up is lost: a worker raises `idle_` before its last look at every
// queue, and whoever queues a task reads `idle_` afterwards. The queue's mutex
// orders the two, so one of them sees the other.
//
// Timers and I/O are never left unwatched while a worker sleeps: whoever gives
// the driver up wakes a sleeper to take it.
//
// `mutex_` may be held when a worker's mutex is taken, but not the reverse.

#ifndef AWAITLINT_RT_SRC_SCHEDULER_WORKER_POOL_H
#define AWAITLINT_RT_SRC_SCHEDULER_WORKER_POOL_H

#include "scheduler/driver.h"
#include "scheduler/scheduler.h"

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <deque>
#include <memory>
#include <mutex>
#include <vector>

namespace awaitlint::rt::detail {

class WorkerPool final : public Scheduler {
public:
  /// Zero `workers` means one for each CPU that the process may use.
  WorkerPool(Environment& environment, std::shared_ptr<Driver> driver,
             std::size_t workers);
  ~WorkerPool() override;

  void schedule(TaskCore& task) noexcept override;
  void reschedule(TaskCore& task) noexcept override;
  void stop() override;
  void add_queue_depths(Metrics& metrics) const override;

private:
  class Worker;

  void work(Worker& worker) noexcept;
  TaskCore* take_shared() noexcept;
  TaskCore* steal(Worker& thief) noexcept;
  void poll_driver() noexcept;
  void idle(Worker& worker) noexcept;
  void wake_one() noexcept;
  void join_workers() noexcept;

  // These need `mutex_`.
  bool has_work() const noexcept;
  bool wake_sleeper() noexcept;
  void wake_idle_worker() noexcept;
  void release_driver() noexcept;

  static thread_local Worker* this_worker_;

  std::shared_ptr<Driver> driver_;
  std::vector<std::unique_ptr<Worker>> workers_;

  mutable std::mutex mutex_;
  std::deque<TaskCore*> shared_;
  std::vector<Worker*> sleepers_;
  /// Null as well once that worker has been interrupted.
  Worker* driving_ = nullptr;
  bool driver_taken_ = false;
  std::atomic<std::size_t> idle_{0};
  std::atomic<bool> stopping_{false};
};

} // namespace awaitlint::rt::detail

#endif // AWAITLINT_RT_SRC_SCHEDULER_WORKER_POOL_H
