#include <awaitlint/rt/tcp.h>

#include "io/acceptor.h"
#include "io/descriptor.h"
#include "scheduler/environment.h"
#include "task/current.h"

#include <cstring>

#include <netinet/in.h>
#include <sys/socket.h>

namespace awaitlint::rt {
namespace detail {
namespace {

constexpr int socket_flags = SOCK_CLOEXEC | SOCK_NONBLOCK;

/// A SocketAddress as the kernel takes and gives it.
class NativeAddress {
public:
  NativeAddress() = default;
  explicit NativeAddress(const SocketAddress& address) noexcept {
    if (address.is_v6) {
      storage_.v6.sin6_family = AF_INET6;
      storage_.v6.sin6_port = htons(address.port);
      std::memcpy(&storage_.v6.sin6_addr, address.host.data(),
                  sizeof(in6_addr));
    } else {
      storage_.v4 = {};
      storage_.v4.sin_family = AF_INET;
      storage_.v4.sin_port = htons(address.port);
      std::memcpy(&storage_.v4.sin_addr, address.host.data(), sizeof(in_addr));
    }
  }

  SocketAddress portable() const noexcept {
    SocketAddress address;
    address.is_v6 = family() == AF_INET6;
    address.port = ntohs(storage_.v6.sin6_port);
    if (address.is_v6)
      std::memcpy(address.host.data(), &storage_.v6.sin6_addr,
                  sizeof(in6_addr));
    else
      std::memcpy(address.host.data(), &storage_.v4.sin_addr, sizeof(in_addr));
    return address;
  }

  int family() const noexcept { return storage_.v6.sin6_family; }
  sockaddr* data() noexcept { return reinterpret_cast<sockaddr*>(&storage_); }
  socklen_t& size() noexcept { return size_; }

private:
  /// The family and the port are a common initial sequence.
  union {
    sockaddr_in6 v6;
    sockaddr_in v4;
  } storage_{};
  socklen_t size_ = sizeof storage_;
};

TcpStream stream_over(const std::shared_ptr<Descriptor>& socket,
                      SocketAddress peer) {
  return {Reader(socket), Writer(socket), peer};
}

class SocketAcceptor final : public Acceptor {
public:
  SocketAcceptor(std::shared_ptr<Descriptor> socket,
                 SocketAddress bound) noexcept
      : Acceptor(bound), socket_(std::move(socket)) {}

  std::shared_ptr<WaitSource> source() override { return socket_; }
  void close() noexcept override { socket_->close_read(); }

  Polled<TcpStream> poll_accept(Waiter& waiter,
                                const Context& context) override {
    NativeAddress peer;
    const auto fd = socket_->when_readable(waiter, context, [&](int listener) {
      const int accepted =
          ::accept4(listener, peer.data(), &peer.size(), socket_flags);
      // A client that gave up in the queue is no failure of the listener's.
      if (accepted < 0 && errno == ECONNABORTED)
        errno = EINTR;
      return accepted;
    });
    if (!fd)
      return std::nullopt;
    if (!*fd)
      return fd->error();
    const auto socket =
        Descriptor::open(socket_->reactor(), UniqueFd(static_cast<int>(**fd)),
                         DescriptorKind::stream_socket);
    if (!socket)
      return socket.error();
    return stream_over(*socket, peer.portable());
  }

private:
  std::shared_ptr<Descriptor> socket_;
};

Result<std::shared_ptr<Acceptor>>
listen_on(const std::shared_ptr<Reactor>& reactor, SocketAddress address) {
  NativeAddress native(address);
  UniqueFd fd(::socket(native.family(), SOCK_STREAM | socket_flags, 0));
  const int on = 1;
  if (!fd ||
      setsockopt(fd.get(), SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) != 0 ||
      ::bind(fd.get(), native.data(), native.size()) != 0 ||
      ::listen(fd.get(), SOMAXCONN) != 0 ||
      getsockname(fd.get(), native.data(), &native.size()) != 0)
    return last_error();
  const auto socket =
      Descriptor::open(reactor, std::move(fd), DescriptorKind::read_only);
  if (!socket)
    return socket.error();
  return std::shared_ptr<Acceptor>(
      std::make_shared<SocketAcceptor>(*socket, native.portable()));
}

class Connect final : public Producer<Result<TcpStream>> {
public:
  Connect(std::shared_ptr<Descriptor> socket, SocketAddress peer) noexcept
      : socket_(std::move(socket)), peer_(peer) {}

private:
  bool poll(Context& context) override {
    // Asking again is the one test that a false alarm cannot fool.
    const auto outcome =
        socket_->when_writable(socket_, context, [this](int fd) {
          NativeAddress peer(peer_);
          if (::connect(fd, peer.data(), peer.size()) == 0 || errno == EISCONN)
            return 0;
          if (errno == EINPROGRESS || errno == EALREADY)
            errno = EAGAIN;
          else if (errno == EAGAIN)
            errno = ENOBUFS;
          return -1;
        });
    if (!outcome)
      return false;
    return *outcome ? finish(stream_over(socket_.share(), peer_))
                    : finish(outcome->error());
  }

  WaiterOn<Descriptor> socket_;
  SocketAddress peer_;
};

std::shared_ptr<WaitSource>
source_of(const std::shared_ptr<Acceptor>& acceptor) {
  if (!acceptor)
    throw UsageError("this listener is closed or moved from");
  return acceptor->source();
}

} // namespace
} // namespace detail

Task<Result<TcpStream>> TcpStream::connect(SocketAddress peer) {
  const detail::Environment& environment =
      detail::current_environment("connect");
  if (!environment.reactor())
    co_return environment.simulation()->network().connect(peer);

  detail::UniqueFd fd(::socket(peer.is_v6 ? AF_INET6 : AF_INET,
                               SOCK_STREAM | detail::socket_flags, 0));
  if (!fd)
    co_return detail::last_error();
  auto socket = detail::Descriptor::open(environment.reactor(), std::move(fd),
                                         detail::DescriptorKind::stream_socket);
  if (!socket)
    co_return socket.error();
  co_return co_await detail::Connect(std::move(*socket), peer);
}

Result<void> TcpStream::set_nodelay(bool nodelay) {
  return detail::require_open(conduit())->set_nodelay(nodelay);
}

TcpListener::TcpListener(std::shared_ptr<detail::Acceptor> acceptor) noexcept
    : acceptor_(std::move(acceptor)), address_(acceptor_->address) {}

Result<TcpListener> TcpListener::bind(SocketAddress address) {
  const detail::Environment& environment = detail::current_environment("bind");
  auto acceptor = environment.reactor()
                      ? detail::listen_on(environment.reactor(), address)
                      : environment.simulation()->network().listen(address);
  if (!acceptor)
    return acceptor.error();
  return TcpListener(std::move(*acceptor));
}

void TcpListener::close() noexcept {
  if (const auto acceptor = std::move(acceptor_))
    acceptor->close();
}

TcpListener::Accept::Accept(std::shared_ptr<detail::Acceptor> acceptor)
    : acceptor_(std::move(acceptor)), waiter_(detail::source_of(acceptor_)) {}

bool TcpListener::Accept::poll(detail::Context& context) {
  acceptor_->id.note_use();
  auto stream = acceptor_->poll_accept(waiter_, context);
  if (!stream)
    return false;
  if (*stream)
    witness().note_held(acceptor_->id, 1, Quantity::items);
  return finish(std::move(*stream));
}

} // namespace awaitlint::rt
