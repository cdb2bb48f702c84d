// Each finding on Asio is a harm that happens, and each fix prevents it.
//
// REQUIRES: boost, conda-boost
// DEFINE: %{flags} =
// DEFINE: %{prove} = %exits 1 %awaitlint --checks=-async-blocking-call %s -- %{flags} \
// DEFINE:   | FileCheck %s --implicit-check-not=warning: \
// DEFINE:   && %cxx %s %{flags} -o %t \
// DEFINE:   && %t frames frames-mended channels channels-mended lock lock-mended spawn spawn-mended retry-mended \
// DEFINE:   | FileCheck %s --check-prefix=HARM --match-full-lines \
// DEFINE:   && not --crash %t retry
//
// RUN: %{prove}
// REDEFINE: %{flags} = %conda_boost
// RUN: %{prove}
// REDEFINE: %{flags} = %conda_boost -DSTANDALONE
// RUN: %{prove}

#include "Inputs/experiment.h"
#include <mutex>
#include <utility>

#ifdef STANDALONE
#include <asio.hpp>
#include <asio/experimental/awaitable_operators.hpp>
#include <asio/experimental/channel.hpp>
using error_code = std::error_code;
#else
#include <boost/asio.hpp>
#include <boost/asio/experimental/awaitable_operators.hpp>
#include <boost/asio/experimental/channel.hpp>
namespace asio = boost::asio;
using error_code = boost::system::error_code;
#endif

using namespace asio::experimental::awaitable_operators;
using namespace std::chrono_literals;
using asio::use_awaitable;
using task = asio::awaitable<void>;
using stream = asio::local::stream_protocol::socket;
using channel = asio::experimental::channel<void(error_code, int)>;

asio::io_context io;

task nap() {
  asio::steady_timer timer(io, 10ms);
  co_await timer.async_wait(use_awaitable);
}

// Half of a frame arrives before a tick, and the rest after it.
struct slow_link {
  stream in{io}, out{io};
  std::string rest = "5678abcdefgh";
  slow_link() {
    asio::local::connect_pair(in, out);
    asio::write(out, asio::buffer("1234", 4));
  }
  void tick() { asio::write(out, asio::buffer(std::exchange(rest, ""))); }
};

// HARM: frames: 5678abcd
task frames() {
  slow_link link;
  char frame[8];
  while ((co_await (asio::async_read(link.in, asio::buffer(frame), use_awaitable) || nap())).index() == 1)
    // CHECK: :[[@LINE-1]]:21: warning: {{.*}}[async-cancel-unsafe-select]
    link.tick();
  std::printf(" %.8s", frame);
}

// HARM: frames-mended: 12345678
task frames_mended() {
  slow_link link;
  char frame[8];
  auto ticker = [&]() -> task {
    co_await nap();
    link.tick();
  };
  co_await (asio::async_read(link.in, asio::buffer(frame), use_awaitable) && ticker());
  std::printf(" %.8s", frame);
}

struct feeds {
  channel left{io, 2}, right{io, 2};
  feeds() {
    for (int item : {1, 2}) {
      left.try_send(error_code(), item);
      right.try_send(error_code(), item);
    }
  }
  bool ready() const { return left.ready() || right.ready(); }
};

// HARM: channels: 2 of 4
task channels() {
  feeds both;
  int seen = 0;
  for (; both.ready(); ++seen)
    co_await (both.left.async_receive(use_awaitable) || both.right.async_receive(use_awaitable));
  // CHECK: :[[@LINE-1]]:15: warning: {{.*}}[async-cancel-unsafe-select]
  // CHECK: :[[@LINE-2]]:57: warning: {{.*}}[async-cancel-unsafe-select]
  std::printf(" %d of 4", seen);
}

// HARM: channels-mended: 4 of 4
task channels_mended() {
  feeds both;
  int seen = 0;
  auto drain = [&](channel &feed) -> task {
    for (; feed.ready(); ++seen)
      co_await feed.async_receive(use_awaitable);
  };
  co_await (drain(both.left) && drain(both.right));
  std::printf(" %d of 4", seen);
}

std::timed_mutex mutex;

task contend() {
  co_await asio::post(io, use_awaitable);
  const bool got = mutex.try_lock_for(20ms);
  std::printf(got ? " free" : " stuck");
  if (got)
    mutex.unlock();
}

// HARM: lock: stuck
task lock() {
  asio::co_spawn(io, contend(), asio::detached);
  std::lock_guard guard(mutex);
  co_await nap();
  // CHECK: :[[@LINE-1]]:3: warning: {{.*}}[async-lock-across-await]
}

// HARM: lock-mended: free
task lock_mended() {
  asio::co_spawn(io, contend(), asio::detached);
  std::unique_lock guard(mutex);
  guard.unlock();
  co_await nap();
}

gauge load;

task serve() {
  load.enter();
  for (int step = 0; step < 500; ++step)
    co_await asio::post(io, use_awaitable);
  load.leave();
}

void fill(channel &requests) {
  load = {};
  while (requests.try_send(error_code(), 0)) {
  }
}

// HARM: spawn: peak 40
task spawn() {
  channel requests(io, 40);
  fill(requests);
  while (requests.ready()) {
    co_await requests.async_receive(use_awaitable);
    asio::co_spawn(io, serve(), asio::detached);
    // CHECK: :[[@LINE-1]]:5: warning: {{.*}}[async-unbounded-spawn]
  }
}

// HARM: spawn-mended: peak 4
task spawn_mended() {
  channel requests(io, 40);
  fill(requests);
  auto permits = std::make_shared<channel>(io, 4);
  while (requests.ready()) {
    co_await permits->async_send(error_code(), 0, use_awaitable);
    co_await requests.async_receive(use_awaitable);
    asio::co_spawn(io, serve(), [permits](std::exception_ptr) {
      permits->try_receive([](error_code, int) {});
    });
  }
}

task retry() {
  task attempt = nap();
  for (int round = 0; round < 2; ++round)
    co_await std::move(attempt);
  // CHECK: :[[@LINE-1]]:5: warning: {{.*}}[async-await-after-completion]
}

// HARM: retry-mended: done
task retry_mended() {
  for (int round = 0; round < 2; ++round) {
    task attempt = nap();
    co_await std::move(attempt);
  }
  std::printf(" done");
}

std::function<void()> running(task (*body)(), bool shows_peak = false) {
  return [=] {
    asio::co_spawn(io, body(), [](std::exception_ptr failure) {
      if (failure)
        std::rethrow_exception(failure);
    });
    io.restart();
    io.run();
    if (shows_peak)
      std::printf(" peak %d", load.peak);
  };
}

int main(int argc, char **argv) {
  return run_named(argc, argv,
                   {{"frames", running(frames)},
                    {"frames-mended", running(frames_mended)},
                    {"channels", running(channels)},
                    {"channels-mended", running(channels_mended)},
                    {"lock", running(lock)},
                    {"lock-mended", running(lock_mended)},
                    {"spawn", running(spawn, true)},
                    {"spawn-mended", running(spawn_mended, true)},
                    {"retry", running(retry)},
                    {"retry-mended", running(retry_mended)}});
}
