// REQUIRES: boost
// RUN: %check_lint %s --checks=async-lost-exception

#include "../Inputs/asio.h"

awaitable<bool> store();
awaitable<void> refresh();
awaitable<void> publish();
awaitable<int> next_job();
int parse(const char *);
awaitable<void> send(int);
void log();

awaitable<void> save(bool checks) {
  if (!co_await store() && checks)
    throw std::runtime_error("full");
}
awaitable<void> save_and_catch(bool all) {
  try {
    co_await save(true);
  } catch (const std::exception &) {
    log();
  }
}
awaitable<void> save_and_catch_other() {
  try {
    co_await save(true);
  } catch (const std::bad_alloc &) {
  }
}
awaitable<void> session(tcp::socket socket) {
  const auto [error, count] =
      co_await asio::async_write(socket, buffer("hi"), nothrow);
  if (error)
    throw boost::system::system_error(error);
}
void fire(asio::io_context &loop, awaitable<void> work) {
  co_spawn(loop, std::move(work), detached);
}

void spawns(asio::io_context &loop, tcp::socket socket) {
  co_spawn(loop, save(true), detached);
  // CHECK: :[[@LINE-1]]:3: warning: this task is detached, so an exception that leaves it is lost [async-lost-exception]
  // CHECK: :[[@LINE-28]]:5: note: it can throw here
  // CHECK: :[[@LINE-3]]:3: note: catch the exception in the task, or give the spawn a handler that looks at it
  co_spawn(loop, save_and_catch_other(), detached);
  // CHECK: :[[@LINE-1]]:3: warning: this task is detached, so an exception that leaves it is lost [async-lost-exception]
  // CHECK: :[[@LINE-21]]:14: note: through this call of 'save'
  // CHECK: :[[@LINE-33]]:5: note: it can throw here
  // CHECK: :[[@LINE-4]]:3: note: catch the exception in the task, or give the spawn a handler that looks at it
  fire(loop, save(true));
  // CHECK: :[[@LINE-1]]:3: warning: this task is detached, so an exception that leaves it is lost [async-lost-exception]
  // CHECK: :[[@LINE-15]]:3: note: it is detached here
  // CHECK: :[[@LINE-38]]:5: note: it can throw here
  // CHECK: :[[@LINE-4]]:3: note: catch the exception in the task, or give the spawn a handler that looks at it
  co_spawn(loop, save(false), detached);
  co_spawn(loop, save_and_catch(true), detached);
  co_spawn(loop, save(true), [](std::exception_ptr) { log(); });
  co_spawn(loop, session(std::move(socket)), detached);
}

awaitable<void> bad_returned() {
  try {
    return refresh();
    // CHECK: :[[@LINE-1]]:12: warning: the task from 'refresh' runs after the 'try' has been left, so no handler here sees its failure [async-lost-exception]
    // CHECK: :[[@LINE+2]]:3: note: the 'try' ends here
    // CHECK: :[[@LINE-3]]:12: note: write 'co_return co_await' in place of 'return'
  } catch (...) {
    log();
    throw;
  }
}
awaitable<void> good_argument_may_throw(const char *text) {
  try {
    return send(parse(text));
  } catch (...) {
    log();
    throw;
  }
}

awaitable<void> bad_race(tcp::socket &socket, steady_timer &limit, char *into) {
  try {
    co_await (socket.async_read_some(buffer(into, 1), use_awaitable) ||
    // CHECK: :[[@LINE-1]]:70: warning: this race waits for the first success, so a failure of 'async_read_some' waits out the timer and looks like a timeout [async-lost-exception]
    // CHECK: :[[@LINE-2]]:22: note: this throws when it fails
    // CHECK: :[[@LINE+3]]:3: note: the handlers of this 'try' never see it
    // CHECK: :[[@LINE-4]]:70: note: have the operand return its failure as a value, and test that when it wins
              limit.async_wait(use_awaitable));
  } catch (const std::exception &) {
    log();
  }
}
awaitable<void> expire_after(steady_timer &limit, int rounds) {
  for (int round = 0; round != rounds; ++round)
    log();
  co_spawn(limit.get_executor(), send(0), boost::asio::use_future);
  co_await limit.async_wait(use_awaitable);
}
awaitable<void> bad_race_with_helper(tcp::socket &socket, steady_timer &limit, char *into) {
  try {
    co_await (socket.async_read_some(buffer(into, 1), use_awaitable) ||
    // CHECK: :[[@LINE-1]]:70: warning: this race waits for the first success, so a failure of 'async_read_some' waits out the timer and looks like a timeout [async-lost-exception]
    // CHECK: :[[@LINE-2]]:22: note: this throws when it fails
    // CHECK: :[[@LINE+3]]:3: note: the handlers of this 'try' never see it
    // CHECK: :[[@LINE-4]]:70: note: have the operand return its failure as a value, and test that when it wins
              expire_after(limit, 2));
  } catch (const std::exception &) {
    log();
  }
}
awaitable<void> good_races(tcp::socket &socket, steady_timer &limit, char *into) {
  co_await (socket.async_read_some(buffer(into, 1), use_awaitable) ||
            limit.async_wait(use_awaitable));
  try {
    co_await (socket.async_read_some(buffer(into, 1), nothrow) ||
              limit.async_wait(use_awaitable));
  } catch (const std::exception &) {
    log();
  }
}

awaitable<void> bad_loop(steady_timer &pause) {
  for (;;) {
    try {
      co_await refresh();
    } catch (const std::exception &) {
      log();
    }
    co_await publish();
    // CHECK: :[[@LINE-1]]:14: warning: a failure of 'publish' ends this background loop, which survives those of its other work [async-lost-exception]
    // CHECK: :[[@LINE-5]]:5: note: the loop's 'try' ends here
    // CHECK: :[[@LINE-3]]:14: note: move the await into the 'try'
    co_await pause.async_wait(use_awaitable);
  }
}
awaitable<void> good_loop_waits_for_its_cue() {
  for (;;) {
    co_await refresh();
    try {
      co_await publish();
    } catch (const std::exception &) {
      log();
    }
  }
}
awaitable<void> good_loop() {
  for (;;) {
    const int job = co_await next_job();
    try {
      co_await send(job);
    } catch (const std::exception &) {
      log();
    }
  }
}
void loops(asio::io_context &loop, steady_timer &pause) {
  co_spawn(loop, bad_loop(pause), detached);
  co_spawn(loop, good_loop(), detached);
  co_spawn(loop, good_loop_waits_for_its_cue(), detached);
}

awaitable<void> asserts() {
  if (!co_await store())
    throw std::logic_error("not reached");
}
awaitable<void> validates() {
  if (!co_await store())
    throw std::invalid_argument("no such name");
}
void assertions(asio::io_context &loop) {
  co_spawn(loop, asserts(), detached);
  co_spawn(loop, validates(), detached);
  // CHECK: :[[@LINE-1]]:3: warning: this task is detached, so an exception that leaves it is lost [async-lost-exception]
  // CHECK: :[[@LINE-6]]:5: note: it can throw here
  // CHECK: :[[@LINE-3]]:3: note: catch the exception in the task, or give the spawn a handler that looks at it
}
