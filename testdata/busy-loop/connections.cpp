// Loops that try to connect or to accept, through helpers too.
// REQUIRES: boost
// RUN: %check_lint %s --checks=async-busy-loop

#include "../Inputs/asio.h"

awaitable<void> serve(tcp::socket);
std::optional<tcp::endpoint> next_peer();
void log(const char *);

struct Node {
  tcp::acceptor acceptor;
  tcp::resolver resolver;
  tcp::socket link;
  tcp::endpoint home;
  asio::steady_timer pause;

  awaitable<void> accept_one() { co_await serve(co_await acceptor.async_accept(use_awaitable)); }
  awaitable<std::optional<tcp::socket>> try_accept() {
    auto [error, client] = co_await acceptor.async_accept(asio::as_tuple(use_awaitable));
    if (error)
      co_return std::nullopt;
    co_return std::move(client);
  }
  awaitable<bool> try_connect() {
    boost::system::error_code error;
    co_await link.async_connect(home, asio::redirect_error(use_awaitable, error));
    co_return !error;
  }
  awaitable<void> visit(tcp::endpoint peer) {
    tcp::socket stream(acceptor.get_executor());
    co_await stream.async_connect(peer, use_awaitable);
    co_await serve(std::move(stream));
  }

  awaitable<void> bad_helper_throws() {
    for (;;)
    // CHECK: :[[@LINE-1]]:5: warning: this loop tries 'accept_one' again at once after an error, and spins as long as the error lasts [async-busy-loop]
    // CHECK: :[[@LINE+4]]:18: note: through this call of 'accept_one'
    // CHECK: :[[@LINE-22]]:67: note: it fails here
    // CHECK: :[[@LINE-4]]:5: note: await a timer before the next attempt, or leave the loop
      try {
        co_await accept_one();
      } catch (const boost::system::system_error &error) {
        log(error.what());
      }
  }
  awaitable<void> bad_helper_returns_nothing() {
    for (;;) {
      auto client = co_await try_accept();
      if (!client)
        continue;
        // CHECK: :[[@LINE-1]]:9: warning: this loop tries 'try_accept' again at once after an error, and spins as long as the error lasts [async-busy-loop]
        // CHECK: :[[@LINE-4]]:30: note: through this call of 'try_accept'
        // CHECK: :[[@LINE-35]]:46: note: it fails here
        // CHECK: :[[@LINE-4]]:9: note: await a timer before the next attempt, or leave the loop
      co_await serve(std::move(*client));
    }
  }
  awaitable<void> bad_helper_returns_false() {
    for (;;) {
      if (!co_await try_connect())
        continue;
        // CHECK: :[[@LINE-1]]:9: warning: this loop tries 'try_connect' again at once after an error, and spins as long as the error lasts [async-busy-loop]
        // CHECK: :[[@LINE-3]]:21: note: through this call of 'try_connect'
        // CHECK: :[[@LINE-39]]:19: note: it fails here
        // CHECK: :[[@LINE-4]]:9: note: await a timer before the next attempt, or leave the loop
      co_await serve(std::move(link));
    }
  }
  awaitable<void> bad_new_socket_each_time() {
    for (;;)
    // CHECK: :[[@LINE-1]]:5: warning: this loop tries 'visit' again at once after an error, and spins as long as the error lasts [async-busy-loop]
    // CHECK: :[[@LINE+4]]:18: note: through this call of 'visit'
    // CHECK: :[[@LINE-43]]:21: note: it fails here
    // CHECK: :[[@LINE-4]]:5: note: await a timer before the next attempt, or leave the loop
      try {
        co_await visit(home);
      } catch (...) {
      }
  }
  awaitable<void> bad_each_address(tcp::resolver::results_type addresses) {
    for (;;)
    // CHECK: :[[@LINE-1]]:5: warning: this loop tries to connect again at once after an error, and spins as long as the error lasts [async-busy-loop]
    // CHECK: :[[@LINE+3]]:9: note: it fails here
    // CHECK: :[[@LINE-3]]:5: note: await a timer before the next attempt, or leave the loop
      try {
        co_await asio::async_connect(link, addresses, use_awaitable);
        co_return;
      } catch (...) {
      }
  }
  awaitable<void> bad_lookup_and_connect_are_one_attempt() {
    for (;;)
    // CHECK: :[[@LINE-1]]:5: warning: this loop tries 'async_resolve' again at once after an error, and spins as long as the error lasts [async-busy-loop]
    // CHECK: :[[@LINE+3]]:44: note: it fails here
    // CHECK: :[[@LINE-3]]:5: note: await a timer before the next attempt, or leave the loop
      try {
        auto addresses = co_await resolver.async_resolve("home", "80", use_awaitable);
        co_await asio::async_connect(link, addresses, use_awaitable);
        co_return;
      } catch (...) {
      }
  }

