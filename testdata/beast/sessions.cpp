// HTTP and WebSocket sessions in Beast.
// REQUIRES: boost
// RUN: %check_lint %s

#include "../Inputs/asio.h"
#include <boost/beast.hpp>

namespace beast = boost::beast;
namespace http = beast::http;
using WebSocket = beast::websocket::stream<beast::tcp_stream>;
using Request = http::request<http::string_body>;
using Response = http::response<http::string_body>;
awaitable<void> process(std::string);

awaitable<void> bad_websocket_read_against_a_ping(WebSocket &peer,
                                                  steady_timer &idle) {
  for (beast::flat_buffer data;;) {
    auto got = co_await (peer.async_read(data, use_awaitable) ||
                         idle.async_wait(use_awaitable));
    // CHECK: :[[@LINE-2]]:26: warning: cancelling 'async_read' ruins 'peer', which is then used again [async-cancel-unsafe-select]
    // CHECK: :[[@LINE+3]]:21: note: 'peer' is used again here
    // CHECK: :[[@LINE-4]]:26: note: read in a coroutine of its own, and set the stream's 'idle_timeout' and 'keep_alive_pings'
    if (got.index() == 1)
      co_await peer.async_ping({}, use_awaitable);
  }
}

awaitable<void> bad_websocket_read_against_an_outbox(WebSocket &peer,
                                                     channel<std::string> &out) {
  for (beast::flat_buffer data;;) {
    auto got = co_await (peer.async_read(data, use_awaitable) ||
                         out.async_receive(use_awaitable));
    // CHECK: :[[@LINE-2]]:26: warning: cancelling 'async_read' ruins 'peer', which is then used again [async-cancel-unsafe-select]
    // CHECK: :[[@LINE+6]]:21: note: 'peer' is used again here
    // CHECK: :[[@LINE-4]]:26: note: read in a coroutine of its own, and set the stream's 'idle_timeout' and 'keep_alive_pings'
    // CHECK: :[[@LINE-4]]:26: warning: 'async_receive' can finish and still lose, which drops what it took from 'out' [async-cancel-unsafe-select]
    // CHECK: :[[@LINE-7]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-6]]:26: note: await it in a coroutine of its own, or use 'make_parallel_group' and read every result
    if (auto *text = std::get_if<1>(&got))
      co_await peer.async_write(buffer(*text), use_awaitable);
  }
}

awaitable<void> ok_websocket_is_closed_when_idle(WebSocket &peer,
                                                 steady_timer &idle) {
  for (beast::flat_buffer data;;) {
    auto got = co_await (peer.async_read(data, use_awaitable) ||
                         idle.async_wait(use_awaitable));
    if (got.index() == 1)
      break;
    peer.text(peer.got_text());
    co_await peer.async_write(data.data(), use_awaitable);
    data.consume(data.size());
  }
  if (peer.is_open())
    co_await peer.async_close(beast::websocket::close_code::normal, nothrow);
  beast::get_lowest_layer(peer).close();
}

awaitable<void> read_all(WebSocket &peer) {
  for (beast::flat_buffer data;; data.clear())
    co_await peer.async_read(data, use_awaitable);
}
awaitable<void> write_all(WebSocket &peer, channel<std::string> &out) {
  for (;;) {
    const std::string text = co_await out.async_receive(use_awaitable);
    co_await peer.async_write(buffer(text), use_awaitable);
  }
}
awaitable<void> ok_reader_and_writer_race_once(WebSocket peer) {
  channel<std::string> out(peer.get_executor(), 8);
  co_await peer.async_accept(use_awaitable);
  co_await (read_all(peer) || write_all(peer, out));
}

awaitable<void> bad_request_is_read_again(tcp::socket &peer, steady_timer &tick) {
  for (beast::flat_buffer data;;) {
    Request request;
    co_await (http::async_read(peer, data, request, use_awaitable) ||
              tick.async_wait(use_awaitable));
    // CHECK: :[[@LINE-2]]:15: warning: 'async_read' can be cancelled halfway, and 'peer' is then used again without the part already taken [async-cancel-unsafe-select]
    // CHECK: :[[@LINE-5]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-4]]:15: note: let it finish in a coroutine of its own, or close the stream when it loses
  }
}

