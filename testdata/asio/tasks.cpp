// Spawns, locks, second awaits, borrows and blocking calls in Asio.
// REQUIRES: boost
// RUN: %check_lint %s --checks=-async-busy-loop

#include "../Inputs/asio.h"
#include <boost/asio/experimental/promise.hpp>
#include <boost/asio/experimental/use_promise.hpp>
#include <future>

using Slots = experimental::channel<void(error_code)>;
awaitable<void> session(tcp::socket);
awaitable<int> work(int);
asio::io_context context;

awaitable<void> bad_accept_into_a_socket(tcp::acceptor &server) {
  for (;;) {
    tcp::socket peer(context);
    error_code error;
    co_await server.async_accept(peer, redirect_error(use_awaitable, error));
    if (!error)
      co_spawn(context, session(std::move(peer)), detached);
      // CHECK: :[[@LINE-1]]:7: remark: a task is started for each connection, and nothing caps how many run at once [async-unbounded-spawn]
      // CHECK: :[[@LINE-7]]:3: note: this loop runs as often as input arrives
      // CHECK: :[[@LINE-3]]:7: note: await 'async_send' on a bounded 'concurrent_channel' before each spawn, and call 'try_receive' on it in the completion handler
  }
}

awaitable<void> bad_each_datagram(udp::socket &peer) {
  std::array<char, 64> data;
  for (udp::endpoint from; peer.is_open();) {
    co_await peer.async_receive_from(buffer(data), from, asio::deferred);
    co_spawn(
        context, [data]() -> awaitable<void> { co_await work(data[0]); },
        [](std::exception_ptr) {});
    // CHECK: :[[@LINE-3]]:5: warning: a task is started for each message, and nothing caps how many run at once [async-unbounded-spawn]
    // CHECK: :[[@LINE-6]]:3: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-5]]:5: note: await 'async_send' on a bounded 'concurrent_channel' before each spawn, and call 'try_receive' on it in the completion handler
  }
}

awaitable<void> bad_each_line(tcp::socket peer) {
  for (std::string text;;) {
    auto [error, size] = co_await async_read_until(
        peer, asio::dynamic_buffer(text), '\n', nothrow);
    if (error)
      break;
    co_spawn(asio::make_strand(context), work(std::stoi(text)), detached);
    // CHECK: :[[@LINE-1]]:5: warning: a task is started for each message, and nothing caps how many run at once [async-unbounded-spawn]
    // CHECK: :[[@LINE-7]]:3: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-3]]:5: note: await 'async_send' on a bounded 'concurrent_channel' before each spawn, and call 'try_receive' on it in the completion handler
    text.erase(0, size);
  }
}

awaitable<void> bad_count_from_the_wire(tcp::socket peer) {
  std::uint32_t count = 0;
  co_await async_read(peer, buffer(&count, sizeof count), use_awaitable);
  for (std::uint32_t i = 0; i < ntohl(count); ++i)
    co_spawn(context, work(i), detached);
    // CHECK: :[[@LINE-1]]:5: remark: a task is started for each round of the loop, and nothing caps how many run at once [async-unbounded-spawn]
    // CHECK: :[[@LINE-3]]:3: note: a value that was awaited decides how often this loop runs
    // CHECK: :[[@LINE-3]]:5: note: await 'async_send' on a bounded 'concurrent_channel' before each spawn, and call 'try_receive' on it in the completion handler
}

void bad_blocking_accept_loop(tcp::acceptor &server) {
  for (;;)
    co_spawn(context, session(server.accept()), detached);
    // CHECK: :[[@LINE-1]]:5: remark: a task is started for each connection, and nothing caps how many run at once [async-unbounded-spawn]
    // CHECK: :[[@LINE-3]]:3: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-3]]:5: note: await 'async_send' on a bounded 'concurrent_channel' before each spawn, and call 'try_receive' on it in the completion handler
}

awaitable<void> bad_futures_are_dropped(channel<int> &jobs) {
  for (;;) {
    const int id = co_await jobs.async_receive(use_awaitable);
    co_spawn(context, work(id), asio::use_future);
    // CHECK: :[[@LINE-1]]:5: warning: a task is started for each message, and nothing caps how many run at once [async-unbounded-spawn]
    // CHECK: :[[@LINE-4]]:3: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-3]]:5: note: await 'async_send' on a bounded 'concurrent_channel' before each spawn, and call 'try_receive' on it in the completion handler
  }
}

