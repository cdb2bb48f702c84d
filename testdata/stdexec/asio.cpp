// REQUIRES: boost
// RUN: %check_lint %s -- -I %S/Inputs

#include <stdexec-asio.h>
namespace asio = boost::asio;
using asio::ip::tcp;
using exec::asio::use_sender;

exec::task<std::size_t> tick();

exec::task<void> retries_a_read(tcp::socket &peer) {
  char header[8];
  for (;;)
    co_await exec::when_any(
        asio::async_read(peer, asio::buffer(header), use_sender),
        tick());
        // CHECK: :[[@LINE-2]]:9: warning: 'async_read' can be cancelled halfway, and 'peer' is then used again without the part already taken [async-cancel-unsafe-select]
        // CHECK: :[[@LINE-5]]:3: note: this loop comes round again
        // CHECK: :[[@LINE-4]]:9: note: let it finish in a task of its own in a scope, or close the stream when it loses
}

exec::task<void> closes_the_socket(tcp::socket &peer) {
  char header[8];
  co_await exec::when_any(
      asio::async_read(peer, asio::buffer(header), use_sender), tick());
  peer.close();
}
