// The protocol that everything awaitable follows.
//
// An operation is a state machine that the task which awaits it polls:
//
//   fresh --advance--> waiting --advance--> spent --take--> (its output)
//
// - `poll` either finishes, or arranges for `Context::waker` to be woken when
//   it is worth polling again. It may be polled at any time, and by another
//   task than last time.
// - An operation takes data only inside `poll`. A wake-up carries none.
// - Destroying an operation cancels it. It withdraws from whatever it waits in,
//   and passes on a wake-up that it has not used.
// - An operation has one owner, and only the thread running that owner touches
//   it. It can be moved in any state; the source is then spent.

#ifndef AWAITLINT_RT_DETAIL_OPERATION_H
#define AWAITLINT_RT_DETAIL_OPERATION_H

#include <awaitlint/annotations.h>
#include <awaitlint/rt/detail/waker.h>
#include <awaitlint/rt/detail/witness.h>

#include <concepts>
#include <optional>
#include <type_traits>
#include <utility>
#include <variant>

namespace awaitlint::rt::detail {

class Frame;
class TaskCore;

/// What an operation may know about the poll that is under way.
struct Context {
  TaskCore& task;
  WakeTarget* waker;
  /// Belongs to the innermost operation or frame being polled.
  Witness* witness;
  /// The innermost frame that is running or awaiting, if any.
  Frame* frame;
  /// Awaits left before the task must let others run.
  int budget;
};

class Operation {
public:
  Operation(const Operation&) = delete;
  Operation& operator=(const Operation&) = delete;
  virtual ~Operation() = default;

protected:
  Operation() = default;
  Operation(Operation&& other) noexcept
      : witness_(std::move(other.witness_)),
        spent_(std::exchange(other.spent_, true)) {}
  Operation& operator=(Operation&& other) noexcept {
    witness_ = std::move(other.witness_);
    spent_ = std::exchange(other.spent_, true);
    return *this;
  }

  Witness& witness() noexcept { return witness_; }

private:
  friend struct Protocol;

  virtual bool poll(Context& context) = 0;
  /// Lets an operation that contains others tell the monitor about them.
  virtual void on_lost(AwaitChain& /*chain*/) {}
  /// Whether polling it after it has finished is allowed.
  virtual bool is_fused() const noexcept { return false; }

  Witness witness_;
  bool spent_ = false;
};

/// An operation whose await gives a T.
template <class T>
class Future : public Operation {
public:
  using Output = T;

private:
  friend struct Protocol;

  /// Called at most once, straight after `poll` returned true.
  virtual T take() = 0;
};

/// A type that can be stored in place of T, which may be void.
template <class T>
using Storable = std::conditional_t<std::is_void_v<T>, std::monostate, T>;

/// A future that makes its output inside `poll`.
template <class T>
class Producer : public Future<T> {
protected:
  template <class... Args>
  bool finish(Args&&... args) {
    output_.emplace(std::forward<Args>(args)...);
    return true;
  }

private:
  T take() final { return std::move(*output_); }

  std::optional<T> output_;
};

/// A future with no output.
class Event : public Future<void> {
  void take() final {}
};

/// The awaiting side of the protocol, kept off the futures' public interface.
struct Protocol {
  /// Polls once. An operation that throws has finished too.
  static bool advance(Operation& operation, Context& context) {
    if (operation.spent_ || monitoring()) [[unlikely]]
      return advance_with_checks(operation, context);
    operation.spent_ = true;
    operation.spent_ = operation.poll(context);
    return operation.spent_;
  }

  template <class T>
  static T take(Future<T>& future) {
    return future.take();
  }

  template <class T>
  static Storable<T> take_storable(Future<T>& future) {
    if constexpr (std::is_void_v<T>) {
      future.take();
      return {};
    } else {
      return future.take();
    }
  }

  static bool is_spent(const Operation& operation) noexcept {
    return operation.spent_;
  }
  static bool is_fused(const Operation& operation) noexcept {
    return operation.is_fused();
  }
  /// Throws AwaitAfterCompletion if the operation may not be polled again.
  static void require_pollable(const Operation& operation, Context& context);

  /// Spends a task that a frame is about to run without polling it.
  static void begin_direct_run(Operation& task, Context& context) {
    if (task.spent_) [[unlikely]]
      require_pollable(task, context);
    task.witness_.unmark_lost();
    task.spent_ = true;
  }

  /// Tells the monitor that the operation has lost the race being polled.
  static void mark_lost(Operation& operation, const Context& context);
  static void mark_lost(Operation& operation, AwaitChain chain);

private:
  static bool advance_with_checks(Operation& operation, Context& context);
};

} // namespace awaitlint::rt::detail

#endif // AWAITLINT_RT_DETAIL_OPERATION_H
