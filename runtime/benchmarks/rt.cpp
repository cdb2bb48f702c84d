#include "workloads.h"

#include <awaitlint/rt.h>

#include <array>

namespace awaitlint::rt::bench {
namespace {

using namespace std::chrono_literals;

Task<int> answer() { co_return 42; }

Task<> spawn_and_join(benchmark::State& state) {
  while (state.KeepRunning())
    benchmark::DoNotOptimize((co_await spawn(answer())).value());
}

Task<> pong(mpsc::Receiver<int> pings, mpsc::Sender<int> pongs) {
  while (const auto number = co_await pings.recv())
    (co_await pongs.send(*number)).value();
}

Task<> channel_ping_pong(benchmark::State& state) {
  auto pings = mpsc::channel<int>(1);
  auto pongs = mpsc::channel<int>(1);
  spawn(pong(std::move(pings.second), std::move(pongs.first)));
  while (state.KeepRunning()) {
    (co_await pings.first.send(1)).value();
    benchmark::DoNotOptimize((co_await pongs.second.recv()).value());
  }
}

Task<> keep_napping(benchmark::State& state, bool& running) {
  while (running && (running = state.KeepRunning()))
    co_await sleep(nap);
}

Task<> timers_expiring(benchmark::State& state) {
  bool running = true;
  JoinSet tasks;
  for (int count = 0; count < sleepers; ++count)
    tasks.spawn(keep_napping(state, running));
  while (!tasks.empty())
    co_await tasks.join_next();
}

Task<> timers_cancelled(benchmark::State& state) {
  while (state.KeepRunning())
    co_await timeout(1h, yield_now());
}

Task<> echo(TcpStream stream) {
  std::array<char, echo_size> bytes{};
  while (const std::size_t count = (co_await stream.read_some(bytes)).value())
    (co_await stream.write_all(std::string_view(bytes.data(), count))).value();
}

Task<> loopback_echo(benchmark::State& state) {
  TcpListener listener = TcpListener::bind(SocketAddress::loopback()).value();
  TcpStream client =
      (co_await TcpStream::connect(listener.local_address())).value();
  TcpStream server = (co_await listener.accept()).value();
  client.set_nodelay(true).value();
  server.set_nodelay(true).value();
  spawn(echo(std::move(server)));

  std::array<std::byte, echo_size> bytes{};
  while (state.KeepRunning()) {
    (co_await client.write_all(bytes)).value();
    (co_await client.read_exact(bytes)).value();
  }
}

template <Task<> (*Body)(benchmark::State&)>
void run(benchmark::State& state) {
  Runtime().block_on(Body(state));
}

} // namespace

const Workloads on_rt{run<spawn_and_join>, run<channel_ping_pong>,
                      run<timers_expiring>, run<timers_cancelled>,
                      run<loopback_echo>};

} // namespace awaitlint::rt::bench
