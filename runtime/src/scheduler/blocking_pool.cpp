#include "scheduler/blocking_pool.h"

#include <exception>
#include <system_error>

namespace awaitlint::rt::detail {

void BlockingPool::schedule(TaskCore& task) noexcept {
  const std::lock_guard lock(mutex_);
  if (closed_)
    return;
  queue_.push_back(&task);
  if (busy_ + queue_.size() > threads_.size() && threads_.size() < max_threads_)
    add_thread();
  changed_.notify_one();
}

void BlockingPool::add_thread() noexcept {
  try {
    threads_.emplace_back(&BlockingPool::work, this);
  } catch (const std::system_error&) {
    // The call can wait for a thread that exists, but not for none.
    if (threads_.empty())
      std::terminate();
  }
}

void BlockingPool::work() noexcept {
  std::unique_lock lock(mutex_);
  for (;;) {
    changed_.wait(lock, [this] { return closed_ || !queue_.empty(); });
    if (closed_)
      return;
    TaskCore& task = *queue_.front();
    queue_.pop_front();
    ++busy_;
    lock.unlock();
    task.run();
    lock.lock();
    --busy_;
  }
}

void BlockingPool::close() noexcept {
  const std::lock_guard lock(mutex_);
  closed_ = true;
  queue_.clear();
  changed_.notify_all();
}

void BlockingPool::stop() {
  close();
  for (std::thread& thread : threads_)
    thread.join();
  threads_.clear();
  tasks().cancel_all();
}

void BlockingPool::add_queue_depths(Metrics& metrics) const {
  const std::lock_guard lock(mutex_);
  metrics.blocking_queue_depth = queue_.size();
}

} // namespace awaitlint::rt::detail