awaitable<void> ok_awaited_spawn(channel<int> &jobs, asio::thread_pool &pool) {
  for (;;) {
    const int id = co_await jobs.async_receive(use_awaitable);
    co_await co_spawn(pool, work(id), use_awaitable);
    co_await co_spawn(pool, work(id), nothrow);
  }
}

void ok_future_is_waited_for(tcp::acceptor &server) {
  for (;;)
    co_spawn(context, session(server.accept()), asio::use_future).get();
}

void ok_context_is_run_each_round(tcp::acceptor &server) {
  for (;;) {
    co_spawn(context, session(server.accept()), detached);
    context.run();
    context.restart();
  }
}

void ok_context_is_restarted_after_an_exception() {
  for (;;)
    try {
      co_spawn(context, work(0), detached);
      context.run();
      break;
    } catch (const std::exception &) {
    }
}

awaitable<void> ok_pool_of_workers(tcp::acceptor &server, int workers) {
  for (int i = 0; i < workers; ++i)
    co_spawn(
        co_await asio::this_coro::executor,
        [&]() -> awaitable<void> {
          for (;;)
            co_await session(co_await server.async_accept(use_awaitable));
        },
        detached);
}

awaitable<void> ok_one_listener_for_each_address(tcp::resolver &resolver) {
  for (const auto &address :
       co_await resolver.async_resolve("localhost", "80", use_awaitable))
    co_spawn(context, work(address.endpoint().port()), detached);
}

awaitable<void> ok_handler_frees_the_slot(tcp::acceptor &server, Slots &slots) {
  for (;;) {
    co_await slots.async_send(error_code{}, use_awaitable);
    co_spawn(context, session(co_await server.async_accept(use_awaitable)),
             bind_executor(context, [&](std::exception_ptr) {
               slots.try_receive([](auto...) {});
             }));
  }
}

awaitable<void> ok_sheds_when_the_channel_is_full(tcp::acceptor &server) {
  auto slots = std::make_shared<Slots>(context, 100);
  for (;;) {
    auto peer = co_await server.async_accept(use_awaitable);
    if (!slots->try_send(error_code{}))
      continue;
    co_spawn(
        context,
        [slots, peer = std::move(peer)]() mutable -> awaitable<void> {
          co_await session(std::move(peer));
          co_await slots->async_receive(use_awaitable);
        },
        detached);
  }
}

awaitable<void> ok_deleter_frees_the_slot(tcp::acceptor &server, Slots &slots) {
  for (;;) {
    co_await slots.async_send(error_code{}, use_awaitable);
    std::shared_ptr<void> slot(
        nullptr, [&](void *) { slots.try_receive([](error_code) {}); });
    co_spawn(context, session(co_await server.async_accept(use_awaitable)),
             [slot](std::exception_ptr) {});
  }
}

awaitable<void> limited(tcp::socket peer, Slots &slots) {
  co_await slots.async_send(error_code{}, use_awaitable);
  co_await session(std::move(peer));
  co_await slots.async_receive(use_awaitable);
}
awaitable<void> bad_slot_taken_in_the_task(tcp::acceptor &server, Slots &slots) {
  for (;;) {
    auto peer = co_await server.async_accept(use_awaitable);
    co_spawn(context, limited(std::move(peer), slots), detached);
    // CHECK: :[[@LINE-1]]:5: remark: a task is started for each connection, and nothing caps how many run at once: a task that waits for its permit is already in flight [async-unbounded-spawn]
    // CHECK: :[[@LINE-4]]:3: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-3]]:23: note: through this call of 'limited'
    // CHECK: :[[@LINE-11]]:18: note: the task takes its permit here
    // CHECK: :[[@LINE-5]]:5: note: await 'async_send' on a bounded 'concurrent_channel' before each spawn, and call 'try_receive' on it in the completion handler
  }
}

