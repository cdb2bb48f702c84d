// Each finding on Beast is a harm that happens, and each fix prevents it.
//
// REQUIRES: conda-boost
// RUN: %exits 1 %awaitlint --checks=-async-blocking-call %s -- %conda_boost | FileCheck %s --implicit-check-not=warning:
// RUN: %cxx %s %conda_boost -o %t
// RUN: %t request request-mended websocket websocket-mended | FileCheck %s --check-prefix=HARM --match-full-lines

#include "Inputs/experiment.h"
#include <boost/asio.hpp>
#include <boost/asio/experimental/awaitable_operators.hpp>
#include <boost/beast.hpp>

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;
using namespace asio::experimental::awaitable_operators;
using namespace std::chrono_literals;
using asio::use_awaitable;
using task = asio::awaitable<void>;
using stream = asio::local::stream_protocol::socket;

constexpr auto no_throw = asio::as_tuple(use_awaitable);
asio::io_context io;

task nap() {
  asio::steady_timer timer(io, 50ms);
  co_await timer.async_wait(use_awaitable);
}

// The header of a request arrives before a tick, and its body after it.
struct slow_client {
  stream in{io}, out{io};
  std::string rest = "body\r\n";
  slow_client() {
    asio::local::connect_pair(in, out);
    asio::write(out, asio::buffer(std::string("POST / HTTP/1.1\r\nContent-Length: 4\r\n\r\n")));
  }
  void tick() { asio::write(out, asio::buffer(std::exchange(rest, ""))); }
};

// HARM: request: bad method
task request() {
  slow_client client;
  beast::flat_buffer buffer;
  for (;;) {
    http::request<http::string_body> message;
    auto got = co_await (http::async_read(client.in, buffer, message, no_throw) || nap());
    // CHECK: :[[@LINE-1]]:26: warning: {{.*}}[async-cancel-unsafe-select]
    if (got.index() == 0) {
      std::printf(" %s", std::get<0>(std::get<0>(got)).message().c_str());
      co_return;
    }
    client.tick();
  }
}

// HARM: request-mended: body
task request_mended() {
  slow_client client;
  beast::flat_buffer buffer;
  http::request_parser<http::string_body> parser;
  while ((co_await (http::async_read(client.in, buffer, parser, no_throw) || nap())).index() == 1)
    client.tick();
  std::printf(" %s", parser.get().body().c_str());
}

struct connection {
  beast::websocket::stream<stream> server{io}, client{io};
  task open() {
    asio::local::connect_pair(server.next_layer(), client.next_layer());
    co_await (server.async_accept(use_awaitable) && client.async_handshake("local", "/", use_awaitable));
  }
  task send_after_tick() {
    co_await nap();
    co_await client.async_write(asio::buffer("hello", 5), no_throw);
  }
};

// HARM: websocket: closed
task websocket() {
  connection link;
  co_await link.open();
  beast::flat_buffer buffer;
  co_await (link.server.async_read(buffer, no_throw) || nap());
  // CHECK: :[[@LINE-1]]:13: warning: {{.*}}[async-cancel-unsafe-select]
  co_await link.send_after_tick();
  auto [error, size] = co_await link.server.async_read(buffer, no_throw);
  std::printf(error ? " closed" : " open");
}

// HARM: websocket-mended: open
task websocket_mended() {
  connection link;
  co_await link.open();
  beast::flat_buffer buffer;
  const auto size = co_await (link.server.async_read(buffer, use_awaitable) && link.send_after_tick());
  std::printf(size == 0 ? " closed" : " open");
}

std::function<void()> running(task (*body)()) {
  return [=] {
    auto done = asio::co_spawn(io, body(), asio::use_future);
    io.restart();
    io.run();
    done.get();
  };
}

int main(int argc, char **argv) {
  return run_named(argc, argv,
                   {{"request", running(request)},
                    {"request-mended", running(request_mended)},
                    {"websocket", running(websocket)},
                    {"websocket-mended", running(websocket_mended)}});
}
