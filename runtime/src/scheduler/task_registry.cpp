#include "scheduler/task_registry.h"

namespace awaitlint::rt::detail {

bool TaskRegistry::insert(TaskCore& task, Instant now) noexcept {
  const std::lock_guard lock(mutex_);
  if (closed_)
    return false;
  task.registered_at_ = now;
  task.older_ = newest_;
  (newest_ ? newest_->newer_ : oldest_) = &task;
  newest_ = &task;
  spawned_ += task.origin_ == TaskOrigin::spawn;
  return true;
}

void TaskRegistry::remove(TaskCore& task) noexcept {
  const std::lock_guard lock(mutex_);
  if (!task.older_ && oldest_ != &task)
    return;
  (task.older_ ? task.older_->newer_ : oldest_) = task.newer_;
  (task.newer_ ? task.newer_->older_ : newest_) = task.older_;
  task.older_ = task.newer_ = nullptr;
  spawned_ -= task.origin_ == TaskOrigin::spawn;
}

TaskCore* TaskRegistry::close_and_get_newest() noexcept {
  const std::lock_guard lock(mutex_);
  closed_ = true;
  return newest_;
}

void TaskRegistry::cancel_all() noexcept {
  // Newest first, since a task may borrow from the one that spawned it.
  while (TaskCore* const task = close_and_get_newest())
    task->cancel_now();
}

void TaskRegistry::add_to(Metrics& metrics, Instant now) const {
  const std::lock_guard lock(mutex_);
  metrics.live_tasks = spawned_;
  const TaskCore* oldest = oldest_;
  while (oldest && oldest->origin_ != TaskOrigin::spawn)
    oldest = oldest->newer_;
  if (oldest && oldest->registered_at_ < now)
    metrics.oldest_task_age = now - oldest->registered_at_;
}

} // namespace awaitlint::rt::detail
