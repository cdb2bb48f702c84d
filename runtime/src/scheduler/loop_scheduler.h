// Runs tasks on whichever one thread is inside `block_on`.
//
// That thread holds a Claim, and `ready_` is then its alone. Every other thread
// adds to `injected_` under the mutex, and interrupts the driver.

#ifndef AWAITLINT_RT_SRC_SCHEDULER_LOOP_SCHEDULER_H
#define AWAITLINT_RT_SRC_SCHEDULER_LOOP_SCHEDULER_H

#include "scheduler/driver.h"
#include "scheduler/scheduler.h"

#include <atomic>
#include <cstddef>
#include <deque>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

namespace awaitlint::rt::detail {

class LoopScheduler : public Scheduler {
public:
  class Claim {
  public:
    /// Throws UsageError if there is another claim.
    explicit Claim(LoopScheduler& scheduler);
    Claim(const Claim&) = delete;
    Claim& operator=(const Claim&) = delete;
    ~Claim();

  private:
    LoopScheduler& scheduler_;
  };

  LoopScheduler(Environment& environment,
                std::shared_ptr<Driver> driver) noexcept
      : Scheduler(environment), driver_(std::move(driver)) {}

  void schedule(TaskCore& task) noexcept override;
  void stop() override;
  void add_queue_depths(Metrics& metrics) const override;

  const std::shared_ptr<Driver>& driver() const noexcept { return driver_; }

  /// Needs the claim. Returns false if no task is ready.
  bool run_one() noexcept;

private:
  void take_injected() noexcept;
  void publish_depth() noexcept {
    ready_depth_.store(ready_.size(), std::memory_order_relaxed);
  }

  std::shared_ptr<Driver> driver_;
  std::atomic<std::thread::id> claimant_;
  std::deque<TaskCore*> ready_;
  std::atomic<std::size_t> ready_depth_{0};

  mutable std::mutex mutex_;
  std::vector<TaskCore*> injected_;
  std::atomic<bool> has_injected_{false};
  bool stopped_ = false;
};

} // namespace awaitlint::rt::detail

#endif // AWAITLINT_RT_SRC_SCHEDULER_LOOP_SCHEDULER_H
