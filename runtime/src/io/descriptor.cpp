#include "io/descriptor.h"

#include "io/reactor.h"

#include <csignal>

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/epoll.h>
#include <sys/socket.h>

namespace awaitlint::rt::detail {
namespace {

/// A pipe has no MSG_NOSIGNAL, and the process's disposition is not ours to
/// set.
ssize_t write_without_sigpipe(int fd,
                              std::span<const std::byte> bytes) noexcept {
  sigset_t sigpipe;
  sigemptyset(&sigpipe);
  sigaddset(&sigpipe, SIGPIPE);
  sigset_t before;
  pthread_sigmask(SIG_BLOCK, &sigpipe, &before);

  const ssize_t written = ::write(fd, bytes.data(), bytes.size());
  const int error = errno;
  // A write during which the reader goes raises the signal, yet gives a count.
  if (written < 0 ? error == EPIPE : written < std::ssize(bytes)) {
    const timespec no_wait{};
    sigtimedwait(&sigpipe, nullptr, &no_wait);
  }

  pthread_sigmask(SIG_SETMASK, &before, nullptr);
  errno = error;
  return written;
}

} // namespace

Result<std::shared_ptr<Descriptor>>
Descriptor::open(std::shared_ptr<Reactor> reactor, UniqueFd fd,
                 DescriptorKind kind) {
  const int number = fd.get();
  auto descriptor =
      std::make_shared<Descriptor>(std::move(reactor), std::move(fd), kind);
  if (const std::error_code error =
          descriptor->reactor_->add(number, descriptor))
    return error;
  return descriptor;
}

Descriptor::Descriptor(std::shared_ptr<Reactor> reactor, UniqueFd fd,
                       DescriptorKind kind) noexcept
    : reactor_(std::move(reactor)), fd_(std::move(fd)), kind_(kind) {
  reading_.closed = kind == DescriptorKind::write_only;
  writing_.closed = kind == DescriptorKind::read_only;
}

Descriptor::~Descriptor() { release_fd(); }

Polled<std::size_t> Descriptor::poll_read(std::span<std::byte> into,
                                          Waiter& waiter,
                                          const Context& context) {
  return when_readable(waiter, context, [&](int fd) {
    const ssize_t count = kind_ == DescriptorKind::stream_socket
                              ? ::recv(fd, into.data(), into.size(), 0)
                              : ::read(fd, into.data(), into.size());
    // A short read has drained it, so the next would only say EAGAIN.
    if (count > 0 && count < std::ssize(into) && short_read_drains_)
      reading_.ready = false;
    return count;
  });
}

Polled<std::size_t> Descriptor::poll_write(std::span<const std::byte> bytes,
                                           Waiter& waiter,
                                           const Context& context) {
  return when_writable(waiter, context, [&](int fd) {
    return kind_ == DescriptorKind::stream_socket
               ? ::send(fd, bytes.data(), bytes.size(), MSG_NOSIGNAL)
               : write_without_sigpipe(fd, bytes);
  });
}

Result<void> Descriptor::set_nodelay(bool nodelay) {
  const int value = nodelay;
  const auto guard = lock();
  if (setsockopt(fd_.get(), IPPROTO_TCP, TCP_NODELAY, &value, sizeof value) !=
      0)
    return last_error();
  return {};
}

void Descriptor::on_events(std::uint32_t events) noexcept {
  const auto guard = lock();
  const auto mark_ready = [](Direction& direction) {
    direction.ready = true;
    direction.waiters.wake_all();
  };
  // The edge for an end of stream does not come again, and a read stops short
  // at the mark of urgent data.
  if (events & (EPOLLRDHUP | EPOLLHUP | EPOLLERR | EPOLLPRI))
    short_read_drains_ = false;
  if (events & (EPOLLIN | EPOLLPRI | EPOLLRDHUP | EPOLLHUP | EPOLLERR))
    mark_ready(reading_);
  if (events & (EPOLLOUT | EPOLLHUP | EPOLLERR))
    mark_ready(writing_);
}

void Descriptor::on_reactor_stopped() noexcept {
  const auto guard = lock();
  unwatched_ = true;
  reading_.waiters.wake_all();
  writing_.waiters.wake_all();
}

void Descriptor::close(Direction& direction) noexcept {
  const auto guard = lock();
  direction.closed = true;
  direction.waiters.wake_all();
  if (reading_.closed && writing_.closed)
    release_fd();
  else if (&direction == &writing_)
    ::shutdown(fd_.get(), SHUT_WR);
}

void Descriptor::release_fd() noexcept {
  if (fd_)
    reactor_->remove(fd_.get());
  fd_ = UniqueFd();
}

} // namespace awaitlint::rt::detail
