// The seeded choices, the virtual clock and the network of a simulation.
//
// Time jumps to the next deadline when no task is ready. While tasks stay
// ready it creeps on, so that one which spins cannot hold up every timer.

#ifndef AWAITLINT_RT_SRC_SCHEDULER_SIMULATION_H
#define AWAITLINT_RT_SRC_SCHEDULER_SIMULATION_H

#include "io/memory_network.h"
#include "scheduler/driver.h"
#include "scheduler/random.h"
#include "time/timer_queue.h"

#include <atomic>
#include <memory>

namespace awaitlint::rt::detail {

class Simulation final : public Driver {
public:
  explicit Simulation(std::uint64_t seed) : random_(seed) {}

  std::size_t pick(std::size_t count) noexcept { return random_.pick(count); }
  Instant now() const noexcept { return now_.load(std::memory_order_relaxed); }
  const std::shared_ptr<TimerQueue>& timers() const noexcept { return timers_; }
  MemoryNetwork& network() noexcept { return network_; }

  bool wait() noexcept override;
  void poll() noexcept override;
  void interrupt() noexcept override {}

private:
  void advance_to(Instant time) noexcept;

  Random random_;
  std::atomic<Instant> now_{};
  unsigned busy_polls_ = 0;
  std::shared_ptr<TimerQueue> timers_ = std::make_shared<TimerQueue>(nullptr);
  MemoryNetwork network_;
};

} // namespace awaitlint::rt::detail

#endif // AWAITLINT_RT_SRC_SCHEDULER_SIMULATION_H