awaitable<void> bad_parser_is_new_each_round(tcp::socket &peer,
                                             steady_timer &tick) {
  for (beast::flat_buffer data;;) {
    http::request_parser<http::string_body> parser;
    co_await (http::async_read(peer, data, parser, use_awaitable) ||
              tick.async_wait(use_awaitable));
    // CHECK: :[[@LINE-2]]:15: warning: 'async_read' can be cancelled halfway, and 'peer' is then used again without the part already taken [async-cancel-unsafe-select]
    // CHECK: :[[@LINE-3]]:15: note: its buffer keeps that part, but is emptied or destroyed before the next use
    // CHECK: :[[@LINE-6]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-5]]:15: note: keep the buffer and any parser as they are, and read only what is still missing
  }
}

awaitable<void> ok_parser_and_buffer_are_kept(tcp::socket &peer,
                                              steady_timer &tick) {
  beast::flat_buffer data;
  http::request_parser<http::string_body> parser;
  while (!parser.is_done())
    co_await (http::async_read(peer, data, parser, use_awaitable) ||
              tick.async_wait(use_awaitable));
}

awaitable<void> ok_timeout_response(tcp::socket peer, steady_timer &limit) {
  beast::flat_buffer data;
  Request request;
  auto got = co_await (http::async_read(peer, data, request, use_awaitable) ||
                       limit.async_wait(use_awaitable));
  Response response(got.index() == 0 ? http::status::ok
                                     : http::status::request_timeout, 11);
  co_await http::async_write(peer, response, use_awaitable);
  peer.shutdown(tcp::socket::shutdown_send);
}

awaitable<void> bad_response_is_sent_again(beast::tcp_stream &peer,
                                           Response response,
                                           steady_timer &limit) {
  auto got = co_await (http::async_write(peer, response, use_awaitable) ||
                       limit.async_wait(use_awaitable));
  // CHECK: :[[@LINE-2]]:24: warning: 'async_write' can be cancelled halfway, and 'peer' is then used again with only a part sent [async-cancel-unsafe-select]
  // CHECK: :[[@LINE+3]]:14: note: 'peer' is used again here
  // CHECK: :[[@LINE-4]]:24: note: let it finish in a coroutine of its own, or close the stream when it loses
  if (got.index() == 1)
    co_await http::async_write(peer, response, use_awaitable);
}

awaitable<void> ok_stream_has_its_own_deadline(beast::tcp_stream peer) {
  for (beast::flat_buffer data;;) {
    peer.expires_after(30s);
    Request request;
    co_await http::async_read(peer, data, request, use_awaitable);
    co_await process(request.body());
  }
}

awaitable<void> bad_task_for_each_message(WebSocket &peer) {
  for (beast::flat_buffer data;; data.clear()) {
    co_await peer.async_read(data, use_awaitable);
    co_spawn(peer.get_executor(),
             process(beast::buffers_to_string(data.data())), detached);
    // CHECK: :[[@LINE-2]]:5: warning: a task is started for each message, and nothing caps how many run at once [async-unbounded-spawn]
    // CHECK: :[[@LINE-5]]:3: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-4]]:5: note: await 'async_send' on a bounded 'concurrent_channel' before each spawn, and call 'try_receive' on it in the completion handler
  }
}

awaitable<void> ok_one_writer_for_each_session(WebSocket &peer,
                                               channel<std::string> &out) {
  co_spawn(peer.get_executor(), write_all(peer, out), detached);
  for (beast::flat_buffer data;; data.clear()) {
    co_await peer.async_read(data, use_awaitable);
    co_await out.async_send({}, beast::buffers_to_string(data.data()),
                            use_awaitable);
  }
}

struct Room {
  awaitable<void> bad_broadcast_under_the_lock(std::string text) {
    std::lock_guard lock(mutex);
    for (auto &member : members)
      co_await member->async_write(buffer(text), use_awaitable);
      // CHECK: :[[@LINE-1]]:7: warning: lock 'lock' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
      // CHECK: :[[@LINE-4]]:21: note: the lock is taken here
      // CHECK: :[[@LINE-3]]:7: note: release the lock before suspending, or use a mutex that is awaited
  }