class Server {
public:
  awaitable<void> ok_timer_as_a_condition_variable() {
    for (;;) {
      while (sessions.size() >= 100)
        co_await freed.async_wait(nothrow);
      auto next = std::make_shared<Session>(
          *this, co_await server.async_accept(use_awaitable));
      next->start();
    }
  }

  awaitable<void> bad_registry_is_never_tested() {
    for (;;) {
      auto peer = co_await server.async_accept(use_awaitable);
      std::make_shared<Session>(*this, std::move(peer))->start();
      // CHECK: :[[@LINE-1]]:58: remark: a task is started for each connection, and nothing caps how many run at once [async-unbounded-spawn]
      // CHECK: :[[@LINE+12]]:7: note: the task is started here
      // CHECK: :[[@LINE-5]]:5: note: this loop runs as often as input arrives
      // CHECK: :[[@LINE-4]]:58: note: await 'async_send' on a bounded 'concurrent_channel' before each spawn, and call 'try_receive' on it in the completion handler
    }
  }

private:
  struct Session : std::enable_shared_from_this<Session> {
    Session(Server &owner, tcp::socket peer)
        : owner(owner), peer(std::move(peer)) {}
    void start() {
      owner.sessions.insert(shared_from_this());
      co_spawn(context, [self = shared_from_this()] { return self->run(); },
               detached);
    }
    awaitable<void> run() {
      co_await session(std::move(peer));
      owner.sessions.erase(shared_from_this());
      owner.freed.cancel();
    }
    Server &owner;
    tcp::socket peer;
  };
  tcp::acceptor server;
  steady_timer freed;
  std::set<std::shared_ptr<Session>> sessions;
};

awaitable<void> bad_promises_are_kept(channel<int> &jobs) {
  using experimental::use_promise;
  std::vector<decltype(co_spawn(context, work(0), use_promise))> running;
  for (;;) {
    const int id = co_await jobs.async_receive(use_awaitable);
    running.push_back(co_spawn(context, work(id), use_promise));
    // CHECK: :[[@LINE-1]]:23: warning: a task is started for each message, and nothing caps how many run at once [async-unbounded-spawn]
    // CHECK: :[[@LINE-4]]:3: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-3]]:23: note: await 'async_send' on a bounded 'concurrent_channel' before each spawn, and call 'try_receive' on it in the completion handler
  }
}

awaitable<void> ok_promise_is_cancelled_by_its_drop(channel<int> &jobs) {
  for (;;) {
    auto progress = co_spawn(context, work(0), experimental::use_promise);
    co_await jobs.async_receive(use_awaitable);
  }
}

std::mutex mutex;

awaitable<void> bad_post_under_a_lock() {
  std::scoped_lock lock(mutex);
  co_await asio::post(context, use_awaitable);
  // CHECK: :[[@LINE-1]]:3: warning: lock 'lock' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-3]]:20: note: the lock is taken here
  // CHECK: :[[@LINE-3]]:3: note: release the lock before suspending, or use a mutex that is awaited
}

awaitable<void> bad_deferred_under_a_lock(steady_timer &timer) {
  std::unique_lock lock(mutex);
  co_await timer.async_wait(asio::deferred);
  // CHECK: :[[@LINE-1]]:3: warning: lock 'lock' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-3]]:20: note: the lock is taken here
  // CHECK: :[[@LINE-3]]:3: note: release the lock before suspending, or use a mutex that is awaited
}

awaitable<void> ok_this_coro_never_suspends() {
  std::scoped_lock lock(mutex);
  auto executor = co_await asio::this_coro::executor;
  co_await asio::this_coro::cancellation_state;
  co_await asio::this_coro::reset_cancellation_state();
  co_await asio::this_coro::throw_if_cancelled(false);
  co_spawn(executor, work(0), detached);
}

awaitable<void> bad_awaitable_twice() {
  auto reply = work(0);
  co_await std::move(reply);
  co_await std::move(reply);
  // CHECK: :[[@LINE-1]]:3: warning: 'reply' is awaited after it has completed, and has no result left to give [async-await-after-completion]
  // CHECK: :[[@LINE-3]]:3: note: it is first awaited here
  // CHECK: :[[@LINE-3]]:3: note: keep the first result, or make a new task
}

