#include "scheduler/loop_scheduler.h"

#include "scheduler/environment.h"

#include <awaitlint/rt/errors.h>

namespace awaitlint::rt::detail {

LoopScheduler::Claim::Claim(LoopScheduler& scheduler) : scheduler_(scheduler) {
  std::thread::id nobody;
  if (!scheduler.claimant_.compare_exchange_strong(nobody,
                                                   std::this_thread::get_id()))
    throw UsageError(
        "this single-threaded executor is already inside block_on");
  scheduler.take_injected();
}

LoopScheduler::Claim::~Claim() { scheduler_.claimant_ = std::thread::id(); }

void LoopScheduler::schedule(TaskCore& task) noexcept {
  if (claimant_.load(std::memory_order_relaxed) == std::this_thread::get_id()) {
    ready_.push_back(&task);
    publish_depth();
    return;
  }
  const std::lock_guard lock(mutex_);
  if (stopped_)
    return;
  injected_.push_back(&task);
  if (!has_injected_.exchange(true))
    driver_->interrupt();
}

void LoopScheduler::take_injected() noexcept {
  const std::lock_guard lock(mutex_);
  ready_.insert(ready_.end(), injected_.begin(), injected_.end());
  injected_.clear();
  has_injected_ = false;
  publish_depth();
}

bool LoopScheduler::run_one() noexcept {
  if (has_injected_)
    take_injected();
  if (ready_.empty())
    return false;
  if (Simulation* const simulation = environment().simulation())
    std::swap(ready_.front(), ready_[simulation->pick(ready_.size())]);
  TaskCore& task = *ready_.front();
  ready_.pop_front();
  publish_depth();
  task.run();
  return true;
}

void LoopScheduler::stop() {
  {
    const Claim claim(*this);
    const std::lock_guard lock(mutex_);
    stopped_ = true;
    injected_.clear();
    ready_.clear();
    publish_depth();
  }
  tasks().cancel_all();
}

void LoopScheduler::add_queue_depths(Metrics& metrics) const {
  const std::lock_guard lock(mutex_);
  metrics.shared_queue_depth = injected_.size();
  metrics.worker_queue_depths = {ready_depth_.load(std::memory_order_relaxed)};
}

} // namespace awaitlint::rt::detail
