#include "scheduler/simulation.h"

namespace awaitlint::rt::detail {
namespace {

// About a microsecond for each task that runs.
constexpr unsigned busy_polls_per_step = 16;
constexpr std::chrono::milliseconds busy_step{1};

} // namespace

bool Simulation::wait() noexcept {
  busy_polls_ = 0;
  const Instant deadline = timers_->next_deadline();
  if (deadline == Instant::max())
    return false;
  advance_to(deadline);
  return true;
}

void Simulation::poll() noexcept {
  if (++busy_polls_ % busy_polls_per_step == 0)
    advance_to(std::min(now() + busy_step, timers_->next_deadline()));
}

void Simulation::advance_to(Instant time) noexcept {
  now_.store(time, std::memory_order_relaxed);
  timers_->fire(time);
}

} // namespace awaitlint::rt::detail
