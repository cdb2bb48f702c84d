// A non-blocking descriptor that the reactor watches, edge-triggered.
//
// Each direction is in one of three states:
//
//   ready --EAGAIN--> blocked --event--> ready        either --close--> closed
//
// The system call is made under the lock. So an event cannot slip in between
// an EAGAIN and the change of state, and the number cannot be closed and reused
// during a call. The descriptor is closed when both directions are.

#ifndef AWAITLINT_RT_SRC_IO_DESCRIPTOR_H
#define AWAITLINT_RT_SRC_IO_DESCRIPTOR_H

#include "io/conduit.h"
#include "io/unique_fd.h"

#include <cstdint>
#include <memory>

namespace awaitlint::rt::detail {

class Reactor;

enum class DescriptorKind : std::uint8_t {
  stream_socket,
  read_only,
  write_only
};

class Descriptor final : public Conduit {
public:
  static Result<std::shared_ptr<Descriptor>>
  open(std::shared_ptr<Reactor> reactor, UniqueFd fd, DescriptorKind kind);

  Descriptor(std::shared_ptr<Reactor> reactor, UniqueFd fd,
             DescriptorKind kind) noexcept;
  ~Descriptor() override;

  /// Tries `call(fd)`, which gives a negative number and sets errno on failure.
  template <class Call>
  Polled<std::size_t> when_readable(Waiter& waiter, const Context& context,
                                    Call call) {
    const auto guard = lock();
    return attempt(reading_, waiter, context, call);
  }
  template <class Call>
  Polled<std::size_t> when_writable(Waiter& waiter, const Context& context,
                                    Call call) {
    const auto guard = lock();
    return attempt(writing_, waiter, context, call);
  }

  Polled<std::size_t> poll_read(std::span<std::byte> into, Waiter& waiter,
                                const Context& context) override;
  Polled<std::size_t> poll_write(std::span<const std::byte> bytes,
                                 Waiter& waiter,
                                 const Context& context) override;
  void close_read() noexcept override { close(reading_); }
  void close_write() noexcept override { close(writing_); }
  Result<void> set_nodelay(bool nodelay) override;

  const std::shared_ptr<Reactor>& reactor() const noexcept { return reactor_; }
  void on_events(std::uint32_t events) noexcept;
  void on_reactor_stopped() noexcept;

private:
  struct Direction {
    WaitQueue waiters;
    bool ready = true;
    bool closed = false;
  };

  template <class Call>
  Polled<std::size_t> attempt(Direction& direction, Waiter& waiter,
                              const Context& context, Call call) {
    waiter.leave();
    if (direction.closed || unwatched_)
      return std::make_error_code(std::errc::operation_canceled);
    while (direction.ready) {
      if (const auto outcome = call(fd_.get()); outcome >= 0)
        return static_cast<std::size_t>(outcome);
      if (errno == EAGAIN)
        direction.ready = false;
      else if (errno != EINTR)
        return last_error();
    }
    direction.waiters.enqueue(waiter, context);
    return std::nullopt;
  }

  void close(Direction& direction) noexcept;
  void release_fd() noexcept;

  std::shared_ptr<Reactor> reactor_;
  UniqueFd fd_;
  DescriptorKind kind_;
  Direction reading_;
  Direction writing_;
  bool short_read_drains_ = true;
  bool unwatched_ = false;
};

} // namespace awaitlint::rt::detail

#endif // AWAITLINT_RT_SRC_IO_DESCRIPTOR_H
