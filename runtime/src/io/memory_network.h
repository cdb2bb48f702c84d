// The one host of a simulation: a connection is two memory pipes.

#ifndef AWAITLINT_RT_SRC_IO_MEMORY_NETWORK_H
#define AWAITLINT_RT_SRC_IO_MEMORY_NETWORK_H

#include "io/acceptor.h"

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>

namespace awaitlint::rt::detail {

/// What Linux gives a pipe.
inline constexpr std::size_t simulated_buffer_size = 65536;

class MemoryNetwork {
public:
  Result<std::shared_ptr<Acceptor>> listen(SocketAddress address);
  Result<TcpStream> connect(SocketAddress peer);

private:
  class Listener;

  /// Null unless something listens on `port`.
  std::shared_ptr<Listener> find(std::uint16_t port) const;
  /// Zero if there is none.
  std::uint16_t free_port();

  std::map<std::uint16_t, std::weak_ptr<Listener>> listeners_;
  unsigned ports_given_ = 0;
};

} // namespace awaitlint::rt::detail

#endif // AWAITLINT_RT_SRC_IO_MEMORY_NETWORK_H
