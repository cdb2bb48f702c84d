// Whole classes, written the way that servers and clients usually are.
// REQUIRES: boost
// RUN: %check_lint %s --checks=-async-busy-loop,-async-concurrent-io,-async-lost-exception

#include "../Inputs/asio.h"
#include <atomic>
#include <list>
#include <shared_mutex>
#include <unordered_map>

using Clock = std::chrono::steady_clock;
awaitable<void> serve(tcp::socket);
awaitable<int> fetch(std::string);
void handle(std::string_view);
void log(std::string_view);

awaitable<void> after(Clock::duration delay) {
  steady_timer timer(co_await asio::this_coro::executor);
  timer.expires_after(delay);
  co_await timer.async_wait(nothrow);
}

awaitable<void> watchdog(Clock::time_point &deadline) {
  steady_timer timer(co_await asio::this_coro::executor);
  while (deadline > Clock::now()) {
    timer.expires_at(deadline);
    co_await timer.async_wait(use_awaitable);
  }
}

class Connection : public std::enable_shared_from_this<Connection> {
public:
  awaitable<void> bad_message_against_a_heartbeat() {
    while (!closed) {
      auto got = co_await (read_message() || after(1s));
      // CHECK: :[[@LINE-1]]:28: warning: 'read_message' can be cancelled halfway, and 'peer' is then used again without the part already taken [async-cancel-unsafe-select]
      // CHECK: :[[@LINE+180]]:14: note: 'async_read' is the step that loses
      // CHECK: :[[@LINE-4]]:5: note: this loop comes round again
      // CHECK: :[[@LINE-4]]:28: note: let it finish in a coroutine of its own, or close the stream when it loses
      if (auto *text = std::get_if<std::string>(&got))
        handle(*text);
      else
        co_await send("ping");
    }
  }

  awaitable<void> ok_idle_connection_is_closed() {
    while (!closed) {
      auto got = co_await (read_message() || after(1s));
      if (got.index() == 1) {
        log("idle");
        close();
        continue;
      }
      co_await send(std::get<0>(got));
    }
  }

  awaitable<void> ok_helper_closes_on_expiry() {
    for (;;)
      if (auto text = co_await read_or_close())
        handle(*text);
      else
        log("idle");
  }

  awaitable<void> ok_helper_returns_an_error_code() {
    for (;;) {
      auto [error, text] = co_await read_with_status();
      if (error)
        break;
      handle(text);
    }
  }

  awaitable<void> bad_error_code_is_forgiven() {
    for (;;) {
      auto [error, text] = co_await read_with_status();
      // CHECK: :[[@LINE-1]]:37: warning: 'read_message' can be cancelled halfway, and 'peer' is then used again without the part already taken [async-cancel-unsafe-select]
      // CHECK: :[[@LINE+157]]:26: note: through this call of 'read_message'
      // CHECK: :[[@LINE+136]]:14: note: 'async_read' is the step that loses
      // CHECK: :[[@LINE+155]]:41: note: it is raced here
      // CHECK: :[[@LINE-6]]:5: note: this loop comes round again
      // CHECK: :[[@LINE-6]]:37: note: let it finish in a coroutine of its own, or close the stream when it loses
      if (error == asio::error::timed_out)
        continue;
      if (error)
        break;
    }
  }

  awaitable<void> ok_helper_returns_an_enumerator() {
    while (co_await read_step() == Step::More)
      log("more");
  }

  awaitable<void> ok_helper_returns_zero_bytes() {
    while (const std::size_t size = co_await read_or_zero())
      handle({body.data(), size});
  }

  awaitable<void> ok_helper_returns_an_empty_string() {
    for (;;) {
      const std::string text = co_await read_or_empty();
      if (text.empty())
        co_return;
    }
  }

  awaitable<void> ok_helper_returns_a_struct() {
    for (;;) {
      const Outcome outcome = co_await read_outcome();
      if (outcome.expired)
        co_return;
      handle(outcome.text);
    }
  }

  awaitable<void> ok_helper_returns_a_null_pointer() {
    while (auto text = co_await read_or_null())
      handle(*text);
  }

  awaitable<void> ok_atomic_flag_ends_the_loop() {
    while (!stopping.load()) {
      auto got = co_await (read_message() || after(1s));
      if (got.index() == 1)
        stopping.store(true);
    }
  }

