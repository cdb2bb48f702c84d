// RUN: %check_lint %s --checks=async-busy-loop

#include "../Inputs/rt.h"
#include <atomic>
#include <deque>

Task<> serve(rt::TcpStream);
Task<> run(int);
void log();
long now();

struct Worker {
  bool ready = false;
  std::atomic<int> turn;
  std::deque<int> jobs;

  Task<> wait_if_ready() {
    if (ready)
      co_await rt::sleep(1s);
  }

  Task<> bad_flag() {
    while (!ready) {
    // CHECK: :[[@LINE-1]]:5: warning: this loop waits for a change without suspending, so no other task can run on its thread [async-busy-loop]
    // CHECK: :[[@LINE-2]]:5: note: await a signal from the task that makes the change, or a timer
    }
    co_return;
  }
  Task<> bad_empty_queue() {
    for (;;) {
      if (jobs.empty())
        continue;
        // CHECK: :[[@LINE-1]]:9: warning: this loop waits for a change without suspending, so no other task can run on its thread [async-busy-loop]
        // CHECK: :[[@LINE-4]]:5: note: the loop comes round with no await
        // CHECK: :[[@LINE-3]]:9: note: await a signal from the task that makes the change, or a timer
      co_await run(jobs.front());
      jobs.pop_front();
    }
  }
  Task<> bad_callee_returns_at_once() {
    while (!ready)
    // CHECK: :[[@LINE-1]]:5: warning: this loop waits for a change without suspending, so no other task can run on its thread [async-busy-loop]
    // CHECK: :[[@LINE-2]]:5: note: await a signal from the task that makes the change, or a timer
      co_await wait_if_ready();
  }

  Task<> good() {
    while (!ready)
      co_await rt::yield_now();
    while (!jobs.empty())
      jobs.pop_front();
    for (int seen = turn; !turn.compare_exchange_weak(seen, seen + 1);) {
    }
    for (int spins = 0; spins != 100 && !ready; ++spins) {
    }
    while (now() < 10 && !ready) {
    }
  }
};

Task<> bad_accept(rt::TcpListener &listener) {
  for (;;) {
    auto client = co_await listener.accept();
    if (!client) {
      log();
      continue;
      // CHECK: :[[@LINE-1]]:7: warning: this loop tries 'accept' again at once after an error, and spins as long as the error lasts [async-busy-loop]
      // CHECK: :[[@LINE-5]]:37: note: it fails here
      // CHECK: :[[@LINE-3]]:7: note: await a timer before the next attempt, or leave the loop
    }
    co_await serve(std::move(*client));
  }
}

Task<> good_pause(rt::TcpListener &listener) {
  for (;;) {
    auto client = co_await listener.accept();
    if (!client)
      co_await rt::sleep(1s);
  }
}

Task<> good_bounded(rt::TcpListener &listener) {
  for (int attempt = 0; attempt != 3; ++attempt)
    if (auto client = co_await listener.accept())
      co_return;
  for (int failures = 0;;)
    if (auto client = co_await listener.accept(); !client && ++failures > 3)
      co_return;
}

bool verbose();
Task<> bad_accept_with_a_log_level(rt::TcpListener &listener) {
  for (;;) {
    auto client = co_await listener.accept();
    if (!client) {
      if (verbose())
        log();
      continue;
      // CHECK: :[[@LINE-1]]:7: warning: this loop tries 'accept' again at once after an error, and spins as long as the error lasts [async-busy-loop]
      // CHECK: :[[@LINE-6]]:37: note: it fails here
      // CHECK: :[[@LINE-3]]:7: note: await a timer before the next attempt, or leave the loop
    }
    co_await serve(std::move(*client));
  }
}

Task<int> next_chunk() { co_return 1; }
Task<> good_callback_ends_it(const std::function<bool(int)> &wants_more) {
  while (wants_more(co_await next_chunk())) {
  }
}

extern size_t limit;
Task<> good_drains_its_own(std::deque<int> left) {
  while (!left.empty())
    while (!left.empty() && limit != 0) {
      co_await run(left.front());
      left.pop_front();
    }
}

struct Link {
  Link *next;
};
Task<> good_walks_a_list(Link *last) {
  while (last->next)
    last = last->next;
  co_return;
}