awaitable<void> bad_awaitable_raced_in_a_loop(steady_timer &tick) {
  auto reply = work(0);
  for (;;) {
    auto got = co_await (std::move(reply) || tick.async_wait(use_awaitable));
    // CHECK: :[[@LINE-1]]:26: warning: 'reply' is awaited after it was moved from, and has no result left to give [async-await-after-completion]
    // CHECK: :[[@LINE-2]]:26: note: it is moved from here
    // CHECK: :[[@LINE-3]]:26: note: keep the first result, or make a new task
    if (got.index() == 0)
      break;
  }
}

awaitable<void> ok_valid_guards_the_await(awaitable<int> reply, int rounds) {
  while (rounds-- > 0)
    if (reply.valid())
      co_await std::move(reply);
}

awaitable<void> ok_awaitables_are_chained(std::vector<int> ids) {
  awaitable<void> all = []() -> awaitable<void> { co_return; }();
  for (int id : ids)
    all = std::move(all) && [](int id) -> awaitable<void> {
      co_await work(id);
    }(id);
  co_await std::move(all);
}

awaitable<void> ok_deferred_operation_is_reused(steady_timer &tick) {
  auto wait = tick.async_wait(asio::deferred);
  for (;;)
    co_await wait(use_awaitable);
}

awaitable<void> bad_promise_twice() {
  auto reply = co_spawn(context, work(0), experimental::use_promise);
  co_await reply(use_awaitable);
  co_await reply(use_awaitable);
  // CHECK: :[[@LINE-1]]:12: warning: 'reply' is awaited after it has completed, and has no result left to give [async-await-after-completion]
  // CHECK: :[[@LINE-3]]:12: note: it is first awaited here
  // CHECK: :[[@LINE-3]]:12: note: keep the first result, or make a new task
}

awaitable<void> ok_race_cancels_and_joins(steady_timer &limit) {
  co_await (co_spawn(context, work(0), use_awaitable) ||
            limit.async_wait(use_awaitable));
}

// async-blocking-call

awaitable<void> bad_synchronous_calls(tcp::socket &peer, tcp::resolver &names,
                                      steady_timer &pause, std::string &line) {
  asio::connect(peer,
  // CHECK: :[[@LINE-1]]:3: warning: 'connect' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:3: note: await an asynchronous form of the call, or run it on a pool for blocking work
                names.resolve("localhost", "80"));
                // CHECK: :[[@LINE-1]]:23: warning: 'resolve' blocks the thread, and with it every task that runs there [async-blocking-call]
                // CHECK: :[[@LINE-2]]:23: note: await an asynchronous form of the call, or run it on a pool for blocking work
  asio::read_until(peer, asio::dynamic_buffer(line), '\n');
  // CHECK: :[[@LINE-1]]:3: warning: 'read_until' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:3: note: await an asynchronous form of the call, or run it on a pool for blocking work
  peer.write_some(buffer(line));
  // CHECK: :[[@LINE-1]]:8: warning: 'write_some' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:8: note: await an asynchronous form of the call, or run it on a pool for blocking work
  pause.wait();
  // CHECK: :[[@LINE-1]]:9: warning: 'wait' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:9: note: await an asynchronous form of the call, or run it on a pool for blocking work
  co_return;
}

awaitable<void> ok_non_blocking_mode(tcp::socket &peer, std::string &line) {
  peer.non_blocking(true);
  error_code error;
  peer.write_some(buffer(line), error);
  co_return;
}

awaitable<void> bad_blocking_mode(tcp::socket &peer, std::string &line) {
  peer.non_blocking(false);
  peer.write_some(buffer(line));
  // CHECK: :[[@LINE-1]]:8: warning: 'write_some' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:8: note: await an asynchronous form of the call, or run it on a pool for blocking work
  co_return;
}

class NonBlockingPeer {
public:
  explicit NonBlockingPeer(tcp::socket accepted) : peer(std::move(accepted)) {
    peer.non_blocking(true);
  }
  awaitable<std::size_t> ok_mode_is_set_by_the_constructor(std::string &line) {
    co_return peer.write_some(buffer(line));
  }

private:
  tcp::socket peer;
};