  awaitable<void> ok_watchdog_ends_the_session() {
    Clock::time_point deadline = Clock::now() + 1s;
    co_await (echo(deadline) || watchdog(deadline));
    log("done");
    close();
  }

  awaitable<void> ok_socket_is_named_in_a_log_line() {
    auto got = co_await (read_message() || after(1s));
    if (got.index() == 1) {
      log(describe(peer));
      co_return;
    }
    co_await read_message();
  }

  awaitable<void> bad_optional_greeting_then_the_session() {
    co_await (read_message() || after(1s));
    // CHECK: :[[@LINE-1]]:15: warning: 'read_message' can be cancelled halfway, and 'peer' is then used again without the part already taken [async-cancel-unsafe-select]
    // CHECK: :[[@LINE+66]]:14: note: 'async_read' is the step that loses
    // CHECK: :[[@LINE+5]]:14: note: through this call of 'echo'
    // CHECK: :[[@LINE+74]]:30: note: through this call of 'read_message'
    // CHECK: :[[@LINE+63]]:14: note: 'peer' is used again here
    // CHECK: :[[@LINE-6]]:15: note: let it finish in a coroutine of its own, or close the stream when it loses
    Clock::time_point deadline;
    co_await echo(deadline);
  }

  awaitable<void> bad_session_is_spawned_after_a_lost_greeting() {
    co_await (read_message() || after(1s));
    // CHECK: :[[@LINE-1]]:15: warning: 'read_message' can be cancelled halfway, and its object is then used again without the part already taken [async-cancel-unsafe-select]
    // CHECK: :[[@LINE+54]]:14: note: 'async_read' is the step that loses
    // CHECK: :[[@LINE+2]]:35: note: it is used again here
    // CHECK: :[[@LINE-4]]:15: note: let it finish in a coroutine of its own, or close the stream when it loses
    co_spawn(peer.get_executor(), serve(std::move(peer)), detached);
  }

  awaitable<void> ok_queue_is_woken_by_a_timer() {
    while (peer.is_open())
      if (outbox.empty()) {
        co_await (wake.async_wait(nothrow) || after(1s));
      } else {
        co_await send(outbox.front());
        outbox.pop_front();
      }
  }

  awaitable<void> bad_queue_front_is_sent_again() {
    while (!outbox.empty())
      if ((co_await (send(outbox.front()) || after(1s))).index() == 0)
      // CHECK: :[[@LINE-1]]:22: warning: 'send' can be cancelled halfway, and 'peer' is then used again with only a part sent [async-cancel-unsafe-select]
      // CHECK: :[[@LINE+40]]:14: note: 'async_write' is the step that loses
      // CHECK: :[[@LINE-4]]:5: note: this loop comes round again
      // CHECK: :[[@LINE-4]]:22: note: let it finish in a coroutine of its own, or close the stream when it loses
        outbox.pop_front();
  }

  awaitable<void> ok_writer_is_started_for_the_first_message(channel<int> &in) {
    for (;;)
      deliver(std::to_string(co_await in.async_receive(use_awaitable)));
  }

  awaitable<void> bad_writer_for_each_message() {
    for (;;) {
      std::string text = co_await read_message();
      co_spawn(
          peer.get_executor(),
          [self = shared_from_this(), text] { return self->send(text); },
          detached);
      // CHECK: :[[@LINE-4]]:7: warning: a task is started for each message, and nothing caps how many run at once [async-unbounded-spawn]
      // CHECK: :[[@LINE-7]]:5: note: this loop runs as often as input arrives
      // CHECK: :[[@LINE-6]]:7: note: await 'async_send' on a bounded 'concurrent_channel' before each spawn, and call 'try_receive' on it in the completion handler
    }
  }

private:
  enum class Step { More, Expired };
  struct Outcome {
    bool expired = false;
    std::string text;
  };
  static std::string describe(const tcp::socket &);

