#include <awaitlint/rt/detail/task_core.h>

#include "scheduler/environment.h"
#include "task/current.h"

namespace awaitlint::rt::detail {
namespace {

constexpr std::uint8_t scheduled = 1;
constexpr std::uint8_t running = 2;
constexpr std::uint8_t finished = 4;
constexpr std::uint8_t aborting = 8;

} // namespace

std::shared_ptr<void> TaskCore::launch(Scheduler& scheduler, TaskOrigin origin,
                                       std::source_location where) {
  origin_ = origin;
  spawned_at_ = where;
  if (origin == TaskOrigin::spawn)
    live_token_ = count_live_task(where);
  std::shared_ptr<void> token = live_token_;
  state_.store(scheduled, std::memory_order_relaxed);
  retain();
  enter(scheduler.share());
  return token;
}

// The caller holds a reference, because once the task is registered another
// thread may shut the scheduler down and finish it.
void TaskCore::enter(std::shared_ptr<Scheduler> scheduler) noexcept {
  Scheduler& target = *scheduler;
  scheduler_ = std::move(scheduler);
  if (target.tasks().insert(*this, target.environment().now()))
    target.schedule(*this);
  else
    cancel_now();
}

void TaskCore::signal(std::uint8_t bits) noexcept {
  const std::uint8_t before = state_.fetch_or(bits, std::memory_order_acq_rel);
  if (!(before & (scheduled | running | finished)))
    scheduler_->schedule(*this);
}

void TaskCore::wake() noexcept { signal(scheduled); }

void TaskCore::abort() noexcept { signal(scheduled | aborting); }

bool TaskCore::is_finished() const noexcept {
  return state_.load(std::memory_order_acquire) & finished;
}

bool TaskCore::is_aborting() const noexcept {
  return state_.load(std::memory_order_acquire) & aborting;
}

void TaskCore::run() noexcept {
  const std::uint8_t before =
      state_.fetch_xor(scheduled | running, std::memory_order_acq_rel);
  if ((before & aborting) || poll_once())
    finish();
  else if (destination_)
    migrate();
  else if (state_.fetch_xor(running, std::memory_order_acq_rel) & scheduled)
    scheduler_->reschedule(*this);
}

bool TaskCore::poll_once() noexcept {
  TaskScope scope(*this);
  try {
    return poll_body(scope.context());
  } catch (...) {
    failure_ = std::current_exception();
    return true;
  }
}

void TaskCore::migrate() noexcept {
  const Waker alive(*this);
  scheduler_->tasks().remove(*this);
  // Never idle on the way, so no waker reads `scheduler_` while it changes.
  state_.fetch_or(scheduled, std::memory_order_acq_rel);
  state_.fetch_xor(running, std::memory_order_acq_rel);
  enter(std::move(destination_));
}

void TaskCore::cancel_now() noexcept {
  state_.fetch_or(running, std::memory_order_acq_rel);
  finish();
}

void TaskCore::finish() noexcept {
  {
    // Destructors may spawn, and read the runtime's clock.
    const TaskScope scope(*this);
    destroy_body();
  }
  live_token_.reset();
  scheduler_->tasks().remove(*this);

  std::unique_lock lock(join_mutex_);
  state_.fetch_or(finished, std::memory_order_acq_rel);
  const Waker joiner = std::move(joiner_);
  const bool detached = join_handle_dropped_;
  lock.unlock();

  if (detached)
    dispose_outcome();
  else if (joiner)
    joiner->wake();
  release();
}

bool TaskCore::poll_finished(WakeTarget& joiner) noexcept {
  if (is_finished())
    return true;
  const std::lock_guard lock(join_mutex_);
  if (is_finished())
    return true;
  joiner_.point_at(joiner);
  return false;
}

void TaskCore::drop_join_handle() noexcept {
  if (!is_finished()) {
    const std::lock_guard lock(join_mutex_);
    join_handle_dropped_ = !is_finished();
    if (join_handle_dropped_) {
      joiner_ = {};
      return;
    }
  }
  dispose_outcome();
}

void TaskCore::dispose_outcome() noexcept {
  destroy_value();
  if (failure_)
    scheduler_->environment().report(take_failure(), spawned_at_);
}

} // namespace awaitlint::rt::detail
