// Awaits that look like a move. The accept loops share the file for its headers.
// REQUIRES: boost
// RUN: %check_lint %s --checks=async-wrong-executor,async-busy-loop

#include "../Inputs/asio.h"

using Strand = asio::strand<asio::any_io_executor>;

awaitable<void> bad_moves(Strand &strand, asio::thread_pool &pool) {
  co_await asio::dispatch(strand, use_awaitable);
  // CHECK: :[[@LINE-1]]:3: remark: the coroutine resumes on its own executor after this await, not on 'strand' [async-wrong-executor]
  // CHECK: :[[@LINE-2]]:27: note: only the completion passes through here
  // CHECK: :[[@LINE-3]]:3: note: pass the token through 'bind_executor', which holds until the next await, or await a 'co_spawn' of the work on that executor
  co_await asio::post(pool.get_executor(), use_awaitable);
  // CHECK: :[[@LINE-1]]:3: warning: the coroutine resumes on its own executor after this await, not on the pool [async-wrong-executor]
  // CHECK: :[[@LINE-2]]:23: note: only the completion passes through here
  // CHECK: :[[@LINE-3]]:3: note: pass the token through 'bind_executor', which holds until the next await, or await a 'co_spawn' of the work on that executor
}

awaitable<void> good_moves(Strand &strand, tcp::socket &socket) {
  co_await asio::dispatch(asio::bind_executor(strand, use_awaitable));
  co_await asio::post(socket.get_executor(), use_awaitable);
  const auto own = co_await asio::this_coro::executor;
  co_await asio::post(own, use_awaitable);
  Strand wrapper = asio::make_strand(own);
  co_await asio::post(wrapper, use_awaitable);
}

struct GoodOnItsStrand {
  Strand strand;
  awaitable<void> run() { co_await asio::post(strand, use_awaitable); }
  void start() { co_spawn(strand, run(), detached); }
};

void log();

awaitable<void> bad_accept_in_try(tcp::acceptor &acceptor) {
  for (;;) {
  // CHECK: :[[@LINE-1]]:3: warning: this loop tries 'async_accept' again at once after an error, and spins as long as the error lasts [async-busy-loop]
  // CHECK: :[[@LINE+3]]:25: note: it fails here
  // CHECK: :[[@LINE-3]]:3: note: await a timer before the next attempt, or leave the loop
    try {
      co_await acceptor.async_accept(use_awaitable);
    } catch (const std::exception &) {
      log();
    }
  }
}

awaitable<void> good_retry_of_one_error(tcp::acceptor &acceptor) {
  for (;;) {
    const auto [error, client] = co_await acceptor.async_accept(nothrow);
    if (error == asio::error::connection_aborted)
      continue;
    if (error)
      co_return;
  }
}
