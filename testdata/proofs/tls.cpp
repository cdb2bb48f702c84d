// A cancelled TLS write breaks the stream, wherever the next one starts. A
// cancelled read does not.
//
// REQUIRES: conda-boost, openssl
// RUN: %exits 1 %awaitlint %s -- %conda_boost | FileCheck %s --implicit-check-not=warning:
// RUN: %cxx %s %conda_boost -lssl -lcrypto -o %t
// RUN: %t resumed finished impatient-reader | FileCheck %s --check-prefix=HARM --match-full-lines

#include "Inputs/experiment.h"
#include <boost/asio.hpp>
#include <boost/asio/experimental/awaitable_operators.hpp>
#include <boost/asio/ssl.hpp>

namespace asio = boost::asio;
using namespace asio::experimental::awaitable_operators;
using namespace std::chrono_literals;
using asio::use_awaitable;
using task = asio::awaitable<void>;
using stream = asio::ssl::stream<asio::local::stream_protocol::socket>;

constexpr auto no_throw = asio::as_tuple(use_awaitable);
asio::io_context io;
const std::string body(200'000, 'x');

// An anonymous cipher needs no certificate.
asio::ssl::context &settings() {
  static asio::ssl::context context(asio::ssl::context::tlsv12);
  SSL_CTX_set_cipher_list(context.native_handle(), "AECDH-AES128-SHA:@SECLEVEL=0");
  return context;
}

task nap(std::chrono::milliseconds time) {
  asio::steady_timer timer(io, time);
  co_await timer.async_wait(use_awaitable);
}

// The socket holds less than a record, so a write that waits is inside one.
struct connection {
  stream out{io, settings()}, in{io, settings()};
  bool expired = false;

  task open() {
    asio::local::connect_pair(out.next_layer(), in.next_layer());
    out.next_layer().set_option(asio::socket_base::send_buffer_size(4096));
    co_await (out.async_handshake(stream::client, use_awaitable) &&
              in.async_handshake(stream::server, use_awaitable));
  }

  task receive_after_expiry() {
    while (!expired)
      co_await nap(5ms);
    std::string got(body.size(), ' ');
    auto [error, count] = co_await asio::async_read(in, asio::buffer(got), no_throw);
    std::printf(" %s", error ? error.message().c_str() : got == body ? "whole" : "changed");
    in.next_layer().close();
  }
};

// HARM: resumed: {{.*}}bad record mac{{.*}}
task send_from_count(connection &link) {
  for (std::size_t sent = 0; sent < body.size();) {
    auto [error, count] = co_await asio::async_write(link.out, asio::buffer(body) + sent,
                                                     asio::cancel_after(50ms, no_throw));
    // CHECK: :[[@LINE-2]]:36: warning: {{.*}}[async-cancel-unsafe-select]
    // CHECK-NOT: carry on from the count
    sent += count;
    if (error && error != asio::error::operation_aborted)
      co_return;
    link.expired = true;
  }
}

task resumed() {
  connection link;
  co_await link.open();
  co_await (send_from_count(link) && link.receive_after_expiry());
}

// HARM: finished: whole
task notice_expiry(connection &link) {
  co_await nap(50ms);
  link.expired = true;
}

task finished() {
  connection link;
  co_await link.open();
  co_await (asio::async_write(link.out, asio::buffer(body), use_awaitable) &&
            notice_expiry(link) && link.receive_after_expiry());
}

// HARM: impatient-reader: whole
task receive_with_deadlines(connection &link) {
  std::string got;
  char part[1000];
  while (got.size() < body.size()) {
    auto [error, count] = co_await link.in.async_read_some(asio::buffer(part),
                                                           asio::cancel_after(0ms, no_throw));
    if (error && error != asio::error::operation_aborted)
      break;
    got.append(part, count);
  }
  std::printf(got == body ? " whole" : " changed");
}

task impatient_reader() {
  connection link;
  co_await link.open();
  co_await (asio::async_write(link.out, asio::buffer(body), use_awaitable) &&
            receive_with_deadlines(link));
}

std::function<void()> running(task (*start)()) {
  return [=] {
    auto done = asio::co_spawn(io, start(), asio::use_future);
    io.restart();
    io.run();
    done.get();
  };
}

int main(int argc, char **argv) {
  return run_named(argc, argv,
                   {{"resumed", running(resumed)},
                    {"finished", running(finished)},
                    {"impatient-reader", running(impatient_reader)}});
}
