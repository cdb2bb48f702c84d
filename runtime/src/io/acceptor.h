// What stands behind a TcpListener: a socket, or a queue in a simulation.

#ifndef AWAITLINT_RT_SRC_IO_ACCEPTOR_H
#define AWAITLINT_RT_SRC_IO_ACCEPTOR_H

#include "io/conduit.h"

#include <awaitlint/rt/tcp.h>

#include <memory>

namespace awaitlint::rt::detail {

class Acceptor {
public:
  explicit Acceptor(SocketAddress bound) noexcept : address(bound) {}
  Acceptor(const Acceptor&) = delete;
  Acceptor& operator=(const Acceptor&) = delete;
  virtual ~Acceptor() = default;

  /// What the waiter that is given to `poll_accept` must wait on.
  virtual std::shared_ptr<WaitSource> source() = 0;
  virtual Polled<TcpStream> poll_accept(Waiter& waiter,
                                        const Context& context) = 0;
  virtual void close() noexcept = 0;

  const SocketAddress address;
  const ObjectId id;
};

} // namespace awaitlint::rt::detail

#endif // AWAITLINT_RT_SRC_IO_ACCEPTOR_H
