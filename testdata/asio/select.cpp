// Races in Asio: operator||, operator&& and parallel groups.
// REQUIRES: boost
// RUN: %check_lint %s

#include "../Inputs/asio.h"

std::array<char, 64> frame;
void handle(std::string_view);

awaitable<void> after(steady_timer::duration delay) {
  steady_timer timer(co_await asio::this_coro::executor, delay);
  co_await timer.async_wait(use_awaitable);
}

awaitable<void> bad_read_against_a_helper_timer(tcp::socket &peer) {
  for (;;)
    co_await (async_read(peer, buffer(frame), use_awaitable) || after(1s));
    // CHECK: :[[@LINE-1]]:15: warning: 'async_read' can be cancelled halfway, and 'peer' is then used again without the part already taken [async-cancel-unsafe-select]
    // CHECK: :[[@LINE-3]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-3]]:15: note: let it finish in a coroutine of its own, or close the stream when it loses
}

awaitable<void> bad_write_is_sent_again(tcp::socket &peer) {
  for (int attempt = 0; attempt < 3; ++attempt) {
    auto got = co_await (after(1s) || async_write(peer, buffer(frame), nothrow));
    // CHECK: :[[@LINE-1]]:39: warning: 'async_write' can be cancelled halfway, and 'peer' is then used again with only a part sent [async-cancel-unsafe-select]
    // CHECK: :[[@LINE-3]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-3]]:39: note: let it finish in a coroutine of its own, or close the stream when it loses
    if (got.index() == 1)
      co_return;
  }
}

awaitable<void> ok_timer_first_and_fatal(tcp::socket &peer) {
  for (;;) {
    auto got = co_await (after(1s) || async_read(peer, buffer(frame), nothrow));
    if (got.index() == 0)
      co_return;
    if (auto [error, size] = std::get<1>(got); error)
      co_return;
  }
}

awaitable<void> ok_three_operands(tcp::socket &peer, steady_timer &stop) {
  for (;;) {
    auto got = co_await (after(1s) || stop.async_wait(nothrow) ||
                         async_read(peer, buffer(frame), use_awaitable));
    if (got.index() != 2)
      break;
  }
}

awaitable<void> bad_three_operands(tcp::socket &peer, steady_timer &stop) {
  for (;;) {
    auto got = co_await (async_read(peer, buffer(frame), use_awaitable) ||
                         after(1s) || stop.async_wait(nothrow));
    // CHECK: :[[@LINE-2]]:26: warning: 'async_read' can be cancelled halfway, and 'peer' is then used again without the part already taken [async-cancel-unsafe-select]
    // CHECK: :[[@LINE-4]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-4]]:26: note: let it finish in a coroutine of its own, or close the stream when it loses
    if (got.index() == 2)
      break;
  }
}

awaitable<void> ok_shutdown_after_the_loop(tcp::socket peer) {
  while ((co_await (async_read(peer, buffer(frame), use_awaitable) || after(1s)))
             .index() == 0)
    handle({frame.data(), frame.size()});
  error_code ignored;
  std::cerr << peer.remote_endpoint(ignored) << " timed out\n";
  peer.cancel(ignored);
  if (peer.is_open())
    peer.shutdown(tcp::socket::shutdown_both, ignored);
}

awaitable<void> ok_loop_tests_is_open(tcp::socket &peer) {
  while (peer.is_open()) {
    auto got = co_await (async_read(peer, buffer(frame), nothrow) || after(1s));
    if (got.index() == 1)
      peer.close();
  }
}

awaitable<void> bad_cancel_is_not_close(tcp::socket &peer) {
  for (;;) {
    auto got = co_await (async_read(peer, buffer(frame), nothrow) || after(1s));
    // CHECK: :[[@LINE-1]]:26: warning: 'async_read' can be cancelled halfway, and 'peer' is then used again without the part already taken [async-cancel-unsafe-select]
    // CHECK: :[[@LINE-3]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-3]]:26: note: let it finish in a coroutine of its own, or close the stream when it loses
    if (got.index() == 1)
      peer.cancel();
  }
}

awaitable<void> ok_reconnects(tcp::socket &peer, tcp::endpoint address) {
  for (;;) {
    auto got = co_await (async_read(peer, buffer(frame), nothrow) || after(1s));
    if (got.index() == 1) {
      peer = tcp::socket(peer.get_executor());
      co_await peer.async_connect(address, use_awaitable);
    }
  }
}

