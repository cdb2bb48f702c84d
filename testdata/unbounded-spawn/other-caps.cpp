// Loops that are capped by other means than a semaphore, each beside one that
// only looks so.
// RUN: %exits 1 %awaitlint %s -- | FileCheck %s --implicit-check-not=warning: --implicit-check-not=remark:

#include "../Inputs/lib.h"
#include <atomic>
#include <memory>
#include <set>
#include <vector>

using namespace lib;

task<> work(int id);

struct Cache {
  std::atomic<bool> busy;
  bool retries = true;
  bool enabled = true;
  int started = 0;
  std::set<int> loading;

  task<> good_test_and_set(channel<int> &jobs) {
    for (;;)
      if (const int id = co_await jobs.receive(); !busy.exchange(true))
        spawn(work(id));
  }

  task<> reconnect() {
    retries = false;
    co_await work(0);
    retries = true;
  }
  task<> good_task_holds_the_flag() {
    for (;;) {
      co_await sleep(1);
      if (retries)
        spawn(reconnect());
    }
  }

  void load(int id) {
    if (loading.find(id) != loading.end())
      return;
    loading.insert(id);
    spawn(work(id));
  }
  task<> good_started_only_if_none_is_pending(channel<int> &jobs) {
    for (;;)
      load(co_await jobs.receive());
  }

  void offer(int id) {
    if (!enabled)
      return;
    ++started;
    spawn(work(id));
  }
  task<> bad_condition_that_nothing_changes(channel<int> &jobs) {
    for (;;)
      offer(co_await jobs.receive());
    // CHECK: :[[@LINE-1]]:7: warning: a task is started for each message
  }
};

struct Limiter {
  bool admits();
  void leave();
  int weight();
};
task<> leaves(Limiter &limiter) {
  co_await sleep(1);
  limiter.leave();
}
task<> only_asks(Limiter &limiter) { co_await sleep(limiter.weight()); }

task<> good_task_tells_the_limiter(channel<int> &jobs, Limiter &limiter) {
  for (;;)
    if (co_await jobs.receive(); limiter.admits())
      spawn(leaves(limiter));
}
task<> bad_task_only_asks(channel<int> &jobs, Limiter &limiter) {
  for (;;)
    if (co_await jobs.receive(); limiter.admits())
      spawn(only_asks(limiter));
  // CHECK: :[[@LINE-1]]:7: warning: a task is started for each message
}

task<> signals(event &done) {
  co_await work(0);
  done.set();
}
task<> good_round_waits_for_its_signal(channel<int> &jobs) {
  for (;;) {
    co_await jobs.receive();
    event done;
    spawn(signals(done));
    co_await done.wait();
  }
}

struct Link {
  socket peer;
};
task<> pump(std::shared_ptr<Link> link) { co_await link->peer.readable(); }

task<> good_round_closes_what_the_task_waits_on(channel<int> &jobs) {
  for (;;) {
    auto link = std::make_shared<Link>();
    spawn(pump(link));
    co_await jobs.receive();
    link->peer.close();
  }
}
task<> bad_round_closes_only_sometimes(channel<int> &jobs) {
  for (;;) {
    auto link = std::make_shared<Link>();
    spawn(pump(link));
    // CHECK: :[[@LINE-1]]:5: warning: a task is started for each message
    if (co_await jobs.receive() == 0)
      link->peer.close();
  }
}

// A template that only runs the loop leaves the finding to the lambda.
template <class Handler> task<> serve(channel<int> &jobs, Handler handle) {
  for (;;)
    handle(co_await jobs.receive());
}
void start(channel<int> &jobs) {
  spawn(serve(jobs, [](int id) { spawn(work(id)); }));
  // CHECK: :[[@LINE-1]]:34: warning: a task is started for each message
}

void check_state();
void begin_step() {
  try {
    check_state();
  } catch (...) {
    spawn(work(0));
  }
}
task<> good_spawn_only_after_an_unlikely_failure(channel<int> &jobs) {
  for (;;) {
    co_await jobs.receive();
    begin_step();
  }
}

task<> fan_out(const int &count) {
  for (int id = 0; id != count; ++id)
    spawn(work(id));
    // CHECK: :[[@LINE-1]]:5: remark: a task is started for each round of the loop
  co_return;
}
task<> good_only_spawns_the_faulty_task(channel<int> &jobs) {
  const int count = co_await jobs.receive();
  spawn(fan_out(count)); // NOLINT(async-dangling-borrow)
}

task<> hold(std::shared_ptr<semaphore> room, permit);
task<> bad_each_round_has_its_own_semaphore(channel<int> &jobs) {
  for (;;) {
    co_await jobs.receive();
    auto room = std::make_shared<semaphore>(1);
    spawn(hold(room, co_await room->acquire()));
    // CHECK: :[[@LINE-1]]:5: warning: a task is started for each message
  }
}

struct Outcome {
  bool await_ready() { return has_ended; }
  void await_suspend(std::coroutine_handle<> next) { waiting = next; }
  void await_resume() {}
  job<> running;
  bool has_ended = false;
  std::coroutine_handle<> waiting;
};
task<> good_joined_through_an_awaiter(channel<int> &jobs) {
  for (;;) {
    const int id = co_await jobs.receive();
    co_await Outcome{spawn(work(id))};
  }
}

task<> good_batch_with_a_limit(channel<int> &jobs) {
  std::vector<int> batch;
  while (const int id = co_await jobs.receive()) {
    if (batch.size() >= 100)
      break;
    batch.push_back(id);
  }
  for (const int id : batch)
    spawn(work(id));
}
task<> bad_batch_with_no_limit(channel<int> &jobs) {
  std::vector<int> batch;
  while (const int id = co_await jobs.receive())
    batch.push_back(id);
  for (const int id : batch)
    spawn(work(id));
  // CHECK: :[[@LINE-1]]:5: remark: a task is started for each round
}

void open_port(int id) { spawn(work(id)); }
void add_listener(int id) { open_port(id); }
void configure(int id) { add_listener(id); }
task<> far_below(channel<int> &requests) {
  for (;;)
    configure(co_await requests.receive());
  // CHECK: :[[@LINE-1]]:5: remark: a task is started for each message
}