  awaitable<std::string> read_message() {
    std::uint32_t size;
    co_await async_read(peer, buffer(&size, sizeof size), use_awaitable);
    std::string text(size, '\0');
    co_await async_read(peer, buffer(text), use_awaitable);
    co_return text;
  }
  awaitable<void> send(std::string text) {
    co_await async_write(peer, buffer(text), use_awaitable);
  }
  awaitable<void> echo(Clock::time_point &deadline) {
    for (;; deadline = Clock::now() + 1s)
      co_await send(co_await read_message());
  }
  awaitable<std::optional<std::string>> read_or_close() {
    auto got = co_await (read_message() || after(1s));
    if (got.index() == 0)
      co_return std::get<0>(got);
    close();
    co_return std::nullopt;
  }
  awaitable<std::tuple<error_code, std::string>> read_with_status() {
    auto got = co_await (read_message() || after(1s));
    if (got.index() == 1)
      co_return std::make_tuple(make_error_code(asio::error::timed_out), "");
    co_return std::make_tuple(error_code{}, std::get<0>(got));
  }
  awaitable<Step> read_step() {
    auto got = co_await (read_message() || after(1s));
    co_return got.index() == 0 ? Step::More : Step::Expired;
  }
  awaitable<std::size_t> read_or_zero() {
    auto got = co_await (async_read(peer, buffer(body), use_awaitable) || after(1s));
    co_return got.index() == 0 ? std::get<0>(got) : 0;
  }
  awaitable<std::string> read_or_empty() {
    auto got = co_await (read_message() || after(1s));
    if (got.index() == 1)
      co_return "";
    co_return std::get<0>(got);
  }
  awaitable<Outcome> read_outcome() {
    auto got = co_await (read_message() || after(1s));
    if (got.index() == 1)
      co_return Outcome{.expired = true};
    co_return Outcome{false, std::get<0>(got)};
  }
  awaitable<std::unique_ptr<std::string>> read_or_null() {
    auto got = co_await (read_message() || after(1s));
    if (got.index() == 1)
      co_return nullptr;
    co_return std::make_unique<std::string>(std::get<0>(got));
  }
  void deliver(std::string text) {
    const bool idle = outbox.empty();
    outbox.push_back(std::move(text));
    if (idle)
      co_spawn(peer.get_executor(), drain(), detached);
  }
  awaitable<void> drain() {
    for (; !outbox.empty(); outbox.pop_front())
      co_await send(outbox.front());
  }
  void close() {
    if (std::exchange(closed, true))
      return;
    error_code ignored;
    peer.close(ignored);
  }

  tcp::socket peer;
  steady_timer wake;
  std::array<char, 64> body;
  std::deque<std::string> outbox;
  std::atomic<bool> stopping;
  bool closed = false;
};

class Gateway {
public:
  awaitable<void> bad_accept_against_a_stop_poll() {
    while (!stopping) {
      auto got = co_await (server.async_accept(use_awaitable) ||
                           changes.async_receive(use_awaitable));
      // CHECK: :[[@LINE-2]]:28: warning: 'async_accept' can finish and still lose, which drops what it took from 'server' [async-cancel-unsafe-select]
      // CHECK: :[[@LINE-4]]:5: note: this loop comes round again
      // CHECK: :[[@LINE-4]]:28: note: await it in a coroutine of its own, or use 'make_parallel_group' and read every result
      // CHECK: :[[@LINE-4]]:28: warning: 'async_receive' can finish and still lose, which drops what it took from 'changes' [async-cancel-unsafe-select]
      // CHECK: :[[@LINE-7]]:5: note: this loop comes round again
      // CHECK: :[[@LINE-6]]:28: note: await it in a coroutine of its own, or use 'make_parallel_group' and read every result
      if (got.index() == 0)
        co_spawn(executor, serve(std::get<0>(std::move(got))), detached);
        // CHECK: :[[@LINE-1]]:9: remark: a task is started for each connection, and nothing caps how many run at once [async-unbounded-spawn]
        // CHECK: :[[@LINE-12]]:5: note: this loop runs as often as input arrives
        // CHECK: :[[@LINE-3]]:9: note: await 'async_send' on a bounded 'concurrent_channel' before each spawn, and call 'try_receive' on it in the completion handler
    }
  }

  awaitable<void> ok_limit_from_the_configuration() {
    for (;;) {
      auto [error, peer] = co_await server.async_accept(nothrow);
      if (error)
        continue;
      if (active->load() >= config.max_connections) {
        peer.close();
        continue;
      }
      active->fetch_add(1);
      co_spawn(executor, serve(std::move(peer)),
               [active = active](std::exception_ptr) { active->fetch_sub(1); });
    }
  }

