// TCP listeners and streams. In a simulation they connect in memory, by port.

#ifndef AWAITLINT_RT_TCP_H
#define AWAITLINT_RT_TCP_H

#include <awaitlint/rt/reader.h>
#include <awaitlint/rt/socket_address.h>
#include <awaitlint/rt/task.h>
#include <awaitlint/rt/writer.h>

#include <memory>
#include <utility>

namespace awaitlint::rt {
namespace detail {
class Acceptor;
} // namespace detail

// The Reader is the last base, so that it closes first and the Writer can close
// the socket with no shutdown before it.
class TcpStream : public Writer, public Reader {
public:
  TcpStream(Reader reader, Writer writer, SocketAddress peer) noexcept
      : Writer(std::move(writer)), Reader(std::move(reader)), peer_(peer) {}

  /// Cancel safety: safe; the attempt is abandoned.
  AWAITLINT_OPERATION(grade: stateless, fails: true)
  static Task<Result<TcpStream>> connect(SocketAddress peer);

  SocketAddress peer_address() const noexcept { return peer_; }

  /// Switches Nagle's algorithm off, or on again.
  Result<void> set_nodelay(bool nodelay);

  /// The connection stays open until both halves are closed.
  std::pair<Reader, Writer> split() && noexcept {
    return {std::move(static_cast<Reader&>(*this)),
            std::move(static_cast<Writer&>(*this))};
  }

  /// Ends the outgoing stream, and leaves the incoming one open.
  void shutdown_write() noexcept { Writer::close(); }

  AWAITLINT_CLOSE()
  void close() noexcept {
    Reader::close();
    Writer::close();
  }

private:
  SocketAddress peer_;
};

/// Destroying it closes it. Accepting on one that is closed or moved from
/// throws UsageError.
class TcpListener {
public:
  class [[nodiscard]] AWAITLINT_TASK(start: lazy) Accept final
      : public detail::Producer<Result<TcpStream>> {
  public:
    explicit Accept(std::shared_ptr<detail::Acceptor> acceptor);

  private:
    bool poll(detail::Context& context) override;

    std::shared_ptr<detail::Acceptor> acceptor_;
    detail::Waiter waiter_;
  };

  /// Call it from a task.
  static Result<TcpListener> bind(SocketAddress address);

  TcpListener(TcpListener&&) noexcept = default;
  TcpListener& operator=(TcpListener other) noexcept {
    acceptor_.swap(other.acceptor_);
    address_ = other.address_;
    return *this;
  }
  ~TcpListener() { close(); }

  /// After an error such as `too_many_files_open` the connection stays queued,
  /// so wait before the next call.
  ///
  /// Cancel safety: safe; an `accept` that loses has taken nothing.
  AWAITLINT_OPERATION(grade: consuming, direction: read, input: connection)
  Accept accept() { return Accept(acceptor_); }

  SocketAddress local_address() const noexcept { return address_; }

  /// An `accept` that is pending fails with `operation_canceled`.
  AWAITLINT_CLOSE()
  void close() noexcept;

private:
  explicit TcpListener(std::shared_ptr<detail::Acceptor> acceptor) noexcept;

  std::shared_ptr<detail::Acceptor> acceptor_;
  SocketAddress address_;
};

} // namespace awaitlint::rt

#endif // AWAITLINT_RT_TCP_H