awaitable<void> ok_read_after_readiness(tcp::socket &peer, std::string &line) {
  co_await peer.async_wait(tcp::socket::wait_read, use_awaitable);
  peer.read_some(buffer(line));
}

awaitable<void> ok_bytes_are_available(tcp::socket &peer, std::string &line) {
  if (peer.available() != 0)
    peer.read_some(buffer(line));
  co_return;
}

awaitable<int> bad_future_of_a_spawn() {
  co_return co_spawn(context, work(1), asio::use_future).get();
  // CHECK: :[[@LINE-1]]:58: warning: 'get' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:58: note: await an asynchronous form of the call, or run it on a pool for blocking work
}

awaitable<void> bad_nested_loop(asio::io_context &inner) {
  inner.poll();
  inner.run();
  // CHECK: :[[@LINE-1]]:9: warning: 'run' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:9: note: await an asynchronous form of the call, or run it on a pool for blocking work
  co_return;
}

awaitable<void> ok_spawned_on_a_pool(asio::thread_pool &pool) {
  co_await co_spawn(
      pool,
      []() -> awaitable<void> {
        std::this_thread::sleep_for(1s);
        co_return;
      },
      use_awaitable);
}

awaitable<void> ok_posted_to_a_pool(asio::thread_pool &pool) {
  asio::post(pool, [] { std::this_thread::sleep_for(1s); });
  co_return;
}

// async-dangling-borrow

awaitable<void> send_line(tcp::socket &peer, std::string_view line) {
  co_await async_write(peer, buffer(line), use_awaitable);
}

awaitable<void> bad_socket_is_lent_to_its_session(tcp::acceptor &server) {
  tcp::socket peer = co_await server.async_accept(use_awaitable);
  co_spawn(context, send_line(peer, "hello"), detached);
  // CHECK: :[[@LINE-1]]:3: warning: this work outlives 'peer', which it borrows [async-dangling-borrow]
  // CHECK: :[[@LINE-7]]:3: note: the work uses it here
  // CHECK: :[[@LINE+2]]:1: note: 'peer' ends here
  // CHECK: :[[@LINE-4]]:3: note: give the work a copy or a share of its own, or await its end first
}

awaitable<std::size_t> bad_buffer_of_a_returned_write(tcp::socket &peer) {
  const std::string line = "hello";
  return async_write(peer, buffer(line), use_awaitable);
  // CHECK: :[[@LINE-1]]:10: warning: this work outlives 'line', which it borrows [async-dangling-borrow]
  // CHECK: :[[@LINE+2]]:1: note: 'line' ends here
  // CHECK: :[[@LINE-3]]:10: note: give the work a copy or a share of its own, or await its end first
}

awaitable<void> ok_spawn_is_awaited(tcp::socket &peer, std::string line) {
  co_await co_spawn(context, send_line(peer, line), use_awaitable);
}

void ok_context_runs_first(tcp::socket &peer, std::string line) {
  co_spawn(context, send_line(peer, line), detached);
  context.run();
}

void bad_closure_is_called(tcp::socket &peer, std::string line) {
  const auto send = [&peer, line]() -> awaitable<void> {
    co_await send_line(peer, line);
  };
  co_spawn(context, send(), detached);
  // CHECK: :[[@LINE-1]]:3: warning: this coroutine lambda outlives its closure 'send', which holds its captures [async-dangling-borrow]
  // CHECK: :[[@LINE-35]]:3: note: the work uses it here
  // CHECK: :[[@LINE+2]]:1: note: its closure 'send' ends here
  // CHECK: :[[@LINE-4]]:3: note: pass the captures as parameters, or keep the lambda alive until its work ends
}

void ok_closure_is_kept(tcp::socket &peer, std::string line) {
  const auto send = [&peer, line]() -> awaitable<void> {
    co_await send_line(peer, line);
  };
  co_spawn(context, send, detached);
}

// async-discarded-task

