// What Asio's work borrows, and when it gets no turn to use it.
// REQUIRES: boost
// RUN: %check_lint %s --checks=-*,async-dangling-borrow

#include "../Inputs/asio.h"
#include <map>

struct Peer {
  awaitable<void> send(std::string_view);
};
using Peers = std::map<int, std::shared_ptr<Peer>>;

void bad_iterator_loop(asio::io_context &loop, Peers &peers) {
  const std::string text(100, 'x');
  const std::string_view view = text;
  for (auto next = peers.begin(), last = peers.end(); next != last; ++next)
    co_spawn(loop, [peer = next->second, view] { return peer->send(view); }, detached);
    // CHECK: :[[@LINE-1]]:5: warning: this work outlives 'text', which it borrows [async-dangling-borrow]
    // CHECK: :[[@LINE+2]]:1: note: 'text' ends here
    // CHECK: :[[@LINE-3]]:5: note: give the work a copy or a share of its own, or await its end first
}

void bad_sequence(tcp::socket &peer, const std::string &body) {
  const std::string header(100, 'x');
  const std::array<asio::const_buffer, 2> both{buffer(header), buffer(body)};
  asio::async_write(peer, both, [](error_code, size_t) {});
  // CHECK: :[[@LINE-1]]:3: warning: this work outlives 'header', which it borrows [async-dangling-borrow]
  // CHECK: :[[@LINE+2]]:1: note: 'header' ends here
  // CHECK: :[[@LINE-3]]:3: note: give the work a copy or a share of its own, or await its end first
}

void good_sequence_is_copied(tcp::socket &peer, const std::shared_ptr<std::string> &body) {
  const std::array<asio::const_buffer, 2> both{buffer("header"), buffer(*body)};
  asio::async_write(peer, both, [body](error_code, size_t) {});
}

struct Reply : std::enable_shared_from_this<Reply> {
  std::string header, body;
  void good_members(tcp::socket &peer) {
    const std::array<asio::const_buffer, 2> both{buffer(header), buffer(body)};
    asio::async_write(peer, both, [self = shared_from_this()](error_code, size_t) {});
  }
};

void good_array_of_bytes(tcp::socket &peer) {
  const auto bytes = std::make_shared<std::array<char, 8>>();
  asio::async_write(peer, buffer(*bytes), [bytes](error_code, size_t) {});
}

awaitable<void> send_both(tcp::socket &peer, std::string_view header, std::string_view body) {
  const std::array<asio::const_buffer, 2> both{buffer(header), buffer(body)};
  co_await asio::async_write(peer, both, use_awaitable);
}

void bad_awaited_sequence(asio::io_context &loop, tcp::socket &peer) {
  const std::string header(100, 'x');
  co_spawn(loop, send_both(peer, header, "body"), detached);
  // CHECK: :[[@LINE-1]]:3: warning: this work outlives 'header', which it borrows [async-dangling-borrow]
  // CHECK: :[[@LINE-7]]:3: note: the work uses it here
  // CHECK: :[[@LINE+2]]:1: note: 'header' ends here
  // CHECK: :[[@LINE-4]]:3: note: give the work a copy or a share of its own, or await its end first
}

awaitable<void> serve(int &served);

void good_failure_before_the_run(asio::io_context &loop, int port) {
  int served = 0;
  co_spawn(loop, serve(served), detached);
  if (port == 0)
    throw std::invalid_argument("no port");
  loop.run();
}

void bad_failure_with_no_run(asio::io_context &loop, int port) {
  int served = 0;
  co_spawn(loop, serve(served), detached);
  // CHECK: :[[@LINE-1]]:3: warning: this work outlives 'served', which it borrows [async-dangling-borrow]
  // CHECK: :[[@LINE+4]]:1: note: 'served' ends here
  // CHECK: :[[@LINE-3]]:3: note: give the work a copy or a share of its own, or await its end first
  if (port == 0)
    throw std::invalid_argument("no port");
}

size_t drive(asio::io_context &);

void good_run_out_of_sight(asio::io_context &loop) {
  int served = 0;
  co_spawn(loop.get_executor(), serve(served), detached);
  drive(loop);
}

void good_run_in_a_condition(asio::io_context &loop) {
  int served = 0;
  co_spawn(loop.get_executor(), serve(served), detached);
  while (drive(loop) != 0) {}
}

struct Listener {
  explicit Listener(asio::io_context &);
};
std::unique_ptr<Listener> listen_on(asio::io_context &);
void inspect(const asio::io_context &);

void bad_loop_is_only_used(asio::io_context &loop) {
  int served = 0;
  co_spawn(loop.get_executor(), serve(served), detached);
  // CHECK: :[[@LINE-1]]:3: warning: this work outlives 'served', which it borrows [async-dangling-borrow]
  // CHECK: :[[@LINE+5]]:1: note: 'served' ends here
  // CHECK: :[[@LINE-3]]:3: note: give the work a copy or a share of its own, or await its end first
  Listener first(loop);
  listen_on(loop);
  inspect(loop);
}

void good_thread_of_the_loop_is_joined(asio::io_context &loop) {
  auto busy = asio::make_work_guard(loop);
  std::thread runner([&] { loop.run(); });
  int served = 0;
  co_spawn(loop, serve(served), detached);
  busy.reset();
  runner.join();
}

struct Runners {
  asio::io_context &loop;
  std::vector<std::thread> threads;
  void add() { threads.emplace_back([this] { loop.run(); }); }
  void join() {
    for (std::thread &each : threads)
      each.join();
  }
};

void good_threads_of_a_class_are_joined(Runners &runners) {
  runners.add();
  int served = 0;
  co_spawn(runners.loop.get_executor(), serve(served), detached);
  runners.join();
}

void bad_other_thread_is_joined(asio::io_context &loop) {
  std::thread other([] {});
  int served = 0;
  co_spawn(loop, serve(served), detached);
  // CHECK: :[[@LINE-1]]:3: warning: this work outlives 'served', which it borrows [async-dangling-borrow]
  // CHECK: :[[@LINE+3]]:1: note: 'served' ends here
  // CHECK: :[[@LINE-3]]:3: note: give the work a copy or a share of its own, or await its end first
  other.join();
}
