// A root task: the unit that schedulers queue and run.
//
// States, as bits of `state_`:
//
//   idle       no bit     waits for a wake-up
//   scheduled             is in exactly one run queue, or about to be
//   running               one thread polls it; a wake-up now only sets
//                         `scheduled`, and that thread queues the task again
//   finished              the body is destroyed and the outcome is stored
//   aborting              with any of those: the next run destroys the body
//
// Ownership:
// - Whoever sets `scheduled` on an idle task must queue it. That is why a task
//   is never run twice at once and no wake-up is lost.
// - The body and `scheduler_` belong to the thread that set `running`.
// - The outcome belongs to the task until `finished`, then to the JoinHandle.
//   Whichever of the two comes last disposes of an outcome that nobody took.
// - The memory is counted. The scheduler's registry holds a reference until the
//   task finishes, which covers the run queues; handles and wakers hold others.

#ifndef AWAITLINT_RT_DETAIL_TASK_CORE_H
#define AWAITLINT_RT_DETAIL_TASK_CORE_H

#include <awaitlint/rt/awaitable.h>
#include <awaitlint/rt/clock.h>

#include <atomic>
#include <cstdint>
#include <exception>
#include <memory>
#include <mutex>
#include <optional>
#include <source_location>
#include <utility>

namespace awaitlint::rt::detail {

class Scheduler;

/// The block_on task is left out of metrics and of the monitor's peaks.
enum class TaskOrigin : std::uint8_t { spawn, block_on };

class TaskCore : public WakeTarget {
public:
  /// Hands a new task to `scheduler`, which cancels it if it has stopped.
  /// Returns the token that keeps it in the monitor's count of live tasks.
  std::shared_ptr<void> launch(Scheduler& scheduler, TaskOrigin origin,
                               std::source_location where);

  // From any thread.
  void wake() noexcept final;
  void abort() noexcept;
  bool is_finished() const noexcept;
  bool is_aborting() const noexcept;

  // For the JoinHandle.
  /// Returns true if the task has finished, or else wakes `joiner` when it has.
  bool poll_finished(WakeTarget& joiner) noexcept;
  void drop_join_handle() noexcept;
  std::exception_ptr take_failure() noexcept {
    return std::exchange(failure_, nullptr);
  }

  // For the scheduler.
  void run() noexcept;
  /// Cancels a task that no queue holds and no thread runs.
  void cancel_now() noexcept;
  Scheduler& scheduler() const noexcept { return *scheduler_; }
  std::source_location spawned_at() const noexcept { return spawned_at_; }
  /// Takes effect when the poll that is under way returns.
  void move_to(std::shared_ptr<Scheduler> destination) noexcept {
    destination_ = std::move(destination);
  }

private:
  friend class TaskRegistry;

  /// Returns true once the value is stored.
  virtual bool poll_body(Context& context) = 0;
  virtual void destroy_body() noexcept = 0;
  virtual void destroy_value() noexcept = 0;

  void signal(std::uint8_t bits) noexcept;
  bool poll_once() noexcept;
  void enter(std::shared_ptr<Scheduler> scheduler) noexcept;
  void migrate() noexcept;
  void finish() noexcept;
  void dispose_outcome() noexcept;

  std::atomic<std::uint8_t> state_{0};
  TaskOrigin origin_ = TaskOrigin::spawn;
  bool join_handle_dropped_ = false;
  /// Guards `joiner_` and `join_handle_dropped_`.
  std::mutex join_mutex_;
  Waker joiner_;
  std::exception_ptr failure_;

  std::shared_ptr<Scheduler> scheduler_;
  std::shared_ptr<Scheduler> destination_;
  TaskCore* older_ = nullptr;
  TaskCore* newer_ = nullptr;

  Instant registered_at_;
  std::source_location spawned_at_;
  std::shared_ptr<void> live_token_;
};

/// A root task as its JoinHandle sees it.
template <class T>
class TaskWithValue : public TaskCore {
public:
  /// Empty if the task threw or was cancelled.
  std::optional<Storable<T>>& value() noexcept { return value_; }

private:
  void destroy_value() noexcept final { value_.reset(); }

  std::optional<Storable<T>> value_;
};

template <Awaitable Body>
class TaskWithBody final : public TaskWithValue<OutputOf<Body>> {
public:
  explicit TaskWithBody(Body&& body) : body_(std::move(body)) {}

private:
  bool poll_body(Context& context) override {
    if (!Protocol::advance(*body_, context))
      return false;
    this->value().emplace(Protocol::take_storable(*body_));
    return true;
  }
  void destroy_body() noexcept override { body_.reset(); }

  std::optional<Body> body_;
};

} // namespace awaitlint::rt::detail

#endif // AWAITLINT_RT_DETAIL_TASK_CORE_H
