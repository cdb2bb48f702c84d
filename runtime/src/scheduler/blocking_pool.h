// The threads that may block. They start on demand, and stay until `stop`.

#ifndef AWAITLINT_RT_SRC_SCHEDULER_BLOCKING_POOL_H
#define AWAITLINT_RT_SRC_SCHEDULER_BLOCKING_POOL_H

#include "scheduler/scheduler.h"

#include <condition_variable>
#include <cstddef>
#include <deque>
#include <mutex>
#include <thread>
#include <vector>

namespace awaitlint::rt::detail {

class BlockingPool final : public Scheduler {
public:
  BlockingPool(Environment& environment, std::size_t max_threads) noexcept
      : Scheduler(environment), max_threads_(max_threads) {}

  void schedule(TaskCore& task) noexcept override;
  void stop() override;
  void add_queue_depths(Metrics& metrics) const override;

private:
  void close() noexcept;
  void work() noexcept;
  void add_thread() noexcept;

  std::size_t max_threads_;
  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<TaskCore*> queue_;
  std::vector<std::thread> threads_;
  std::size_t busy_ = 0;
  bool closed_ = false;
};

} // namespace awaitlint::rt::detail

#endif // AWAITLINT_RT_SRC_SCHEDULER_BLOCKING_POOL_H