awaitable<void> ok_readiness_then_read(tcp::socket &peer) {
  for (;;) {
    auto got = co_await (peer.async_wait(peer.wait_read, nothrow) || after(1s));
    if (got.index() == 0)
      co_await async_read(peer, buffer(frame), use_awaitable);
  }
}

awaitable<void> ok_lines_into_a_kept_string(tcp::socket &peer) {
  for (std::string text;;) {
    auto got = co_await (
        async_read_until(peer, asio::dynamic_buffer(text, 1024), '\n',
                         use_awaitable) ||
        after(1s));
    if (got.index() == 1)
      continue;
    handle(text.substr(0, std::get<0>(got)));
    text.erase(0, std::get<0>(got));
  }
}

awaitable<void> ok_lines_into_a_kept_streambuf(tcp::socket &peer) {
  for (asio::streambuf text;;) {
    auto got =
        co_await (async_read_until(peer, text, '\n', use_awaitable) || after(1s));
    if (auto *size = std::get_if<0>(&got))
      text.consume(*size);
  }
}

awaitable<std::string> read_line(tcp::socket &peer, std::string &pending) {
  const std::size_t size = co_await async_read_until(
      peer, asio::dynamic_buffer(pending), '\n', use_awaitable);
  std::string line = pending.substr(0, size);
  pending.erase(0, size);
  co_return line;
}

awaitable<void> bad_line_buffer_is_new_each_round(tcp::socket &peer) {
  for (;;) {
    std::string pending;
    co_await (read_line(peer, pending) || after(1s));
    // CHECK: :[[@LINE-1]]:15: warning: 'read_line' can be cancelled halfway, and 'peer' is then used again without the part already taken [async-cancel-unsafe-select]
    // CHECK: :[[@LINE-12]]:37: note: 'async_read_until' is the step that loses
    // CHECK: :[[@LINE-3]]:15: note: its buffer keeps that part, but is emptied or destroyed before the next use
    // CHECK: :[[@LINE-6]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-5]]:15: note: keep the buffer and any parser as they are, and read only what is still missing
  }
}

awaitable<void> bad_datagram_on_threads(udp::socket &peer, steady_timer &tick) {
  for (udp::endpoint from;;)
    co_await (peer.async_receive_from(buffer(frame), from, use_awaitable) ||
              tick.async_wait(use_awaitable));
    // CHECK: :[[@LINE-2]]:15: warning: 'async_receive_from' can finish and still lose, which drops what it took from 'peer', if the executor runs on several threads [async-cancel-unsafe-select]
    // CHECK: :[[@LINE-4]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-4]]:15: note: await it in a coroutine of its own, or use 'make_parallel_group' and read every result
}

awaitable<void> bad_socket_against_a_channel(tcp::socket &peer,
                                             channel<std::string> &outbox) {
  for (;;) {
    auto got = co_await (peer.async_read_some(buffer(frame), use_awaitable) ||
                         outbox.async_receive(use_awaitable));
    // CHECK: :[[@LINE-2]]:26: warning: 'async_read_some' can finish and still lose, which drops what it took from 'peer' [async-cancel-unsafe-select]
    // CHECK: :[[@LINE-4]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-4]]:26: note: await it in a coroutine of its own, or use 'make_parallel_group' and read every result
    // CHECK: :[[@LINE-4]]:26: warning: 'async_receive' can finish and still lose, which drops what it took from 'outbox' [async-cancel-unsafe-select]
    // CHECK: :[[@LINE-7]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-6]]:26: note: await it in a coroutine of its own, or use 'make_parallel_group' and read every result
    if (got.index() == 1)
      co_await async_write(peer, buffer(std::get<1>(got)), use_awaitable);
  }
}

awaitable<void> bad_stop_signal_loses_to_a_job(channel<int> &jobs,
                                               asio::signal_set &signals) {
  for (;;) {
    auto got = co_await (jobs.async_receive(use_awaitable) ||
                         signals.async_wait(use_awaitable));
                         // CHECK: :[[@LINE-1]]:26: warning: 'async_wait' can finish and still lose, which drops what it took from 'signals' [async-cancel-unsafe-select]
                         // CHECK: :[[@LINE-4]]:3: note: this loop comes round again
                         // CHECK: :[[@LINE-3]]:26: note: await it in a coroutine of its own, or use 'make_parallel_group' and read every result
    if (got.index() == 1)
      co_return;
  }
}

