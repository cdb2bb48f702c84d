// Callbacks, tokens that are applied afterwards, and the less common objects.
// REQUIRES: conda-boost
// RUN: %check_lint %s --checks=-async-busy-loop -- %conda_boost

#include "../Inputs/asio.h"
#include <boost/asio/experimental/co_spawn.hpp>
#include <boost/asio/experimental/coro.hpp>
#include <boost/asio/spawn.hpp>
#include <thread>

asio::io_context context;
char frame[8];
awaitable<void> save();
std::string render();
void use(std::string_view);

awaitable<void> bad_deadline_is_applied_afterwards(tcp::socket &peer) {
  for (;;) {
    auto read = async_read(peer, buffer(frame), asio::deferred);
    auto [error, count] = co_await std::move(read)(asio::cancel_after(1s, nothrow));
    // CHECK: :[[@LINE-1]]:36: warning: 'async_read' can be cancelled halfway, and 'peer' is then used again without the part already taken [async-cancel-unsafe-select]
    // CHECK: :[[@LINE-4]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-3]]:36: note: pass 'as_tuple' and carry on from the count that it returns, or close the stream on expiry
    if (!error)
      use(frame);
  }
}

awaitable<void> bad_deadline_is_piped(tcp::socket &peer) {
  for (;;)
    co_await (async_read(peer, buffer(frame)) | asio::cancel_after(1s, nothrow));
    // CHECK: :[[@LINE-1]]:47: warning: 'async_read' can be cancelled halfway, and 'peer' is then used again without the part already taken [async-cancel-unsafe-select]
    // CHECK: :[[@LINE-3]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-3]]:47: note: pass 'as_tuple' and carry on from the count that it returns, or close the stream on expiry
}

awaitable<void> ok_expiry_ends_the_session(tcp::socket &peer) {
  for (;;) {
    auto [error, count] =
        co_await async_read(peer, buffer(frame))(asio::cancel_after(1s, nothrow));
    if (error)
      co_return;
  }
}

awaitable<void> bad_read_is_left_pending(tcp::socket &peer) {
  char byte[1];
  peer.async_read_some(buffer(byte), [](error_code, std::size_t) {});
  // CHECK: :[[@LINE-1]]:8: warning: this work outlives 'byte', which it borrows [async-dangling-borrow]
  // CHECK: :[[@LINE+3]]:1: note: 'byte' ends here
  // CHECK: :[[@LINE-3]]:8: note: give the work a copy or a share of its own, or await its end first
  co_await save();
}

awaitable<void> ok_read_is_cancelled(tcp::socket &peer) {
  char byte[1];
  peer.async_read_some(buffer(byte), [](error_code, std::size_t) {});
  co_await save();
  peer.cancel();
}

void bad_datagram_ends_first(udp::socket &socket, udp::endpoint to) {
  std::string text = render();
  socket.async_send_to(buffer(text), to, detached);
  // CHECK: :[[@LINE-1]]:10: warning: this work outlives 'text', which it borrows [async-dangling-borrow]
  // CHECK: :[[@LINE+2]]:1: note: 'text' ends here
  // CHECK: :[[@LINE-3]]:10: note: give the work a copy or a share of its own, or await its end first
}

void ok_handler_keeps_the_datagram(udp::socket &socket, udp::endpoint to) {
  auto text = std::make_shared<std::string>(render());
  socket.async_send_to(buffer(*text), to, [text](error_code, std::size_t) {});
}

void ok_resolver_copies_the_name(tcp::resolver &resolver) {
  std::string host = render();
  resolver.async_resolve(host, "80", [](error_code, tcp::resolver::results_type) {});
}

experimental::coro<void> print(asio::any_io_executor, const std::string &text);

void bad_coro_outlives_its_text() {
  std::string text = render();
  experimental::co_spawn(print(context.get_executor(), text), detached);
  // CHECK: :[[@LINE-1]]:3: warning: this work outlives 'text', which it borrows [async-dangling-borrow]
  // CHECK: :[[@LINE+2]]:1: note: 'text' ends here
  // CHECK: :[[@LINE-3]]:3: note: give the work a copy or a share of its own, or await its end first
}

void ok_coro_is_run() {
  std::string text = render();
  experimental::co_spawn(print(context.get_executor(), text), detached);
  context.run();
}

void ok_stackful_child_is_waited_for(asio::yield_context parent) {
  std::string text = render();
  asio::spawn(context, [&](asio::yield_context) { use(text); }, parent);
}

awaitable<void> ok_initiation_hands_over_to_a_thread() {
  std::string text = render();
  co_await asio::async_initiate<decltype(use_awaitable), void()>(
      [&](auto handler) {
        std::thread([&, handler = std::move(handler)]() mutable {
          std::this_thread::sleep_for(1s);
          use(text);
          asio::post(std::move(handler));
        }).detach();
      },
      use_awaitable);
}

awaitable<void> bad_pipe_and_port(asio::readable_pipe &pipe, asio::serial_port &port) {
  pipe.read_some(buffer(frame));
  // CHECK: :[[@LINE-1]]:8: warning: 'read_some' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:8: note: await an asynchronous form of the call, or run it on a pool for blocking work
  port.write_some(buffer(frame));
  // CHECK: :[[@LINE-1]]:8: warning: 'write_some' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:8: note: await an asynchronous form of the call, or run it on a pool for blocking work
  co_return;
}

awaitable<void> ok_datagram_does_not_wait(udp::socket &socket, udp::endpoint to) {
  socket.send_to(buffer(frame), to);
  co_return;
}

awaitable<void> bad_exact_count_starts_again(tcp::socket &peer, steady_timer &tick) {
  for (std::string text;;)
    co_await (async_read(peer, asio::dynamic_buffer(text), asio::transfer_exactly(8), nothrow) ||
    // CHECK: :[[@LINE-1]]:15: warning: 'async_read' can be cancelled halfway, and 'peer' is then used again without the part already taken [async-cancel-unsafe-select]
    // CHECK: :[[@LINE-2]]:15: note: its buffer keeps that part, but the next read counts from zero
    // CHECK: :[[@LINE-4]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-4]]:15: note: keep the buffer and any parser as they are, and read only what is still missing
              tick.async_wait(nothrow));
}