  awaitable<void> ok_broadcast_to_a_copy(std::string text, steady_timer &limit) {
    const auto copy = [&] {
      std::lock_guard lock(mutex);
      return members;
    }();
    for (const auto &member : copy)
      co_await (member->async_write(buffer(text), use_awaitable) ||
                limit.async_wait(use_awaitable));
  }

  std::mutex mutex;
  std::vector<std::shared_ptr<WebSocket>> members;
};

awaitable<void> bad_synchronous_exchange(beast::tcp_stream &peer,
                                         tcp::endpoint server, Request request) {
  beast::flat_buffer data;
  Response response;
  peer.connect(server);
  // CHECK: :[[@LINE-1]]:8: warning: 'connect' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:8: note: await an asynchronous form of the call, or run it on a pool for blocking work
  http::write(peer, request);
  // CHECK: :[[@LINE-1]]:3: warning: 'write' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:3: note: await an asynchronous form of the call, or run it on a pool for blocking work
  http::read(peer, data, response);
  // CHECK: :[[@LINE-1]]:3: warning: 'read' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:3: note: await an asynchronous form of the call, or run it on a pool for blocking work
  co_return;
}

awaitable<void> bad_synchronous_goodbye(WebSocket &peer) {
  peer.close(beast::websocket::close_code::normal);
  // CHECK: :[[@LINE-1]]:8: warning: 'close' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:8: note: await an asynchronous form of the call, or run it on a pool for blocking work
  co_return;
}

awaitable<void> ok_socket_is_closed(WebSocket &peer) {
  beast::get_lowest_layer(peer).close();
  co_return;
}

awaitable<std::size_t> bad_text_ends_first(WebSocket &peer, std::string text) {
  return peer.async_write(buffer(text), use_awaitable);
  // CHECK: :[[@LINE-1]]:15: warning: this work outlives 'text', which it borrows [async-dangling-borrow]
  // CHECK: :[[@LINE+2]]:1: note: 'text' ends here
  // CHECK: :[[@LINE-3]]:15: note: give the work a copy or a share of its own, or await its end first
}

awaitable<std::size_t> ok_response_is_in_the_frame(beast::tcp_stream &peer) {
  Response response;
  co_return co_await http::async_write(peer, response, use_awaitable);
}

awaitable<void> bad_goodbye_is_never_sent(WebSocket &peer) {
  (void)peer.async_close(beast::websocket::close_code::normal, use_awaitable);
  // CHECK: :[[@LINE-1]]:14: warning: the result of 'async_close' is never awaited, so the work never runs [async-discarded-task]
  // CHECK: :[[@LINE-2]]:14: note: await it with 'co_await', or spawn it
  co_return;
}

thread_local beast::flat_buffer scratch;

awaitable<void> bad_buffer_of_the_thread(WebSocket &peer) {
  co_await peer.async_read(scratch, use_awaitable);
  // CHECK: :[[@LINE-1]]:3: warning: the awaited work uses thread-local 'scratch' after a suspension, when another task or thread may have it [async-thread-local-across-await]
  // CHECK: :[[@LINE-2]]:3: note: copy what is needed into the coroutine's frame before it suspends
}

awaitable<std::size_t> bad_response_ends_first(beast::tcp_stream &peer) {
  Response response;
  return http::async_write(peer, response, use_awaitable);
  // CHECK: :[[@LINE-1]]:10: warning: this work outlives 'response', which it borrows [async-dangling-borrow]
  // CHECK: :[[@LINE+2]]:1: note: 'response' ends here
  // CHECK: :[[@LINE-3]]:10: note: give the work a copy or a share of its own, or await its end first
}

awaitable<void> bad_synchronous_ping(WebSocket &peer) {
  peer.ping({});
  // CHECK: :[[@LINE-1]]:8: warning: 'ping' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:8: note: await an asynchronous form of the call, or run it on a pool for blocking work
  co_return;
}

void ok_handshake_copies_the_host(WebSocket &peer, int port) {
  std::string host = "localhost:" + std::to_string(port);
  peer.async_handshake(host, "/", [](error_code) {});
}