awaitable<void> bad_default_token(asio::any_io_executor executor) {
  using Token = asio::use_awaitable_t<>;
  Token::as_default_on_t<tcp::socket> peer(executor);
  Token::as_default_on_t<steady_timer> tick(executor);
  for (;;)
    co_await (async_read(peer, buffer(frame)) || tick.async_wait());
    // CHECK: :[[@LINE-1]]:15: warning: 'async_read' can be cancelled halfway, and 'peer' is then used again without the part already taken [async-cancel-unsafe-select]
    // CHECK: :[[@LINE-3]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-3]]:15: note: let it finish in a coroutine of its own, or close the stream when it loses
}

awaitable<void> bad_redirected_error(tcp::socket &peer) {
  for (error_code error; !error;) {
    auto token = asio::redirect_error(use_awaitable, error);
    co_await (async_write(peer, buffer(frame), use_awaitable) || after(1s));
    // CHECK: :[[@LINE-1]]:15: warning: 'async_write' can be cancelled halfway, and 'peer' is then used again with only a part sent [async-cancel-unsafe-select]
    // CHECK: :[[@LINE-4]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-3]]:15: note: let it finish in a coroutine of its own, or close the stream when it loses
    co_await peer.async_wait(peer.wait_write, token);
  }
}

awaitable<void> ok_redirected_abort_ends_the_loop(tcp::socket &peer) {
  for (error_code error; !error;)
    co_await (async_read(peer, buffer(frame),
                         asio::redirect_error(use_awaitable, error)) ||
              after(1s));
}

awaitable<void> bad_operand_on_a_strand(tcp::socket &peer) {
  auto strand = asio::make_strand(peer.get_executor());
  for (;;)
    co_await (co_spawn(strand, async_read(peer, buffer(frame), use_awaitable),
                       use_awaitable) ||
              after(1s));
    // CHECK: :[[@LINE-3]]:15: warning: 'async_read' can be cancelled halfway, and 'peer' is then used again without the part already taken [async-cancel-unsafe-select]
    // CHECK: :[[@LINE-5]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-5]]:15: note: let it finish in a coroutine of its own, or close the stream when it loses
}

awaitable<void> pump(tcp::socket &from, tcp::socket &to) {
  for (std::array<char, 64> data;;) {
    const auto size = co_await from.async_read_some(buffer(data), use_awaitable);
    co_await async_write(to, buffer(data, size), use_awaitable);
  }
}

awaitable<void> ok_proxy_ends_with_either_side(tcp::socket left,
                                               tcp::socket right) {
  co_await (pump(left, right) || pump(right, left));
  left.close();
  right.close();
}

awaitable<void> ok_proxy_for_each_connection(tcp::acceptor &server,
                                             tcp::endpoint target) {
  for (;;) {
    auto left = co_await server.async_accept(use_awaitable);
    tcp::socket right(left.get_executor());
    co_await right.async_connect(target, use_awaitable);
    co_await (pump(left, right) || pump(right, left) || after(1h));
  }
}

awaitable<void> bad_sibling_of_a_failed_write(tcp::socket &primary,
                                              awaitable<void> (&audit)()) {
  for (;;)
    try {
      co_await (async_write(primary, buffer(frame), use_awaitable) && audit());
      // CHECK: :[[@LINE-1]]:17: warning: 'async_write' can be cancelled halfway, and 'primary' is then used again with only a part sent [async-cancel-unsafe-select]
      // CHECK: :[[@LINE-4]]:3: note: this loop comes round again
      // CHECK: :[[@LINE-3]]:17: note: pass 'as_tuple' to every operand, so that a failure cancels nothing, or close the stream after a failure
    } catch (const std::exception &) {
    }
}

awaitable<void> ok_siblings_that_never_throw(tcp::socket &left,
                                             tcp::socket &right) {
  for (;;)
    co_await (async_write(left, buffer(frame), nothrow) &&
              async_write(right, buffer(frame), nothrow));
}

awaitable<void> ok_group_keeps_the_count(tcp::socket &peer, steady_timer &tick) {
  for (std::size_t done = 0; done < frame.size();) {
    auto [order, error, size, expiry] =
        co_await experimental::make_parallel_group(
            async_read(peer, buffer(frame) + done, asio::deferred),
            tick.async_wait(asio::deferred))
            .async_wait(experimental::wait_for_one(), use_awaitable);
    done += size;
  }
}

awaitable<void> bad_group_reads_only_the_first(tcp::socket &peer,
                                               steady_timer &tick) {
  for (;;) {
    auto [order, error, size, expiry] =
        co_await experimental::make_parallel_group(
            async_read(peer, buffer(frame), asio::deferred),
            tick.async_wait(asio::deferred))
            // CHECK: :[[@LINE-2]]:13: warning: 'async_read' can be cancelled halfway, and 'peer' is then used again without the part already taken [async-cancel-unsafe-select]
            // CHECK: :[[@LINE-6]]:3: note: this loop comes round again
            // CHECK: :[[@LINE-4]]:13: note: read the result of every operand, not only of the first to finish, or close the stream when it loses
            .async_wait(experimental::wait_for_one(), use_awaitable);
    if (order[0] == 0)
      handle({frame.data(), size});
  }
}