  awaitable<void> ok_limit_is_optional() {
    for (;;) {
      auto peer = co_await server.async_accept(use_awaitable);
      if (config.max_connections != 0 && open >= config.max_connections)
        continue;
      ++open;
      co_spawn(executor, serve(std::move(peer)), [this](auto) { --open; });
    }
  }

  awaitable<void> ok_count_is_read_under_a_lock() {
    for (;;) {
      auto peer = co_await server.async_accept(use_awaitable);
      {
        std::lock_guard lock(mutex);
        if (open == 100)
          continue;
        ++open;
      }
      co_spawn(executor, serve(std::move(peer)), [this](std::exception_ptr) {
        std::lock_guard lock(mutex);
        --open;
      });
    }
  }

  awaitable<void> ok_waits_for_a_completion_at_the_limit() {
    for (int running = 0;; ++running) {
      if (running == 100) {
        co_await changes.async_receive(use_awaitable);
        --running;
      }
      co_spawn(executor, serve(co_await server.async_accept(use_awaitable)),
               [this](std::exception_ptr) { changes.try_send(error_code{}, 0); });
    }
  }

  awaitable<void> ok_free_list_of_slots() {
    for (;;) {
      auto peer = co_await server.async_accept(use_awaitable);
      if (free_slots.empty())
        continue;
      const int slot = free_slots.back();
      free_slots.pop_back();
      co_spawn(executor, serve(std::move(peer)),
               [this, slot](std::exception_ptr) { free_slots.push_back(slot); });
    }
  }

  awaitable<void> bad_statistics_are_no_cap() {
    for (;;) {
      auto peer = co_await server.async_accept(use_awaitable);
      if (++open % 1000 == 0)
        log("another thousand");
      if (!peer.remote_endpoint().address().is_loopback())
        continue;
      co_spawn(executor, serve(std::move(peer)), [this](auto) { --open; });
      // CHECK: :[[@LINE-1]]:7: remark: a task is started for each connection, and nothing caps how many run at once [async-unbounded-spawn]
      // CHECK: :[[@LINE-8]]:5: note: this loop runs as often as input arrives
      // CHECK: :[[@LINE-3]]:7: note: await 'async_send' on a bounded 'concurrent_channel' before each spawn, and call 'try_receive' on it in the completion handler
    }
  }

  awaitable<void> bad_failures_end_the_loop() {
    for (int failures = 0; failures < 5;) {
      auto [error, peer] = co_await server.async_accept(nothrow);
      if (error)
        ++failures;
      else
        co_spawn(executor, serve(std::move(peer)), detached);
        // CHECK: :[[@LINE-1]]:9: remark: a task is started for each connection, and nothing caps how many run at once [async-unbounded-spawn]
        // CHECK: :[[@LINE-7]]:5: note: this loop runs as often as input arrives
        // CHECK: :[[@LINE-3]]:9: note: await 'async_send' on a bounded 'concurrent_channel' before each spawn, and call 'try_receive' on it in the completion handler
    }
  }

  awaitable<void> bad_round_robin(std::vector<asio::io_context> &contexts) {
    for (std::size_t next = 0;; ++next) {
      if (next == contexts.size())
        next = 0;
      auto peer = co_await server.async_accept(use_awaitable);
      co_spawn(contexts[next], serve(std::move(peer)), detached);
      // CHECK: :[[@LINE-1]]:7: remark: a task is started for each connection, and nothing caps how many run at once [async-unbounded-spawn]
      // CHECK: :[[@LINE-6]]:5: note: this loop runs as often as input arrives
      // CHECK: :[[@LINE-3]]:7: note: await 'async_send' on a bounded 'concurrent_channel' before each spawn, and call 'try_receive' on it in the completion handler
    }
  }

  awaitable<void> bad_blocklist_is_no_cap() {
    for (;;) {
      auto peer = co_await server.async_accept(use_awaitable);
      if (cache.count(peer.remote_endpoint().address().to_string()) > 0)
        continue;
      co_spawn(executor, serve(std::move(peer)), detached);
      // CHECK: :[[@LINE-1]]:7: remark: a task is started for each connection, and nothing caps how many run at once [async-unbounded-spawn]
      // CHECK: :[[@LINE-6]]:5: note: this loop runs as often as input arrives
      // CHECK: :[[@LINE-3]]:7: note: await 'async_send' on a bounded 'concurrent_channel' before each spawn, and call 'try_receive' on it in the completion handler
    }
  }

