#include "scheduler/worker_pool.h"

#include "scheduler/environment.h"

#include <algorithm>
#include <thread>

#include <sched.h>

namespace awaitlint::rt::detail {
namespace {

std::size_t available_cpus() noexcept {
  cpu_set_t cpus;
  if (sched_getaffinity(0, sizeof cpus, &cpus) == 0)
    return CPU_COUNT(&cpus);
  return std::max(1U, std::thread::hardware_concurrency());
}

TaskCore* pop_front(std::deque<TaskCore*>& queue) noexcept {
  if (queue.empty())
    return nullptr;
  TaskCore* const task = queue.front();
  queue.pop_front();
  return task;
}

} // namespace

class WorkerPool::Worker {
public:
  explicit Worker(const WorkerPool& owner) noexcept : pool(&owner) {}

  /// Returns the new depth.
  std::size_t push(TaskCore& task) noexcept {
    const std::lock_guard lock(mutex_);
    queue_.push_back(&task);
    return queue_.size();
  }

  TaskCore* pop() noexcept {
    const std::lock_guard lock(mutex_);
    return pop_front(queue_);
  }

  /// Gives up the older half of the queue.
  std::vector<TaskCore*> surrender() noexcept {
    const std::lock_guard lock(mutex_);
    const auto middle = queue_.begin() + (std::ssize(queue_) + 1) / 2;
    std::vector<TaskCore*> half(queue_.begin(), middle);
    queue_.erase(queue_.begin(), middle);
    return half;
  }

  std::size_t depth() const noexcept {
    const std::lock_guard lock(mutex_);
    return queue_.size();
  }

  void clear() noexcept {
    const std::lock_guard lock(mutex_);
    queue_.clear();
  }

  const WorkerPool* pool;
  std::thread thread;
  // The pool's mutex guards these two.
  std::condition_variable wake_up;
  bool sleeping = false;

private:
  mutable std::mutex mutex_;
  std::deque<TaskCore*> queue_;
};

thread_local WorkerPool::Worker* WorkerPool::this_worker_ = nullptr;

WorkerPool::WorkerPool(Environment& environment, std::shared_ptr<Driver> driver,
                       std::size_t workers)
    : Scheduler(environment), driver_(std::move(driver)),
      workers_(workers != 0 ? workers : available_cpus()) {
  for (auto& worker : workers_)
    worker = std::make_unique<Worker>(*this);
  try {
    for (auto& worker : workers_)
      worker->thread = std::thread(&WorkerPool::work, this, std::ref(*worker));
  } catch (...) {
    join_workers();
    throw;
  }
}

WorkerPool::~WorkerPool() = default;

void WorkerPool::schedule(TaskCore& task) noexcept {
  if (this_worker_ && this_worker_->pool == this) {
    this_worker_->push(task);
    wake_one();
    return;
  }
  const std::lock_guard lock(mutex_);
  if (stopping_)
    return;
  shared_.push_back(&task);
  wake_idle_worker();
}

void WorkerPool::reschedule(TaskCore& task) noexcept {
  // This worker is free again, so a single task needs no other.
  if (this_worker_->push(task) > 1)
    wake_one();
}

void WorkerPool::work(Worker& worker) noexcept {
  this_worker_ = &worker;
  for (unsigned round = 1; !stopping_.load(std::memory_order_relaxed);
       ++round) {
    TaskCore* task = nullptr;
    if (round % tasks_per_driver_poll == 0) {
      poll_driver();
      task = take_shared();
      // What is in its own queue may have counted on this worker being free.
      if (task && worker.depth() != 0)
        wake_one();
    }
    if (!task)
      task = worker.pop();
    if (!task)
      task = take_shared();
    if (!task)
      task = steal(worker);

    if (task)
      task->run();
    else
      idle(worker);
  }
  this_worker_ = nullptr;
}

TaskCore* WorkerPool::take_shared() noexcept {
  const std::lock_guard lock(mutex_);
  return pop_front(shared_);
}

TaskCore* WorkerPool::steal(Worker& thief) noexcept {
  const std::size_t start = environment().pick(workers_.size());
  for (std::size_t step = 0; step < workers_.size(); ++step) {
    const std::vector<TaskCore*> loot =
        workers_[(start + step) % workers_.size()]->surrender();
    if (loot.empty())
      continue;
    for (std::size_t index = 1; index < loot.size(); ++index)
      thief.push(*loot[index]);
    // A worker that looked while these were in no queue has gone to sleep.
    if (loot.size() > 1)
      wake_one();
    return loot.front();
  }
  return nullptr;
}

void WorkerPool::poll_driver() noexcept {
  std::unique_lock lock(mutex_);
  if (std::exchange(driver_taken_, true))
    return;
  lock.unlock();
  driver_->poll();
  lock.lock();
  release_driver();
}

void WorkerPool::idle(Worker& worker) noexcept {
  std::unique_lock lock(mutex_);
  ++idle_;
  if (stopping_ || has_work()) {
    --idle_;
    return;
  }

  if (std::exchange(driver_taken_, true)) {
    worker.sleeping = true;
    sleepers_.push_back(&worker);
    worker.wake_up.wait(lock, [&] { return !worker.sleeping; });
    return;
  }

  driving_ = &worker;
  lock.unlock();
  driver_->wait();
  lock.lock();
  if (std::exchange(driving_, nullptr))
    --idle_;
  release_driver();
}

bool WorkerPool::has_work() const noexcept {
  return !shared_.empty() ||
         std::ranges::any_of(
             workers_, [](const auto& each) { return each->depth() != 0; });
}

void WorkerPool::release_driver() noexcept {
  driver_taken_ = false;
  wake_sleeper();
}

bool WorkerPool::wake_sleeper() noexcept {
  if (sleepers_.empty())
    return false;
  Worker& sleeper = *sleepers_.back();
  sleepers_.pop_back();
  --idle_;
  sleeper.sleeping = false;
  sleeper.wake_up.notify_one();
  return true;
}

void WorkerPool::wake_idle_worker() noexcept {
  if (wake_sleeper() || !driving_)
    return;
  --idle_;
  // The driving worker gets here itself when it delivers a wake-up.
  if (std::exchange(driving_, nullptr) != this_worker_)
    driver_->interrupt();
}

void WorkerPool::wake_one() noexcept {
  if (idle_ == 0)
    return;
  const std::lock_guard lock(mutex_);
  wake_idle_worker();
}

void WorkerPool::join_workers() noexcept {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
    shared_.clear();
    while (idle_ != 0)
      wake_idle_worker();
  }
  for (const auto& worker : workers_)
    if (worker->thread.joinable())
      worker->thread.join();
}

void WorkerPool::stop() {
  join_workers();
  for (const auto& worker : workers_)
    worker->clear();
  tasks().cancel_all();
}

void WorkerPool::add_queue_depths(Metrics& metrics) const {
  const std::lock_guard lock(mutex_);
  metrics.shared_queue_depth = shared_.size();
  for (const auto& worker : workers_)
    metrics.worker_queue_depths.push_back(worker->depth());
}

} // namespace awaitlint::rt::detail
