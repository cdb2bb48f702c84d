// The return type of a coroutine.

#ifndef AWAITLINT_RT_TASK_H
#define AWAITLINT_RT_TASK_H

#include <awaitlint/rt/awaitable.h>
#include <awaitlint/rt/detail/frame.h>
#include <awaitlint/rt/errors.h>

#include <coroutine>
#include <optional>
#include <type_traits>
#include <utility>

namespace awaitlint::rt {
namespace detail {

template <class T>
class ReturningFrame : public Frame {
public:
  template <std::convertible_to<T> Value = T>
  void return_value(Value&& value) {
    value_.emplace(std::forward<Value>(value));
  }
  T take_value() { return std::move(*value_); }

private:
  std::optional<T> value_;
};

template <>
class ReturningFrame<void> : public Frame {
public:
  void return_void() const noexcept {}
  void take_value() const noexcept {}
};

} // namespace detail

/// A lazy, one-shot coroutine that owns its frame.
///
/// Destroying a suspended Task cancels it on the spot: its locals are destroyed
/// and whatever it waits for is withdrawn. Whether that is safe depends on what
/// the body holds at that moment.
template <class T = void>
class [[nodiscard]] AWAITLINT_TASK(start: lazy, await: once, drop: cancels) Task final
    : public detail::Future<T> {
  static_assert(!std::is_reference_v<T>, "return a pointer or a value");

public:
  class promise_type : public detail::ReturningFrame<T> {
  public:
    Task get_return_object() noexcept {
      this->set_handle(
          std::coroutine_handle<promise_type>::from_promise(*this));
      return Task(*this);
    }
  };

  Task(Task&&) noexcept = default;
  Task& operator=(Task&& other) noexcept {
    if (this != &other) {
      cancel();
      frames_ = std::move(other.frames_);
      detail::Future<T>::operator=(std::move(other));
    }
    return *this;
  }
  ~Task() override { cancel(); }

private:
  friend detail::Frame::CallAwaiter<Task>;
  friend detail::Frame::CallAwaiter<Task&>;

  explicit Task(promise_type& promise) noexcept : frames_(promise) {}

  bool poll(detail::Context& context) override { return frames_.run(context); }

  T take() override {
    // The parameters go with the frame, and should not wait for the Task to.
    const detail::FrameChain finished = std::move(frames_);
    auto& promise = static_cast<promise_type&>(*finished.root());
    promise.rethrow_failure();
    return promise.take_value();
  }

  void on_lost(AwaitChain& chain) override { frames_.append_awaits(chain); }

  void cancel() noexcept {
    if (frames_.root())
      frames_.destroy(this->witness().loss());
  }

  detail::FrameChain frames_;
};

} // namespace awaitlint::rt

#endif // AWAITLINT_RT_TASK_H