void bad_tokens_that_start_nothing(steady_timer &pause) {
  (void)pause.async_wait(use_awaitable);
  // CHECK: :[[@LINE-1]]:15: warning: the result of 'async_wait' is never awaited, so the work never runs [async-discarded-task]
  // CHECK: :[[@LINE-2]]:15: note: await it with 'co_await', or spawn it
  (void)pause.async_wait(asio::deferred);
  // CHECK: :[[@LINE-1]]:15: warning: the result of 'async_wait' is never awaited, so the work never runs [async-discarded-task]
  // CHECK: :[[@LINE-2]]:15: note: await it with 'co_await', or spawn it
  (void)co_spawn(context, work(1), use_awaitable);
  // CHECK: :[[@LINE-1]]:9: warning: the result of 'co_spawn' is never awaited, so the work never runs [async-discarded-task]
  // CHECK: :[[@LINE-2]]:9: note: await it with 'co_await', or spawn it
}

void ok_tokens_that_start_it(steady_timer &pause) {
  pause.async_wait(detached);
  pause.async_wait([](error_code) {});
  pause.async_wait(asio::use_future).wait();
  pause.async_wait(asio::deferred)(detached);
}

// async-thread-local-across-await

thread_local std::array<char, 64> scratch;

awaitable<void> bad_read_into_scratch(tcp::socket &peer) {
  co_await peer.async_read_some(buffer(scratch), use_awaitable);
  // CHECK: :[[@LINE-1]]:3: warning: the awaited work uses thread-local 'scratch' after a suspension, when another task or thread may have it [async-thread-local-across-await]
  // CHECK: :[[@LINE-2]]:3: note: copy what is needed into the coroutine's frame before it suspends
}

awaitable<void> ok_scratch_is_filled_after_the_wait(tcp::socket &peer) {
  co_await peer.async_wait(tcp::socket::wait_read, use_awaitable);
  peer.read_some(buffer(scratch));
}

awaitable<void> ok_executor_query_does_not_suspend() {
  char &first = scratch[0];
  co_await asio::this_coro::executor;
  first = 0;
}

// From a coroutine, a spawn runs at once up to its first suspension.
awaitable<void> take_over(std::string &&lent) {
  const std::string own = std::move(lent);
  co_await asio::post(asio::use_awaitable);
}

awaitable<void> ok_taken_over_at_once(asio::io_context &context, std::string text) {
  co_spawn(context, take_over(std::move(text)), asio::detached);
  co_return;
}

void bad_taken_over_later(asio::io_context &context, std::string text) {
  co_spawn(context, take_over(std::move(text)), asio::detached);
  // CHECK: :[[@LINE-1]]:3: warning: this work outlives 'text', which it borrows [async-dangling-borrow]
  // CHECK: :[[@LINE-12]]:27: note: the work uses it here
  // CHECK: :[[@LINE+2]]:1: note: 'text' ends here
  // CHECK: :[[@LINE-4]]:3: note: give the work a copy or a share of its own, or await its end first
}

awaitable<void> connects_a_datagram_socket(asio::ip::udp::socket &socket,
                                           asio::ip::udp::endpoint target) {
  socket.connect(target);
  co_return;
}

awaitable<void> watch(steady_timer &deadline) {
  deadline.expires_after(5s);
  co_await deadline.async_wait(use_awaitable);
}
awaitable<void> each_watchdog_ends_the_last(Slots &requests, steady_timer &deadline) {
  for (;;) {
    co_await requests.async_receive(use_awaitable);
    co_spawn(deadline.get_executor(), watch(deadline), detached);
  }
}

class Listener {
  std::string address;
  static std::string trim(std::string_view text) { return std::string(text.substr(0, 64)); }

public:
  explicit Listener(std::string text = "0.0.0.0") { address = trim(text); }
  void open(tcp::resolver &names) { names.resolve(address, std::to_string(80)); }
};

awaitable<void> numeric_addresses_need_no_lookup(tcp::resolver &names) {
  names.resolve("127.0.0.1", "80");
  Listener any;
  any.open(names);
  Listener named("example.org");
  named.open(names);
  // CHECK: :[[@LINE-1]]:9: warning: 'open' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-10]]:43: note: 'resolve' blocks here
  // CHECK: :[[@LINE-3]]:9: note: await an asynchronous form of the call, or run it on a pool for blocking work
  co_return;
}