  awaitable<void> good_pause_comes_first() {
    for (;;) {
      co_await pause.async_wait(use_awaitable);
      try {
        co_await link.async_connect(home, use_awaitable);
        co_return;
      } catch (...) {
      }
    }
  }
  awaitable<void> good_one_attempt_for_each_client() {
    for (;;) {
      auto client = co_await acceptor.async_accept(use_awaitable);
      try {
        co_await link.async_connect(home, use_awaitable);
      } catch (...) {
      }
    }
  }
  awaitable<void> good_pause_after_the_handler() {
    for (;;) {
      bool failed = false;
      try {
        co_await visit(home);
      } catch (...) {
        failed = true;
      }
      if (failed)
        co_await pause.async_wait(use_awaitable);
    }
  }
  awaitable<void> good_only_success_goes_on_at_once() {
    for (;;)
      if (!co_await try_connect())
        co_await pause.async_wait(use_awaitable);
  }
  awaitable<void> good_other_peers(std::deque<tcp::endpoint> &peers, std::istream &names) {
    while (const auto peer = next_peer())
      try {
        co_await visit(*peer);
      } catch (...) {
      }
    for (std::string name; names >> name;)
      try {
        co_await resolver.async_resolve(name, "80", use_awaitable);
      } catch (...) {
      }
    for (;;) {
      if (peers.empty())
        co_return;
      const tcp::endpoint peer = peers.front();
      peers.pop_front();
      try {
        co_await visit(peer);
      } catch (...) {
      }
    }
  }
};

awaitable<void> bad_reads_a_closed_channel(channel<int> &jobs, const bool &running) {
  while (running)
  // CHECK: :[[@LINE-1]]:3: warning: this loop tries 'async_receive' again at once after an error, and spins as long as the error lasts [async-busy-loop]
  // CHECK: :[[@LINE+3]]:21: note: it fails here
  // CHECK: :[[@LINE-3]]:3: note: await a timer before the next attempt, or leave the loop
    try {
      co_await jobs.async_receive(use_awaitable);
    } catch (...) {
    }
}

awaitable<void> good_ends_with_its_channel(channel<int> &jobs) {
  while (jobs.is_open())
    try {
      co_await jobs.async_receive(use_awaitable);
    } catch (...) {
    }
}

struct Refused : std::exception {};

struct Reader {
  tcp::socket peer;
  bool running = true;
  int errors = 0;
  std::function<void(error_code)> on_error;
  char block[64];

  void halt() { running = false; }
  void count() { ++errors; }

  awaitable<void> bad_callee_only_counts() {
    while (running)
    // CHECK: :[[@LINE-1]]:5: warning: this loop tries 'async_read_some' again at once after an error, and spins as long as the error lasts [async-busy-loop]
    // CHECK: :[[@LINE+2]]:52: note: it fails here
    // CHECK: :[[@LINE-3]]:5: note: await a timer before the next attempt, or leave the loop
      if (const auto [error, size] = co_await peer.async_read_some(buffer(block), nothrow); error)
        count();
  }
  awaitable<void> good_callee_ends_it() {
    while (running)
      if (const auto [error, size] = co_await peer.async_read_some(buffer(block), nothrow); error)
        halt();
  }
  awaitable<void> good_callback_may_end_it() {
    while (running)
      if (const auto [error, size] = co_await peer.async_read_some(buffer(block), nothrow); error)
        on_error(error);
  }
  awaitable<void> good_catches_only_its_own(tcp::acceptor &acceptor) {
    for (;;)
      try {
        co_await serve(co_await acceptor.async_accept(use_awaitable));
      } catch (const Refused &) {
      }
  }
};

struct Dialler {
  enum { dialling, resting } state;
  tcp::socket line;
  steady_timer pause;

  awaitable<void> good_failure_changes_the_state(tcp::endpoint peer) {
    for (;;)
      if (state == dialling) {
        if (const auto [error] = co_await line.async_connect(peer, nothrow); error)
          state = resting;
      } else {
        co_await pause.async_wait(use_awaitable);
        state = dialling;
      }
  }
  awaitable<void> good_next_port(tcp::endpoint peer) {
    for (;;)
      try {
        co_await line.async_connect(peer, use_awaitable);
        co_return;
      } catch (...) {
        peer.port(peer.port() + 1);
      }
  }
};
