// The epoll driver: descriptors, a timerfd for the timers, and an eventfd for
// interruptions.
//
// An event names its descriptor by number, and the table holds it weakly. So an
// event that is delivered after a close finds nothing, or a newer descriptor,
// to which it is a harmless false alarm.

#ifndef AWAITLINT_RT_SRC_IO_REACTOR_H
#define AWAITLINT_RT_SRC_IO_REACTOR_H

#include "io/unique_fd.h"
#include "scheduler/driver.h"
#include "time/timer_queue.h"

#include <memory>
#include <mutex>
#include <system_error>
#include <vector>

namespace awaitlint::rt::detail {

class Descriptor;

class Reactor final : public Driver {
public:
  /// Throws std::system_error if the process is out of descriptors.
  Reactor();

  const std::shared_ptr<TimerQueue>& timers() const noexcept { return timers_; }

  std::error_code add(int fd, std::weak_ptr<Descriptor> descriptor);
  void remove(int fd) noexcept;

  bool wait() noexcept override;
  void poll() noexcept override;
  void interrupt() noexcept override;

  /// Fails the waits on every descriptor, now and from now on.
  void stop() noexcept;

private:
  std::error_code watch(int fd, std::uint32_t events) const noexcept;
  void turn(int timeout_ms) noexcept;
  std::shared_ptr<Descriptor> find(int fd) noexcept;

  UniqueFd epoll_;
  UniqueFd interrupts_;
  UniqueFd alarm_;
  /// Can outlive the reactor, but sets the alarm only during `wait`.
  std::shared_ptr<TimerQueue> timers_;

  std::mutex mutex_;
  std::vector<std::weak_ptr<Descriptor>> descriptors_;
  bool stopped_ = false;
};

} // namespace awaitlint::rt::detail

#endif // AWAITLINT_RT_SRC_IO_REACTOR_H
