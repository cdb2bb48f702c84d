#include "io/memory_network.h"

#include <awaitlint/rt/pipe.h>

#include <deque>

namespace awaitlint::rt::detail {
namespace {

constexpr unsigned first_ephemeral_port = 49152;
constexpr unsigned ephemeral_ports = 16384;

} // namespace

class MemoryNetwork::Listener final
    : public Acceptor,
      public WaitSource,
      public std::enable_shared_from_this<Listener> {
public:
  using Acceptor::Acceptor;

  std::shared_ptr<WaitSource> source() override { return shared_from_this(); }

  Polled<TcpStream> poll_accept(Waiter& waiter,
                                const Context& context) override {
    const auto guard = lock();
    waiter.leave();
    if (closed_)
      return std::make_error_code(std::errc::operation_canceled);
    if (backlog_.empty()) {
      waiters_.enqueue(waiter, context);
      return std::nullopt;
    }
    TcpStream stream = std::move(backlog_.front());
    backlog_.pop_front();
    return stream;
  }

  void close() noexcept override {
    const auto guard = lock();
    closed_ = true;
    backlog_.clear();
    waiters_.wake_all();
  }

  bool is_closed() const {
    const auto guard = lock();
    return closed_;
  }

  void offer(TcpStream stream) {
    const auto guard = lock();
    backlog_.push_back(std::move(stream));
    waiters_.wake_all();
  }

private:
  std::deque<TcpStream> backlog_;
  WaitQueue waiters_;
  bool closed_ = false;
};

std::shared_ptr<MemoryNetwork::Listener>
MemoryNetwork::find(std::uint16_t port) const {
  const auto entry = listeners_.find(port);
  auto listener = entry == listeners_.end() ? nullptr : entry->second.lock();
  return listener && !listener->is_closed() ? listener : nullptr;
}

std::uint16_t MemoryNetwork::free_port() {
  for (unsigned tries = 0; tries < ephemeral_ports; ++tries) {
    const std::uint16_t port =
        first_ephemeral_port + ports_given_++ % ephemeral_ports;
    if (!find(port))
      return port;
  }
  return 0;
}

Result<std::shared_ptr<Acceptor>> MemoryNetwork::listen(SocketAddress address) {
  if (address.port == 0)
    address.port = free_port();
  if (address.port == 0 || find(address.port))
    return std::make_error_code(std::errc::address_in_use);
  const auto listener = std::make_shared<Listener>(address);
  listeners_[address.port] = listener;
  return std::shared_ptr<Acceptor>(listener);
}

Result<TcpStream> MemoryNetwork::connect(SocketAddress peer) {
  const auto listener = find(peer.port);
  if (!listener)
    return std::make_error_code(std::errc::connection_refused);
  Pipe up = memory_pipe(simulated_buffer_size);
  Pipe down = memory_pipe(simulated_buffer_size);
  listener->offer({std::move(up.first), std::move(down.second),
                   SocketAddress::loopback(free_port())});
  return TcpStream(std::move(down.first), std::move(up.second), peer);
}

} // namespace awaitlint::rt::detail