  awaitable<void> bad_loop_until_a_deadline(Clock::time_point end) {
    while (Clock::now() < end)
      co_spawn(executor, serve(co_await server.async_accept(use_awaitable)),
               detached);
      // CHECK: :[[@LINE-2]]:7: remark: a task is started for each connection, and nothing caps how many run at once [async-unbounded-spawn]
      // CHECK: :[[@LINE-4]]:5: note: this loop runs as often as input arrives
      // CHECK: :[[@LINE-4]]:7: note: await 'async_send' on a bounded 'concurrent_channel' before each spawn, and call 'try_receive' on it in the completion handler
  }

  awaitable<void> bad_spawn_is_posted() {
    for (;;) {
      auto peer = co_await server.async_accept(use_awaitable);
      asio::post(executor, [this, peer = std::move(peer)]() mutable {
        co_spawn(executor, serve(std::move(peer)), detached);
        // CHECK: :[[@LINE-1]]:9: remark: a task is started for each connection, and nothing caps how many run at once [async-unbounded-spawn]
        // CHECK: :[[@LINE-5]]:5: note: this loop runs as often as input arrives
        // CHECK: :[[@LINE-3]]:9: note: await 'async_send' on a bounded 'concurrent_channel' before each spawn, and call 'try_receive' on it in the completion handler
      });
    }
  }

  awaitable<void> ok_one_task_for_each_configured_upstream() {
    co_await changes.async_receive(use_awaitable);
    for (const std::string &name : config.upstreams)
      co_spawn(executor, fetch(name), detached);
  }

  awaitable<void> ok_fan_out_is_counted_back_in() {
    for (;;) {
      co_await after(1s);
      for (const std::string &name : config.upstreams)
        co_spawn(executor, fetch(name), [this](std::exception_ptr, int value) {
          changes.try_send(error_code{}, value);
        });
      for (std::size_t i = 0; i < config.upstreams.size(); ++i)
        co_await changes.async_receive(use_awaitable);
    }
  }

  awaitable<int> bad_cache_is_filled_under_the_lock(std::string key) {
    {
      std::shared_lock reader(mutex);
      if (auto found = cache.find(key); found != cache.end())
        co_return found->second;
    }
    std::unique_lock writer(mutex);
    co_return cache[key] = co_await fetch(key);
    // CHECK: :[[@LINE-1]]:28: warning: lock 'writer' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
    // CHECK: :[[@LINE-3]]:22: note: the lock is taken here
    // CHECK: :[[@LINE-3]]:28: note: release the lock before suspending, or use a mutex that is awaited
  }

  awaitable<int> ok_cache_is_filled_between_the_locks(std::string key) {
    if (std::shared_lock reader(mutex); cache.contains(key))
      co_return cache.at(key);
    const int value = co_await fetch(key);
    std::unique_lock writer(mutex);
    co_return cache.try_emplace(key, value).first->second;
  }

  awaitable<int> ok_each_attempt_makes_a_request(std::string key) {
    std::optional<awaitable<int>> request;
    for (;;) {
      if (!request)
        request.emplace(fetch(key));
      auto got = co_await (std::move(*request) || after(1s));
      request.reset();
      if (got.index() == 0)
        co_return std::get<0>(got);
    }
  }

  awaitable<void> ok_pending_requests_by_key() {
    for (auto &[key, request] : pending)
      cache[key] = co_await std::move(request);
    pending.clear();
  }

  awaitable<void> ok_pending_requests_are_erased() {
    for (auto next = pending.begin(); next != pending.end();) {
      co_await std::move(next->second);
      next = pending.erase(next);
    }
  }

  awaitable<void> ok_pending_request_for_each_key(std::vector<std::string> keys) {
    for (const std::string &key : keys)
      co_await std::move(pending.at(key));
  }

private:
  struct {
    int max_connections;
    std::vector<std::string> upstreams;
  } config;
  asio::any_io_executor executor;
  tcp::acceptor server;
  channel<int> changes;
  std::shared_ptr<std::atomic<int>> active;
  std::shared_mutex mutex;
  std::unordered_map<std::string, int> cache;
  std::map<std::string, awaitable<int>> pending;
  std::vector<int> free_slots;
  int open = 0;
  bool stopping = false;
};
