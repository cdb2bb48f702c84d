// The pending timers of a runtime, as a binary heap.
//
// A Timer is unset (no queue), pending (in the heap at `position_`) or fired.
// It withdraws itself before it dies or moves, so the heap's pointers are good.
//
// Setting the alarm is a slow system call, so a busy driver reads the clock
// instead. Only from `begin_wait` to the next `fire` is the alarm kept no later
// than the first deadline. Withdrawing a timer leaves it alone: most timeouts
// never expire, and an early alarm costs less than a call for each.

#ifndef AWAITLINT_RT_SRC_TIME_TIMER_QUEUE_H
#define AWAITLINT_RT_SRC_TIME_TIMER_QUEUE_H

#include <awaitlint/rt/detail/timer.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <mutex>
#include <vector>

namespace awaitlint::rt::detail {

class TimerQueue {
public:
  /// Ends the driver's wait at the given time. A driver that never calls
  /// `begin_wait` needs none.
  using SetAlarm = std::function<void(Instant)>;

  explicit TimerQueue(SetAlarm set_alarm) noexcept
      : set_alarm_(std::move(set_alarm)) {}

  void insert(Timer& timer, Instant deadline, WakeTarget& waker);
  /// Returns whether the timer has fired, or else updates whom it wakes.
  bool poll(Timer& timer, WakeTarget& waker) noexcept;
  void withdraw(Timer& timer) noexcept;

  /// Returns false if a timer is due, and the driver must not block.
  bool begin_wait(Instant now) noexcept;
  /// Wakes the timers that are due, in the order of their deadlines.
  void fire(Instant now) noexcept;
  /// Instant::max() if there is none.
  Instant next_deadline() const noexcept;

private:
  struct Entry {
    Instant deadline;
    /// Breaks ties in the order of insertion.
    std::uint64_t sequence;
    Timer* timer;

    bool precedes(const Entry& other) const noexcept {
      return deadline != other.deadline ? deadline < other.deadline
                                        : sequence < other.sequence;
    }
  };

  void erase(std::size_t position) noexcept;
  void sift(std::size_t position, Entry entry) noexcept;
  void place(std::size_t position, const Entry& entry) noexcept;
  void update_alarm() noexcept;

  SetAlarm set_alarm_;
  mutable std::mutex mutex_;
  std::vector<Entry> heap_;
  std::uint64_t inserted_ = 0;
  Instant alarm_ = Instant::max();
  bool driver_waits_ = false;
};

} // namespace awaitlint::rt::detail

#endif // AWAITLINT_RT_SRC_TIME_TIMER_QUEUE_H
