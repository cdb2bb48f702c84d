// Each finding on Cobalt is a harm that happens, and each fix prevents it.
//
// REQUIRES: conda-boost
// RUN: %exits 1 %awaitlint --checks=-async-blocking-call %s -- %conda_boost | FileCheck %s --implicit-check-not=warning:
// RUN: %cxx %s %conda_boost -lboost_cobalt -lboost_container -o %t
// RUN: %t frames frames-mended lock lock-mended spawn spawn-mended group group-mended \
// RUN:   twice twice-mended winner winner-mended | FileCheck %s --check-prefix=HARM --match-full-lines

#include "Inputs/experiment.h"
#include <boost/asio.hpp>
#include <boost/cobalt.hpp>
#include <mutex>

namespace asio = boost::asio;
namespace cobalt = boost::cobalt;
using namespace std::chrono_literals;
using cobalt::use_op;
using cobalt::this_thread::get_executor;
using task = cobalt::task<void>;
using stream = asio::local::stream_protocol::socket;

cobalt::promise<void> nap(std::chrono::milliseconds length = 10ms) {
  asio::steady_timer timer(get_executor(), length);
  co_await cobalt::as_tuple(timer.async_wait(use_op));
}

// Half of a frame arrives before a tick, and the rest after it.
struct slow_link {
  stream in{get_executor()}, out{get_executor()};
  std::string rest = "5678abcdefgh";
  slow_link() {
    asio::local::connect_pair(in, out);
    asio::write(out, asio::buffer("1234", 4));
  }
  void tick() { asio::write(out, asio::buffer(std::exchange(rest, ""))); }
};

cobalt::promise<std::string> read_frame(stream &in) {
  std::string frame(8, ' ');
  co_await cobalt::as_tuple(asio::async_read(in, asio::buffer(frame), use_op));
  co_return frame;
}

// HARM: frames: 5678abcd
task frames() {
  slow_link link;
  for (;;) {
    auto got = co_await cobalt::left_race(read_frame(link.in), nap());
    // CHECK: :[[@LINE-1]]:43: warning: {{.*}}[async-cancel-unsafe-select]
    if (got.index() == 0) {
      std::printf(" %s", get<0>(got).c_str());
      co_return;
    }
    link.tick();
  }
}

// HARM: frames-mended: 12345678
task frames_mended() {
  slow_link link;
  auto frame = read_frame(link.in);
  for (;;) {
    auto got = co_await cobalt::left_race(frame, nap());
    if (got.index() == 0) {
      std::printf(" %s", get<0>(got).c_str());
      co_return;
    }
    link.tick();
  }
}

std::timed_mutex mutex;

cobalt::promise<void> contend() {
  co_await asio::post(get_executor(), use_op);
  std::unique_lock guard(mutex, 20ms);
  std::printf(guard ? " free" : " stuck");
}

// HARM: lock: stuck
task lock() {
  auto rival = contend();
  std::lock_guard guard(mutex);
  co_await rival;
  // CHECK: :[[@LINE-1]]:3: warning: {{.*}}[async-lock-across-await]
}

// HARM: lock-mended: free
task lock_mended() {
  auto rival = contend();
  { std::lock_guard guard(mutex); }
  co_await rival;
}

gauge load;

cobalt::promise<void> serve() {
  load.enter();
  for (int step = 0; step < 500; ++step)
    co_await asio::post(get_executor(), use_op);
  load.leave();
}

cobalt::generator<bool> requests() {
  load = {};
  for (int count = 0; count < 40; ++count)
    co_yield true;
  co_return false;
}

// HARM: spawn: peak 40
task spawn() {
  auto incoming = requests();
  while (co_await incoming)
    +serve();
  // CHECK: :[[@LINE-1]]:6: remark: {{.*}}[async-unbounded-spawn]
  while (load.now != 0)
    co_await nap();
  std::printf(" peak %d", load.peak);
}

// HARM: spawn-mended: peak 4
task spawn_mended() {
  auto incoming = requests();
  cobalt::wait_group workers;
  while (co_await incoming) {
    if (workers.size() == 4)
      co_await workers.wait_one();
    workers.push_back(serve());
  }
  co_await workers;
  std::printf(" peak %d", load.peak);
}

cobalt::promise<void> serve_with(cobalt::channel<void> &permits) {
  co_await serve();
  co_await permits.read();
}

// HARM: group: holds all
task group() {
  auto incoming = requests();
  cobalt::channel<void> permits(4);
  cobalt::wait_group workers;
  while (co_await incoming) {
    co_await permits.write();
    workers.push_back(serve_with(permits));
    // CHECK: :[[@LINE-1]]:13: warning: {{.*}}never reaped [async-unbounded-spawn]
  }
  std::printf(" holds %s", workers.size() == 40 ? "all" : "few");
  co_await workers;
}

// HARM: group-mended: holds few
task group_mended() {
  auto incoming = requests();
  cobalt::channel<void> permits(4);
  cobalt::wait_group workers;
  while (co_await incoming) {
    co_await permits.write();
    workers.reap();
    workers.push_back(serve_with(permits));
  }
  std::printf(" holds %s", workers.size() > 10 ? "all" : "few");
  co_await workers;
}

cobalt::promise<std::string> banner() { co_return "a text that lives on the heap"; }

// HARM: twice: 29 0
task twice() {
  auto text = banner();
  std::printf(" %zu", (co_await text).size());
  std::printf(" %zu", (co_await text).size());
  // CHECK: :[[@LINE-1]]:24: warning: {{.*}}[async-await-after-completion]
}

// HARM: twice-mended: 29 29
task twice_mended() {
  const std::string text = co_await banner();
  std::printf(" %zu %zu", text.size(), text.size());
}

// HARM: winner: 0 0 0
task winner() {
  auto event = nap(0ms);
  for (int round = 0; round < 3; ++round)
    std::printf(" %zu", co_await cobalt::left_race(event, nap(50ms)));
  // CHECK: :[[@LINE-1]]:52: warning: {{.*}}[async-await-after-completion]
}

// HARM: winner-mended: 0 1 1
task winner_mended() {
  auto event = nap(0ms);
  for (int round = 0; round < 3; ++round) {
    const std::size_t first = co_await cobalt::left_race(event, nap(50ms));
    if (first == 0)
      event = nap(60s);
    std::printf(" %zu", first);
  }
}

std::function<void()> running(task (*body)()) {
  return [=] { cobalt::run(body()); };
}

int main(int argc, char **argv) {
  return run_named(argc, argv,
                   {{"frames", running(frames)}, {"frames-mended", running(frames_mended)},
                    {"lock", running(lock)}, {"lock-mended", running(lock_mended)},
                    {"spawn", running(spawn)}, {"spawn-mended", running(spawn_mended)},
                    {"group", running(group)}, {"group-mended", running(group_mended)},
                    {"twice", running(twice)}, {"twice-mended", running(twice_mended)},
                    {"winner", running(winner)}, {"winner-mended", running(winner_mended)}});
}
