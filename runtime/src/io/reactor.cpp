#include "io/reactor.h"

#include "io/descriptor.h"

#include <algorithm>
#include <array>
#include <span>

#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/timerfd.h>

namespace awaitlint::rt::detail {
namespace {

constexpr std::size_t events_per_turn = 128;

UniqueFd require(int fd, const char* call) {
  if (fd < 0)
    throw std::system_error(last_error(), call);
  return UniqueFd(fd);
}

void set_alarm(const UniqueFd& alarm, Instant time) noexcept {
  const auto seconds = std::chrono::floor<std::chrono::seconds>(time);
  itimerspec setting{};
  setting.it_value.tv_sec = seconds.time_since_epoch().count();
  setting.it_value.tv_nsec = std::chrono::nanoseconds(time - seconds).count();
  timerfd_settime(alarm.get(), TFD_TIMER_ABSTIME, &setting, nullptr);
}

} // namespace

Reactor::Reactor()
    : epoll_(require(epoll_create1(EPOLL_CLOEXEC), "epoll_create1")),
      interrupts_(require(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK), "eventfd")),
      alarm_(
          require(timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC | TFD_NONBLOCK),
                  "timerfd_create")),
      timers_(std::make_shared<TimerQueue>(
          [this](Instant time) { set_alarm(alarm_, time); })) {
  // Each write or expiry is a new edge, so neither is ever read.
  for (const int fd : {interrupts_.get(), alarm_.get()})
    if (const std::error_code error = watch(fd, EPOLLIN))
      throw std::system_error(error, "epoll_ctl");
}

std::error_code Reactor::watch(int fd, std::uint32_t events) const noexcept {
  epoll_event event{};
  event.events = events | EPOLLET;
  event.data.fd = fd;
  if (epoll_ctl(epoll_.get(), EPOLL_CTL_ADD, fd, &event) != 0)
    return last_error();
  return {};
}

std::error_code Reactor::add(int fd, std::weak_ptr<Descriptor> descriptor) {
  {
    const std::lock_guard lock(mutex_);
    if (stopped_)
      return std::make_error_code(std::errc::operation_canceled);
    descriptors_.resize(std::max<std::size_t>(descriptors_.size(), fd + 1));
    descriptors_[fd] = std::move(descriptor);
  }
  return watch(fd, EPOLLIN | EPOLLPRI | EPOLLOUT | EPOLLRDHUP);
}

void Reactor::remove(int fd) noexcept {
  epoll_ctl(epoll_.get(), EPOLL_CTL_DEL, fd, nullptr);
  const std::lock_guard lock(mutex_);
  if (fd < std::ssize(descriptors_))
    descriptors_[fd].reset();
}

std::shared_ptr<Descriptor> Reactor::find(int fd) noexcept {
  const std::lock_guard lock(mutex_);
  return fd < std::ssize(descriptors_) ? descriptors_[fd].lock() : nullptr;
}

void Reactor::turn(int timeout_ms) noexcept {
  std::array<epoll_event, events_per_turn> events;
  const int count =
      epoll_wait(epoll_.get(), events.data(), events.size(), timeout_ms);
  for (const epoll_event& event : std::span(events).first(std::max(count, 0)))
    if (const auto descriptor = find(event.data.fd))
      descriptor->on_events(event.events);
  timers_->fire(std::chrono::steady_clock::now());
}

bool Reactor::wait() noexcept {
  turn(timers_->begin_wait(std::chrono::steady_clock::now()) ? -1 : 0);
  return true;
}

void Reactor::poll() noexcept { turn(0); }

void Reactor::interrupt() noexcept { eventfd_write(interrupts_.get(), 1); }

void Reactor::stop() noexcept {
  std::unique_lock lock(mutex_);
  stopped_ = true;
  const auto descriptors = std::move(descriptors_);
  lock.unlock();
  for (const auto& entry : descriptors)
    if (const auto descriptor = entry.lock())
      descriptor->on_reactor_stopped();
}

} // namespace awaitlint::rt::detail
