// Everything that one Runtime is made of.
//
// The Runtime, its executors, its local sets and its unreleased tasks share
// ownership. `stop` ends every thread, so the last owner only frees memory.

#ifndef AWAITLINT_RT_SRC_SCHEDULER_ENVIRONMENT_H
#define AWAITLINT_RT_SRC_SCHEDULER_ENVIRONMENT_H

#include "scheduler/blocking_pool.h"
#include "scheduler/loop_scheduler.h"
#include "scheduler/simulation.h"

#include <awaitlint/rt/runtime.h>

#include <atomic>
#include <memory>
#include <mutex>

namespace awaitlint::rt::detail {

class Reactor;

class Environment : public std::enable_shared_from_this<Environment> {
public:
  explicit Environment(RuntimeOptions options);

  Scheduler& main() const noexcept { return *main_; }
  /// The main scheduler, unless that has threads of its own.
  LoopScheduler* main_loop() const noexcept { return main_loop_; }
  Scheduler& blocking() noexcept;
  /// Null outside a simulation.
  Simulation* simulation() const noexcept { return simulation_.get(); }
  std::shared_ptr<Driver> driver_for_block_on() const;

  // These throw UsageError if the driver is not enabled.
  const std::shared_ptr<TimerQueue>& timers() const;
  /// Null in a simulation.
  const std::shared_ptr<Reactor>& reactor() const;

  Instant now() const noexcept {
    return simulation_ ? simulation_->now() : std::chrono::steady_clock::now();
  }
  /// A random number below `count`.
  std::size_t pick(std::size_t count) const noexcept;
  void report(std::exception_ptr failure,
              std::source_location spawn) const noexcept;
  Metrics metrics(Scheduler& scheduler) const;

  void stop();
  bool is_stopped() const noexcept { return stopped_; }

private:
  RuntimeOptions options_;
  std::shared_ptr<Simulation> simulation_;
  std::shared_ptr<Reactor> reactor_;
  BlockingPool blocking_;
  LoopScheduler* main_loop_ = nullptr;
  std::unique_ptr<Scheduler> main_;
  std::mutex stop_mutex_;
  std::atomic<bool> stopped_{false};
};

} // namespace awaitlint::rt::detail

#endif // AWAITLINT_RT_SRC_SCHEDULER_ENVIRONMENT_H
