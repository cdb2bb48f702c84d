#include "workloads.h"

#include <array>
#include <utility>

#include <boost/asio.hpp>
#include <boost/asio/experimental/concurrent_channel.hpp>

namespace awaitlint::rt::bench {
namespace {

namespace asio = boost::asio;
using namespace std::chrono_literals;
using asio::awaitable;
using asio::use_awaitable;
using asio::ip::tcp;
using boost::system::error_code;
using Channel = asio::experimental::concurrent_channel<void(error_code, int)>;

awaitable<int> answer() { co_return 42; }

awaitable<void> spawn_and_join(asio::io_context& context,
                               benchmark::State& state) {
  while (state.KeepRunning())
    benchmark::DoNotOptimize(
        co_await asio::co_spawn(context, answer(), use_awaitable));
}

awaitable<void> pong(Channel& pings, Channel& pongs) {
  while (const int number = co_await pings.async_receive(use_awaitable))
    co_await pongs.async_send(error_code(), number, use_awaitable);
  co_await pongs.async_send(error_code(), 0, use_awaitable);
}

awaitable<void> channel_ping_pong(asio::io_context& context,
                                  benchmark::State& state) {
  const auto pings = std::make_shared<Channel>(context, 1);
  const auto pongs = std::make_shared<Channel>(context, 1);
  asio::co_spawn(context, pong(*pings, *pongs),
                 [pings, pongs](const std::exception_ptr&) {});
  while (state.KeepRunning()) {
    co_await pings->async_send(error_code(), 1, use_awaitable);
    benchmark::DoNotOptimize(co_await pongs->async_receive(use_awaitable));
  }
  co_await pings->async_send(error_code(), 0, use_awaitable);
}

awaitable<void> keep_napping(asio::io_context& context, benchmark::State& state,
                             bool& running) {
  asio::steady_timer timer(context);
  while (running && (running = state.KeepRunning())) {
    timer.expires_after(nap);
    co_await timer.async_wait(use_awaitable);
  }
}

void timers_expiring(benchmark::State& state) {
  asio::io_context context(1);
  bool running = true;
  for (int count = 0; count < sleepers; ++count)
    asio::co_spawn(context, keep_napping(context, state, running),
                   asio::detached);
  context.run();
}

awaitable<void> timers_cancelled(asio::io_context& context,
                                 benchmark::State& state) {
  asio::steady_timer timer(context);
  while (state.KeepRunning()) {
    timer.expires_after(1h);
    timer.async_wait([](error_code) {});
    co_await asio::post(context, use_awaitable);
    timer.cancel();
  }
}

/// Ends with an exception at the end of the stream.
awaitable<void> echo(tcp::socket socket) {
  std::array<char, echo_size> bytes{};
  for (;;) {
    const std::size_t count =
        co_await socket.async_read_some(asio::buffer(bytes), use_awaitable);
    co_await asio::async_write(socket, asio::buffer(bytes, count),
                               use_awaitable);
  }
}

awaitable<void> loopback_echo(asio::io_context& context,
                              benchmark::State& state) {
  tcp::acceptor listener(context, {asio::ip::address_v4::loopback(), 0});
  tcp::socket client(context);
  co_await client.async_connect(listener.local_endpoint(), use_awaitable);
  tcp::socket server = co_await listener.async_accept(use_awaitable);
  client.set_option(tcp::no_delay(true));
  server.set_option(tcp::no_delay(true));
  asio::co_spawn(context, echo(std::move(server)), asio::detached);

  std::array<char, echo_size> bytes{};
  while (state.KeepRunning()) {
    co_await asio::async_write(client, asio::buffer(bytes), use_awaitable);
    co_await asio::async_read(client, asio::buffer(bytes), use_awaitable);
  }
}

template <awaitable<void> (*Body)(asio::io_context&, benchmark::State&)>
void run(benchmark::State& state) {
  asio::io_context context(1);
  asio::co_spawn(context, Body(context, state),
                 [](const std::exception_ptr& failure) {
                   if (failure)
                     std::rethrow_exception(failure);
                 });
  context.run();
}

} // namespace

const Workloads on_asio{run<spawn_and_join>, run<channel_ping_pong>,
                        timers_expiring, run<timers_cancelled>,
                        run<loopback_echo>};

} // namespace awaitlint::rt::bench
