// What a thread with no task to run waits in.

#ifndef AWAITLINT_RT_SRC_SCHEDULER_DRIVER_H
#define AWAITLINT_RT_SRC_SCHEDULER_DRIVER_H

#include <condition_variable>
#include <mutex>

namespace awaitlint::rt::detail {

/// A busy thread calls `poll` after this many tasks. A prime keeps it from
/// falling into step with the program.
inline constexpr unsigned tasks_per_driver_poll = 61;

/// One thread at a time may call `wait` and `poll`.
class Driver {
public:
  Driver() = default;
  Driver(const Driver&) = delete;
  Driver& operator=(const Driver&) = delete;
  virtual ~Driver() = default;

  /// Waits for events or an interruption, and delivers the wake-ups. Returns
  /// false if nothing can ever happen.
  virtual bool wait() noexcept = 0;
  /// Delivers the wake-ups that are due, without waiting.
  virtual void poll() noexcept = 0;
  /// Ends the current `wait`, or else the next. Can be called from any thread.
  virtual void interrupt() noexcept = 0;
};

/// For a thread that leaves timers and I/O to a runtime's workers.
class Parker final : public Driver {
public:
  bool wait() noexcept override {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return interrupted_; });
    interrupted_ = false;
    return true;
  }
  void poll() noexcept override {}
  void interrupt() noexcept override {
    const std::lock_guard lock(mutex_);
    interrupted_ = true;
    changed_.notify_one();
  }

private:
  std::mutex mutex_;
  std::condition_variable changed_;
  bool interrupted_ = false;
};

} // namespace awaitlint::rt::detail

#endif // AWAITLINT_RT_SRC_SCHEDULER_DRIVER_H
