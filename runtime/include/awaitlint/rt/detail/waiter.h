// A place in the queue of a channel, lock or descriptor.
//
// A Waiter is a member of the operation that waits, and is in one of three
// states:
//
//   idle --enqueue--> queued --wake--> woken --leave--> idle
//
// A woken waiter has been promised something (a permit, a notification) but has
// not taken it. If it is destroyed while queued or woken, its source is told,
// and can pass the promise on.
//
// The source's mutex guards the queues and the state of every waiter in them.
// A waiter shares ownership of its source, so the two can die in either order.

#ifndef AWAITLINT_RT_DETAIL_WAITER_H
#define AWAITLINT_RT_DETAIL_WAITER_H

#include <awaitlint/rt/detail/operation.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <utility>

namespace awaitlint::rt::detail {

class Waiter;

/// The shared state of something that can be waited for.
class WaitSource {
public:
  WaitSource() = default;
  WaitSource(const WaitSource&) = delete;
  WaitSource& operator=(const WaitSource&) = delete;
  virtual ~WaitSource() = default;

  [[nodiscard]] std::unique_lock<std::mutex> lock() const {
    return std::unique_lock(mutex_);
  }

private:
  friend Waiter;

  /// Called under the lock, after a cancelled waiter has left its queue.
  virtual void on_cancelled(const Waiter& /*waiter*/) noexcept {}

  mutable std::mutex mutex_;
};

/// A node of a circular list.
struct WaitLink {
  WaitLink* previous = nullptr;
  WaitLink* next = nullptr;
};

class Waiter : private WaitLink {
public:
  explicit Waiter(std::shared_ptr<WaitSource> source,
                  std::size_t amount = 1) noexcept
      : source_(std::move(source)), amount_(amount) {}
  Waiter(Waiter&& other) noexcept { take_place_of(other); }
  Waiter& operator=(Waiter&& other) noexcept;
  ~Waiter() {
    if (enlisted_)
      cancel();
  }

  /// How many permits it waits for.
  std::size_t amount() const noexcept { return amount_; }
  bool has_source() const noexcept { return source_ != nullptr; }

  // These need the source's lock.
  bool is_queued() const noexcept { return state_ == State::queued; }
  bool is_woken() const noexcept { return state_ == State::woken; }
  /// Ends the wait, keeping whatever was promised.
  void leave() noexcept {
    if (is_queued())
      unlink();
    state_ = State::idle;
    enlisted_ = false;
  }

protected:
  const std::shared_ptr<WaitSource>& source() const noexcept { return source_; }

private:
  friend class WaitQueue;
  enum class State : std::uint8_t { idle, queued, woken };

  void unlink() noexcept;
  void cancel() noexcept;
  void take_place_of(Waiter& other) noexcept;

  std::shared_ptr<WaitSource> source_;
  Waker waker_;
  std::size_t amount_ = 0;
  State state_ = State::idle;
  /// Whether it is not idle. Only the owner writes this, so it needs no lock.
  bool enlisted_ = false;
};

/// A Waiter that knows the type of its source.
template <class Source>
class WaiterOn : public Waiter {
public:
  using Waiter::Waiter;

  Source& operator*() const noexcept { return static_cast<Source&>(*source()); }
  Source* operator->() const noexcept { return &**this; }
  std::shared_ptr<Source> share() const noexcept {
    return std::static_pointer_cast<Source>(source());
  }
};

/// First in, first out. Every call needs the source's lock.
class WaitQueue {
public:
  WaitQueue() = default;
  WaitQueue(const WaitQueue&) = delete;
  WaitQueue& operator=(const WaitQueue&) = delete;
  ~WaitQueue() = default;

  bool empty() const noexcept { return ends_.next == &ends_; }
  const Waiter& front() const noexcept {
    return static_cast<const Waiter&>(*ends_.next);
  }

  /// Adds the waiter unless it is queued already, and updates whom it wakes.
  void enqueue(Waiter& waiter, const Context& context) noexcept;
  void wake_front() noexcept;
  void wake_all() noexcept {
    while (!empty())
      wake_front();
  }
  /// Wakes every waiter without promising it anything.
  void dismiss_all() noexcept;

private:
  WaitLink ends_{&ends_, &ends_};
};

} // namespace awaitlint::rt::detail

#endif // AWAITLINT_RT_DETAIL_WAITER_H
