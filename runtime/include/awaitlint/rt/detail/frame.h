// Coroutine frames, and the trampoline that resumes and destroys them.
//
// A FrameChain owns one frame. When that frame awaits a Task, the task's chain
// is linked below it, so a whole stack of calls is run by one loop and no frame
// ever resumes another. A suspended frame is in one of these states:
//
//   not started, yielded or done   `awaited_` and `callee_` are null
//   calling                        `callee_` is the chain of the awaited Task
//   waiting                        `awaited_` is an operation to poll
//
// Only a Task that lives in the caller's frame is linked. Any other is lent: it
// is polled like an operation, and cancelling the caller leaves it intact.
//
// An operand of a combinator is the root of a chain of its own, run by a nested
// loop. Only the thread that is running the root task touches any of this.

#ifndef AWAITLINT_RT_DETAIL_FRAME_H
#define AWAITLINT_RT_DETAIL_FRAME_H

#include <awaitlint/rt/awaitable.h>

#include <coroutine>
#include <cstddef>
#include <exception>
#include <source_location>
#include <type_traits>
#include <utility>

namespace awaitlint::rt {
template <class T>
class Task;
} // namespace awaitlint::rt

namespace awaitlint::rt::detail {

class FrameChain;

/// The base of every promise type.
class Frame {
public:
  static void* operator new(std::size_t size);
  static void operator delete(void* frame) noexcept;

  std::suspend_always initial_suspend() const noexcept { return {}; }
  std::suspend_always final_suspend() const noexcept { return {}; }
  void unhandled_exception() noexcept { failure_ = std::current_exception(); }

  template <class T>
  class PollAwaiter;
  template <class Held>
  class CallAwaiter;

  template <class T>
  PollAwaiter<T> await_transform(Future<T>& future) noexcept {
    return {*this, future};
  }
  template <class T>
  PollAwaiter<T> await_transform(Future<T>&& future) noexcept {
    return {*this, future};
  }
  template <class T>
  CallAwaiter<Task<T>&> await_transform(Task<T>& task) noexcept {
    return {*this, task};
  }
  template <class T>
  CallAwaiter<Task<T>> await_transform(Task<T>&& task) noexcept {
    return {*this, std::move(task)};
  }

  void rethrow_failure() {
    if (failure_) [[unlikely]]
      std::rethrow_exception(std::exchange(failure_, nullptr));
  }

  bool is_done() const noexcept { return handle_.done(); }
  const Frame* caller() const noexcept { return caller_; }
  std::source_location awaiting_at() const noexcept { return awaiting_at_; }

protected:
  void set_handle(std::coroutine_handle<> handle) noexcept { handle_ = handle; }
  void set_awaiting_at(std::source_location where) noexcept {
    awaiting_at_ = where;
  }

private:
  friend FrameChain;

  // These return whether the await finished without a suspension.
  bool begin_poll(Operation& operation, std::source_location where);
  bool begin_call(Operation& task, FrameChain& callee,
                  std::source_location where);

  bool poll_awaited(Context& context) noexcept;
  bool contains(const void* object) const noexcept;

  std::coroutine_handle<> handle_;
  /// Valid while the frame runs.
  Context* context_ = nullptr;
  /// For the root of a chain, the frame that last polled it.
  Frame* caller_ = nullptr;
  /// Valid in the root of a chain.
  Frame* innermost_ = this;
  Operation* awaited_ = nullptr;
  FrameChain* callee_ = nullptr;
  /// Thrown by the body, or by the awaited operation and due to be rethrown.
  std::exception_ptr failure_;
  std::source_location awaiting_at_;
  Witness witness_;
};

class FrameChain {
public:
  explicit FrameChain(Frame& root) noexcept : root_(&root) {}
  FrameChain(FrameChain&& other) noexcept
      : root_(std::exchange(other.root_, nullptr)) {}
  FrameChain& operator=(FrameChain&& other) noexcept {
    const FrameChain previous(std::move(*this));
    root_ = std::exchange(other.root_, nullptr);
    return *this;
  }
  ~FrameChain() {
    if (root_)
      destroy(nullptr);
  }

  /// Runs until the root yields or ends (true), or a frame has to wait (false).
  bool run(Context& context) noexcept;

  /// Destroys the frames, innermost first. `loss` is where they lost, if so.
  void destroy(const AwaitChain* loss) noexcept;

  /// Appends where each frame is suspended.
  void append_awaits(AwaitChain& chain) const;

  Frame* root() const noexcept { return root_; }

private:
  Frame* root_;
};

template <class T>
class Frame::PollAwaiter {
public:
  PollAwaiter(Frame& frame, Future<T>& future) noexcept
      : frame_(frame), future_(future) {}

  bool
  await_ready(std::source_location where = std::source_location::current()) {
    return frame_.begin_poll(future_, where);
  }
  void await_suspend(std::coroutine_handle<> /*self*/) const noexcept {}
  T await_resume() {
    frame_.rethrow_failure();
    return Protocol::take(future_);
  }

private:
  Frame& frame_;
  Future<T>& future_;
};

/// `Held` is a Task, or a reference to one.
template <class Held>
class Frame::CallAwaiter {
public:
  CallAwaiter(Frame& frame, Held&& task) noexcept
      : frame_(frame), task_(std::forward<Held>(task)) {}

  bool
  await_ready(std::source_location where = std::source_location::current()) {
    if (std::is_reference_v<Held> && !frame_.contains(&task_))
      return frame_.begin_poll(task_, where);
    return frame_.begin_call(task_, task_.frames_, where);
  }
  void await_suspend(std::coroutine_handle<> /*self*/) const noexcept {}
  OutputOf<Held> await_resume() {
    frame_.rethrow_failure();
    return task_.take();
  }

private:
  Frame& frame_;
  Held task_;
};

} // namespace awaitlint::rt::detail

#endif // AWAITLINT_RT_DETAIL_FRAME_H
