// One entry in a runtime's queue of timers.

#ifndef AWAITLINT_RT_DETAIL_TIMER_H
#define AWAITLINT_RT_DETAIL_TIMER_H

#include <awaitlint/rt/clock.h>
#include <awaitlint/rt/detail/operation.h>

#include <atomic>
#include <cstddef>
#include <memory>

namespace awaitlint::rt::detail {

class TimerQueue;

/// Moving or destroying it withdraws it; the next poll sets it again.
class Timer {
public:
  Timer() = default;
  Timer(Timer&& other) noexcept { other.withdraw(); }
  Timer& operator=(Timer&& other) noexcept {
    withdraw();
    other.withdraw();
    return *this;
  }
  ~Timer() { withdraw(); }

  /// Returns whether `deadline` has passed. Every call must give the same one.
  bool poll(Instant deadline, Context& context);

  void withdraw() noexcept {
    if (queue_)
      leave_queue();
  }

private:
  friend TimerQueue;

  void leave_queue() noexcept;

  std::shared_ptr<TimerQueue> queue_;
  // The queue's lock guards the rest.
  Waker waker_;
  std::size_t position_ = 0;
  /// Can also be read without it: setting this is the queue's last access.
  std::atomic<bool> fired_{false};
};

} // namespace awaitlint::rt::detail

#endif // AWAITLINT_RT_DETAIL_TIMER_H
