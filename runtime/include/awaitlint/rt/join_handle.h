// Handles that wait for a spawned task, or stop it.

#ifndef AWAITLINT_RT_JOIN_HANDLE_H
#define AWAITLINT_RT_JOIN_HANDLE_H

#include <awaitlint/rt/detail/task_core.h>
#include <awaitlint/rt/result.h>

#include <exception>
#include <memory>
#include <utility>

namespace awaitlint::rt {

/// Why a task has no result of its own: it was cancelled, or it threw.
class JoinError {
public:
  explicit JoinError(std::exception_ptr thrown) noexcept
      : thrown_(std::move(thrown)) {}

  bool is_cancelled() const noexcept { return !thrown_; }
  /// Null if the task was cancelled.
  std::exception_ptr exception() const noexcept { return thrown_; }
  /// Throws the task's exception, or TaskCancelled.
  [[noreturn]] void raise() const;

private:
  std::exception_ptr thrown_;
};

template <class T>
using JoinResult = Result<T, JoinError>;

template <class T>
class JoinHandle;

/// Can abort a task, but not join it. Copies can be used from any thread.
class AbortHandle {
public:
  /// Asks the task to stop at its next suspension.
  AWAITLINT_ABORT()
  void abort() const noexcept;
  bool is_finished() const noexcept;

private:
  template <class T>
  friend class JoinHandle;
  class Shared;

  explicit AbortHandle(detail::TaskCore& task);

  std::shared_ptr<Shared> shared_;
};

namespace detail {
/// Tells the monitor that a handle which lost at `chain` is being dropped.
void note_handle_lost(TaskCore& task, const AwaitChain& chain) noexcept;
} // namespace detail

/// Awaiting it gives the task's JoinResult, after its destructors have run.
/// Dropping it detaches the task, which runs on.
///
/// Cancel safety: safe when lent. Given by value to a select or timeout that it
/// loses, it leaves the task running with nobody to join it.
template <class T = void>
class AWAITLINT_TASK(start: eager, await: once, drop: detaches) JoinHandle final
    : public detail::Future<JoinResult<T>> {
public:
  explicit JoinHandle(detail::Ref<detail::TaskWithValue<T>> task) noexcept
      : task_(std::move(task)) {}
  JoinHandle(JoinHandle&&) noexcept = default;
  JoinHandle& operator=(JoinHandle&& other) noexcept {
    if (this != &other) {
      drop();
      task_ = std::move(other.task_);
      detail::Future<JoinResult<T>>::operator=(std::move(other));
    }
    return *this;
  }
  ~JoinHandle() override { drop(); }

  /// Asks the task to stop at its next suspension. It may finish first.
  AWAITLINT_ABORT()
  void abort() const noexcept {
    if (task_)
      task_->abort();
  }

  AWAITLINT_ABORT_HANDLE()
  [[nodiscard]] AbortHandle abort_handle() const {
    if (!task_)
      throw UsageError("abort_handle() of a JoinHandle that has no task");
    return AbortHandle(*task_);
  }

  /// Lets the task run on, and says that this is meant.
  AWAITLINT_DETACH()
  void detach() noexcept {
    JoinHandle detached = std::move(*this);
    detached.release();
  }

  bool is_finished() const noexcept { return !task_ || task_->is_finished(); }

private:
  bool poll(detail::Context& context) override {
    return task_->poll_finished(*context.waker);
  }

  JoinResult<T> take() override {
    if (auto& value = task_->value())
      return std::move(*value);
    return JoinError(task_->take_failure());
  }

  void drop() noexcept {
    if (task_ && detail::monitoring())
      if (const AwaitChain* loss = this->witness().loss())
        detail::note_handle_lost(*task_, *loss);
    release();
  }

  void release() noexcept {
    if (const auto task = std::move(task_))
      task->drop_join_handle();
  }

  detail::Ref<detail::TaskWithValue<T>> task_;
};

/// A JoinHandle that aborts its task when it is dropped.
///
/// Cancel safety: safe when lent; given by value, losing aborts the task.
template <class T = void>
class [[nodiscard]] AWAITLINT_TASK(start: eager, await: once, drop: cancels) AbortOnDrop final : public detail::Future<JoinResult<T>> {
public:
  AWAITLINT_ADAPTER(work: 0)
  explicit AbortOnDrop(JoinHandle<T> handle) noexcept
      : handle_(std::move(handle)) {}
  AbortOnDrop(AbortOnDrop&&) noexcept = default;
  AbortOnDrop& operator=(AbortOnDrop&& other) noexcept {
    if (this != &other) {
      abort();
      handle_ = std::move(other.handle_);
      detail::Future<JoinResult<T>>::operator=(std::move(other));
    }
    return *this;
  }
  ~AbortOnDrop() override { abort(); }

  AWAITLINT_ABORT()
  void abort() const noexcept { handle_.abort(); }
  bool is_finished() const noexcept { return handle_.is_finished(); }

private:
  bool poll(detail::Context& context) override {
    return detail::Protocol::advance(handle_, context);
  }
  JoinResult<T> take() override { return detail::Protocol::take(handle_); }

  JoinHandle<T> handle_;
};

} // namespace awaitlint::rt

#endif // AWAITLINT_RT_JOIN_HANDLE_H
