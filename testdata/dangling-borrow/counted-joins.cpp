// Detached work is awaited by counting its signals.
// REQUIRES: boost
// RUN: %check_lint %s --checks=async-dangling-borrow

#include "../Inputs/asio.h"
#include <thread>

awaitable<void> store(const std::string &);
awaitable<void> report(channel<int> &results);

awaitable<void> good_one_receive_for_each(asio::any_io_executor loop, size_t count) {
  channel<int> results(loop, count);
  for (size_t i = 0; i != count; ++i)
    co_spawn(loop, report(results), detached);
  for (size_t i = 0; i != count; ++i)
    co_await results.async_receive(use_awaitable);
}

awaitable<void> bad_receives_from_another(asio::any_io_executor loop, size_t count,
                                          channel<int> &other) {
  channel<int> results(loop, count);
  for (size_t i = 0; i != count; ++i)
    co_spawn(loop, report(results), detached);
    // CHECK: :[[@LINE-1]]:5: warning: this work outlives 'results', which it borrows [async-dangling-borrow]
    // CHECK: :[[@LINE+4]]:1: note: 'results' ends here
    // CHECK: :[[@LINE-3]]:5: note: give the work a copy or a share of its own, or await its end first
  for (size_t i = 0; i != count; ++i)
    co_await other.async_receive(nothrow);
}

awaitable<void> good_waits_unless_done(asio::any_io_executor loop, std::vector<std::string> keys) {
  size_t left = keys.size();
  steady_timer done(loop, steady_timer::time_point::max());
  for (const auto &key : keys)
    co_spawn(loop, store(key), [&](std::exception_ptr) {
      if (--left == 0)
        done.cancel();
    });
  if (left != 0)
    co_await done.async_wait(nothrow);
}

awaitable<void> bad_waits_on_request(asio::any_io_executor loop, bool wait) {
  channel<int> results(loop, 1);
  co_spawn(loop, report(results), detached);
  // CHECK: :[[@LINE-1]]:3: warning: this work outlives 'results', which it borrows [async-dangling-borrow]
  // CHECK: :[[@LINE+4]]:1: note: 'results' ends here
  // CHECK: :[[@LINE-3]]:3: note: give the work a copy or a share of its own, or await its end first
  if (wait)
    co_await results.async_receive(nothrow);
}

void good_threads_run_the_loop(asio::io_context &loop, int count) {
  const std::string key;
  co_spawn(loop, store(key), detached);
  std::vector<std::thread> threads;
  for (int i = 0; i < count; ++i)
    threads.emplace_back([&] { loop.run(); });
  for (auto &thread : threads)
    thread.join();
}
