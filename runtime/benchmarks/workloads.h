// The work that both libraries are timed on. Each runs on one thread, and
// keeps the locks that make it safe to call from others.

#ifndef AWAITLINT_RT_BENCHMARKS_WORKLOADS_H
#define AWAITLINT_RT_BENCHMARKS_WORKLOADS_H

#include <benchmark/benchmark.h>

#include <chrono>
#include <cstddef>

namespace awaitlint::rt::bench {

inline constexpr int sleepers = 1000;
inline constexpr std::chrono::microseconds nap{100};
inline constexpr std::size_t echo_size = 64;

struct Workloads {
  using Workload = void (*)(benchmark::State&);

  /// Spawns a task that returns at once, and waits for its result.
  Workload spawn_and_join;
  /// One round trip between two tasks, over two channels of capacity one.
  Workload channel_ping_pong;
  /// One `nap`, among as many tasks as there are `sleepers`.
  Workload timers_expiring;
  /// Sets a timer for an hour, and cancels it.
  Workload timers_cancelled;
  /// One round trip of `echo_size` bytes over TCP.
  Workload loopback_echo;
};

extern const Workloads on_rt;
extern const Workloads on_asio;

} // namespace awaitlint::rt::bench

#endif // AWAITLINT_RT_BENCHMARKS_WORKLOADS_H
