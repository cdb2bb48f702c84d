#include <awaitlint/rt/detail/timer.h>

#include "scheduler/environment.h"
#include "task/current.h"
#include "time/after.h"

#include <awaitlint/rt/interval.h>
#include <awaitlint/rt/sleep.h>

namespace awaitlint::rt {

using detail::after;

Instant now() noexcept {
  const detail::Context* const context = detail::current_context();
  return context ? context->task.scheduler().environment().now()
                 : std::chrono::steady_clock::now();
}

bool detail::Timer::poll(Instant deadline, Context& context) {
  const Environment& environment = context.task.scheduler().environment();
  const std::shared_ptr<TimerQueue>& timers = environment.timers();
  if (queue_ == timers && timers->poll(*this, *context.waker)) {
    queue_.reset();
    return true;
  }
  // The deadline may have passed while the driver was not looking.
  if (environment.now() >= deadline) {
    withdraw();
    return true;
  }
  if (queue_ != timers) {
    withdraw();
    timers->insert(*this, deadline, *context.waker);
    queue_ = timers;
  }
  return false;
}

void detail::Timer::leave_queue() noexcept {
  queue_->withdraw(*this);
  queue_.reset();
}

Sleep::Sleep(ClampedDuration duration) noexcept : end_(Duration(duration)) {
  if (detail::current_context())
    end_ = after(now(), duration);
}

bool Sleep::poll(detail::Context& context) {
  if (const Duration* const duration = std::get_if<Duration>(&end_))
    end_ = after(now(), *duration);
  return timer_.poll(std::get<Instant>(end_), context);
}

Interval::Interval(ClampedDuration period) : period_(period) {
  if (period <= Duration::zero())
    throw UsageError("the period of an interval must be positive");
}

bool Interval::Tick::poll(detail::Context& context) {
  std::optional<Instant>& next = interval_->next_;
  if (!next)
    next = now();
  // Another Tick may have used up the one that this was waiting for.
  if (std::exchange(due_, *next) != *next)
    timer_.withdraw();
  if (!timer_.poll(due_, context))
    return false;
  const Duration period = interval_->period_;
  next = after(due_ + (now() - due_) / period * period, period);
  return finish(due_);
}

} // namespace awaitlint::rt
