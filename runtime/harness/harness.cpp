#include <awaitlint/rt/harness.h>

#include "options.h"

#include <awaitlint/rt/monitor.h>
#include <awaitlint/rt/tcp.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <future>
#include <stdexcept>

namespace awaitlint::rt::harness {
namespace {

// Exit statuses.
constexpr int threw = 1;
constexpr int wrong_call = 2;
constexpr int stuck = 3;

Options options;

void print_exception(const std::exception_ptr& failure) {
  try {
    std::rethrow_exception(failure);
  } catch (const std::exception& error) {
    std::printf("exception %s\n", error.what());
  } catch (...) {
    std::puts("exception of an unknown type");
  }
}

void print_records(const HazardMonitor& monitor) {
  for (const Hazard& hazard : monitor.records())
    std::puts(to_string(hazard).c_str());
  std::fflush(stdout);
}

/// Returns whether no exception got out of a task.
bool run_program(Task<void> (*async_main)(), std::size_t seed) {
  std::atomic<bool> clean = true;
  const auto fail = [&](const std::exception_ptr& failure,
                        std::source_location = {}) {
    print_exception(failure);
    clean = false;
  };
  try {
    Runtime runtime({.scheduler = options.scheduler,
                     .workers = options.workers,
                     .seed = seed,
                     .on_unhandled_exception = fail});
    runtime.block_on(async_main());
  } catch (...) {
    fail(std::current_exception());
  }
  return clean;
}

/// The program gets a thread of its own, since it may never give it back.
bool watch_program(Task<void> (*async_main)(), std::size_t seed) {
  const HazardMonitor monitor;
  std::future<bool> clean =
      std::async(std::launch::async, run_program, async_main, seed);
  if (clean.wait_for(std::chrono::milliseconds(options.limit_ms)) !=
      std::future_status::ready) {
    std::printf("stuck after %zu ms\n", options.limit_ms);
    print_records(monitor);
    std::_Exit(stuck);
  }
  print_records(monitor);
  return clean.get();
}

} // namespace

int run(int argc, char** argv, Task<void> (*async_main)()) {
  try {
    options = parse_options(std::span(argv, argc).subspan(1));
  } catch (const std::invalid_argument& error) {
    std::fprintf(stderr, "%s\nusage: %s %s\n", error.what(), argv[0],
                 usage.data());
    return wrong_call;
  }

  bool clean = true;
  for (std::size_t run = 0; run < options.runs; ++run) {
    if (options.runs > 1)
      std::printf("seed %zu\n", options.seed + run);
    clean &= watch_program(async_main, options.seed + run);
  }
  return clean ? EXIT_SUCCESS : threw;
}

std::size_t input_size() noexcept { return options.size; }

Task<Pipe> open_stream() {
  if (options.transport == Transport::pipe)
    co_return pipe().value();
  TcpListener listener = TcpListener::bind(SocketAddress::loopback()).value();
  TcpStream client =
      (co_await TcpStream::connect(listener.local_address())).value();
  TcpStream server = (co_await listener.accept()).value();
  client.set_nodelay(true).value();
  co_return Pipe(std::move(server).split().first,
                 std::move(client).split().second);
}

} // namespace awaitlint::rt::harness