awaitable<void> ok_group_leaves_on_the_error(tcp::socket &peer,
                                             steady_timer &tick) {
  for (;;) {
    auto [order, error, size, expiry] =
        co_await experimental::make_parallel_group(
            async_read(peer, buffer(frame), asio::deferred),
            tick.async_wait(asio::deferred))
            .async_wait(experimental::wait_for_one(), use_awaitable);
    if (error)
      co_return;
  }
}

awaitable<void> ok_group_waits_for_all(channel<int> &left, channel<int> &right) {
  for (;;)
    co_await experimental::make_parallel_group(left.async_receive(asio::deferred),
                                               right.async_receive(asio::deferred))
        .async_wait(experimental::wait_for_all(), use_awaitable);
}

template <class T>
awaitable<T> with_timeout(awaitable<T> work, steady_timer::duration limit) {
  auto got = co_await (std::move(work) || after(limit));
  if (got.index() == 1)
    throw boost::system::system_error(asio::error::timed_out);
  co_return std::get<0>(std::move(got));
}

awaitable<void> ok_throwing_helper_ends_the_session(tcp::socket peer) {
  try {
    for (;;) {
      co_await with_timeout(async_read(peer, buffer(frame), use_awaitable), 1s);
      co_await with_timeout(async_write(peer, buffer(frame), use_awaitable), 1s);
    }
  } catch (const std::exception &error) {
    std::cerr << error.what();
  }
}

awaitable<void> bad_throwing_helper_is_retried(tcp::socket peer) {
  for (;;)
    try {
      co_await with_timeout(async_read(peer, buffer(frame), use_awaitable), 1s);
      // CHECK: :[[@LINE-1]]:29: warning: 'async_read' can be cancelled halfway, and 'peer' is then used again without the part already taken [async-cancel-unsafe-select]
      // CHECK: :[[@LINE-2]]:16: note: through this call of 'with_timeout'
      // CHECK: :[[@LINE-23]]:40: note: it is raced here
      // CHECK: :[[@LINE-6]]:3: note: this loop comes round again
      // CHECK: :[[@LINE-5]]:29: note: let it finish in a coroutine of its own, or close the stream when it loses
    } catch (const boost::system::system_error &error) {
      if (error.code() != asio::error::timed_out)
        throw;
    }
}

awaitable<void> ok_only_other_errors_are_retried(tcp::socket peer) {
  for (;;)
    try {
      co_await with_timeout(async_read(peer, buffer(frame), use_awaitable), 1s);
    } catch (const boost::system::system_error &error) {
      if (error.code() == asio::error::timed_out)
        throw;
    }
}

class Client : public std::enable_shared_from_this<Client> {
public:
  awaitable<void> ok_reconnect_loop(tcp::resolver::results_type addresses) {
    for (;;) {
      co_await async_connect(peer, addresses, use_awaitable);
      co_await (reader() || heartbeat());
      peer.close();
      co_await after(1s);
    }
  }

  awaitable<void> bad_reader_is_restarted_on_reload() {
    for (;;)
      co_await (reader() || reload.async_wait(nothrow));
      // CHECK: :[[@LINE-1]]:17: warning: 'reader' can be cancelled halfway, and 'peer' is then used again without the part already taken [async-cancel-unsafe-select]
      // CHECK: :[[@LINE+14]]:16: note: 'async_read' is the step that loses
      // CHECK: :[[@LINE-4]]:5: note: this loop comes round again
      // CHECK: :[[@LINE-4]]:17: note: let it finish in a coroutine of its own, or close the stream when it loses
  }

  awaitable<void> ok_stop_helper_closes() {
    auto self = shared_from_this();
    co_await (reader() || heartbeat());
    stop();
  }

private:
  awaitable<void> reader() {
    for (;;)
      co_await async_read(peer, buffer(frame), use_awaitable);
  }
  awaitable<void> heartbeat() {
    for (;;) {
      co_await after(1s);
      co_await async_write(peer, buffer("ping"), use_awaitable);
    }
  }
  void stop() {
    error_code ignored;
    peer.lowest_layer().close(ignored);
  }
  tcp::socket peer;
  steady_timer reload;
};
