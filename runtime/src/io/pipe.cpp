#include <awaitlint/rt/pipe.h>

#include "io/descriptor.h"
#include "scheduler/environment.h"
#include "task/current.h"

#include <algorithm>
#include <array>
#include <deque>

#include <fcntl.h>

namespace awaitlint::rt {
namespace detail {
namespace {

class MemoryPipe final : public Conduit {
public:
  explicit MemoryPipe(std::size_t capacity) : capacity_(capacity) {}

  Polled<std::size_t> poll_read(std::span<std::byte> into, Waiter& waiter,
                                const Context& context) override {
    const auto guard = lock();
    waiter.leave();
    if (reader_closed_)
      return std::make_error_code(std::errc::operation_canceled);
    if (bytes_.empty() && !writer_closed_) {
      waiters_.enqueue(waiter, context);
      return std::nullopt;
    }
    const std::size_t count =
        portion(std::min(into.size(), bytes_.size()), context);
    std::copy_n(bytes_.begin(), count, into.begin());
    bytes_.erase(bytes_.begin(),
                 bytes_.begin() + static_cast<std::ptrdiff_t>(count));
    waiters_.wake_all();
    return count;
  }

  Polled<std::size_t> poll_write(std::span<const std::byte> bytes,
                                 Waiter& waiter,
                                 const Context& context) override {
    const auto guard = lock();
    waiter.leave();
    if (writer_closed_ || reader_closed_)
      return std::make_error_code(writer_closed_ ? std::errc::operation_canceled
                                                 : std::errc::broken_pipe);
    if (bytes_.size() == capacity_) {
      waiters_.enqueue(waiter, context);
      return std::nullopt;
    }
    bytes = bytes.first(
        portion(std::min(bytes.size(), capacity_ - bytes_.size()), context));
    bytes_.insert(bytes_.end(), bytes.begin(), bytes.end());
    waiters_.wake_all();
    return bytes.size();
  }

  void close_read() noexcept override { close(reader_closed_); }
  void close_write() noexcept override { close(writer_closed_); }

private:
  static std::size_t portion(std::size_t most,
                             const Context& context) noexcept {
    Simulation* const simulation =
        context.task.scheduler().environment().simulation();
    return simulation ? most - simulation->pick(most) : most;
  }

  void close(bool& end) noexcept {
    const auto guard = lock();
    end = true;
    waiters_.wake_all();
  }

  std::size_t capacity_;
  std::deque<std::byte> bytes_;
  /// Readers if it is empty, writers if it is full.
  WaitQueue waiters_;
  bool reader_closed_ = false;
  bool writer_closed_ = false;
};

} // namespace
} // namespace detail

Pipe memory_pipe(std::size_t capacity) {
  if (capacity == 0)
    throw UsageError("a pipe needs a capacity of at least one byte");
  const auto conduit = std::make_shared<detail::MemoryPipe>(capacity);
  return {Reader(conduit), Writer(conduit)};
}

Result<Pipe> pipe() {
  using detail::Descriptor;
  using detail::DescriptorKind;

  const auto& reactor = detail::current_environment("pipe").reactor();
  if (!reactor)
    return memory_pipe(detail::simulated_buffer_size);

  std::array<int, 2> fds{};
  if (::pipe2(fds.data(), O_CLOEXEC | O_NONBLOCK) != 0)
    return detail::last_error();
  detail::UniqueFd read_fd(fds[0]);
  detail::UniqueFd write_fd(fds[1]);
  const auto read_end =
      Descriptor::open(reactor, std::move(read_fd), DescriptorKind::read_only);
  if (!read_end)
    return read_end.error();
  const auto write_end = Descriptor::open(reactor, std::move(write_fd),
                                          DescriptorKind::write_only);
  if (!write_end)
    return write_end.error();
  return Pipe(Reader(*read_end), Writer(*write_end));
}

} // namespace awaitlint::rt
