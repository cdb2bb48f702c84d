// A goodbye on a stream that is already closed fails at once.
// REQUIRES: boost
// RUN: %check_lint %s --checks=async-blocking-call

#include "../Inputs/asio.h"
#include <boost/asio/ssl.hpp>

awaitable<void> good_closed_first(asio::ssl::stream<tcp::socket> &stream, error_code &error) {
  stream.lowest_layer().close(error);
  stream.shutdown(error);
  co_return;
}

awaitable<void> bad_closed_at_times(asio::ssl::stream<tcp::socket> &stream, error_code &error) {
  if (error)
    stream.lowest_layer().close(error);
  stream.shutdown(error);
  // CHECK: :[[@LINE-1]]:10: warning: 'shutdown' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:10: note: await an asynchronous form of the call, or run it on a pool for blocking work
  co_return;
}

awaitable<void> bad_opened_again(tcp::socket &socket, tcp::resolver::results_type addresses) {
  socket.close();
  asio::connect(socket, addresses);
  // CHECK: :[[@LINE-1]]:3: warning: 'connect' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:3: note: await an asynchronous form of the call, or run it on a pool for blocking work
  co_return;
}
