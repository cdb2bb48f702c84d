// What caps the work in flight, and what only looks as if it did.
// RUN: %check_lint %s

#include "../Inputs/lib.h"
#include <atomic>
#include <deque>
#include <memory>
#include <semaphore>
#include <set>

using namespace lib;

task<> serve(socket);
task<> work(int);
job<> start(int);
void log(const char *);

task<> serve_with(socket peer, permit) { co_await serve(std::move(peer)); }

task<> ok_permit_moved_into_the_task(listener &server, semaphore &slots) {
  for (;;) {
    permit slot = co_await slots.acquire();
    spawn(serve_with(co_await server.accept(), std::move(slot)));
  }
}

task<> serve_hidden(socket, permit);
task<> ok_permit_moved_into_a_hidden_task(listener &server, semaphore &slots) {
  for (;;)
    spawn(serve_hidden(co_await server.accept(), co_await slots.acquire()));
}

task<> ok_permit_captured(channel<int> &jobs, semaphore &slots) {
  for (;;) {
    const int id = co_await jobs.receive();
    auto slot = std::make_shared<permit>(co_await slots.acquire());
    spawn([id, slot]() -> task<> { co_await work(id); });
  }
}

task<> ok_permit_held_by_the_handler(channel<int> &jobs, semaphore &slots) {
  for (;;) {
    auto slot = std::make_shared<permit>(co_await slots.acquire());
    spawn(work(co_await jobs.receive()), [slot] {});
  }
}

struct Connection {
  socket peer;
  permit slot;
};
task<> run(Connection connection) { co_await connection.peer.readable(); }
task<> ok_permit_inside_an_argument(listener &server, semaphore &slots) {
  for (;;) {
    Connection next{co_await server.accept(), co_await slots.acquire()};
    spawn(run(std::move(next)));
  }
}

task<> ok_sheds_without_a_permit(listener &server, semaphore &slots) {
  for (;;) {
    socket peer = co_await server.accept();
    if (auto slot = slots.try_acquire())
      spawn(serve_with(std::move(peer), std::move(*slot)));
  }
}

task<> bad_spawns_without_a_permit_too(listener &server, semaphore &slots) {
  for (;;) {
    socket peer = co_await server.accept();
    if (auto slot = slots.try_acquire())
      spawn(serve_with(std::move(peer), std::move(*slot)));
    else
      spawn(serve(std::move(peer)));
      // CHECK: :[[@LINE-1]]:7: remark: a task is started for each connection, and nothing caps how many run at once [async-unbounded-spawn]
      // CHECK: :[[@LINE-7]]:3: note: this loop runs as often as input arrives
      // CHECK: :[[@LINE-3]]:7: note: wait for a permit before each task starts, and let the task hold it until it ends
  }
}

task<> work_and_signal(int id, semaphore &slots) {
  co_await work(id);
  slots.signal();
}
task<> ok_task_signals_at_its_end(channel<int> &jobs, semaphore &slots) {
  for (;;) {
    co_await slots.wait();
    spawn(work_and_signal(co_await jobs.receive(), slots));
  }
}

task<> work_hidden(int, semaphore &);
task<> ok_hidden_task_may_signal(channel<int> &jobs, semaphore &slots) {
  for (;;) {
    co_await slots.wait();
    spawn(work_hidden(co_await jobs.receive(), slots));
  }
}

task<> signal_and_work(int id, semaphore &slots) {
  slots.signal();
  co_await work(id);
}
task<> bad_task_signals_at_its_start(channel<int> &jobs, semaphore &slots) {
  for (;;) {
    co_await slots.wait();
    spawn(signal_and_work(co_await jobs.receive(), slots));
    // CHECK: :[[@LINE-1]]:5: warning: a task is started for each message, and nothing caps how many run at once: the permit is given back before the task ends [async-unbounded-spawn]
    // CHECK: :[[@LINE-4]]:3: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-4]]:20: note: the permit is taken here, and the task doesn't hold it
    // CHECK: :[[@LINE-4]]:5: note: wait for a permit before each task starts, and let the task hold it until it ends
  }
}

task<> ok_standard_semaphore(channel<int> &jobs) {
  static std::counting_semaphore<> slots(8);
  for (;;) {
    const int id = co_await jobs.receive();
    if (!slots.try_acquire())
      continue;
    spawn(work(id), [] { slots.release(); });
  }
}

task<> serve_when_free(socket peer, semaphore &slots) {
  permit slot = co_await slots.acquire();
  co_await serve(std::move(peer));
}
task<> bad_permit_taken_inside_the_task(listener &server, semaphore &slots) {
  for (;;)
    spawn(serve_when_free(co_await server.accept(), slots));
    // CHECK: :[[@LINE-1]]:5: remark: a task is started for each connection, and nothing caps how many run at once: a task that waits for its permit is already in flight [async-unbounded-spawn]
    // CHECK: :[[@LINE-3]]:3: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-3]]:11: note: through this call of 'serve_when_free'
    // CHECK: :[[@LINE-9]]:32: note: the task takes its permit here
    // CHECK: :[[@LINE-5]]:5: note: wait for a permit before each task starts, and let the task hold it until it ends
}

task<> bad_permit_ends_with_the_round(listener &server, semaphore &slots) {
  for (;;) {
    permit slot = co_await slots.acquire();
    spawn(serve(co_await server.accept()));
    // CHECK: :[[@LINE-1]]:5: remark: a task is started for each connection, and nothing caps how many run at once: the permit is given back before the task ends [async-unbounded-spawn]
    // CHECK: :[[@LINE-4]]:3: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-4]]:34: note: the permit is taken here, and the task doesn't hold it
    // CHECK: :[[@LINE-4]]:5: note: wait for a permit before each task starts, and let the task hold it until it ends
  }
}

task<> serve_borrowing(socket peer, const permit &) {
  co_await serve(std::move(peer));
}
task<> bad_permit_only_lent(listener &server, semaphore &slots) {
  for (;;) {
    permit slot = co_await slots.acquire();
    spawn(serve_borrowing(co_await server.accept(), slot));
    // CHECK: :[[@LINE-1]]:5: remark: a task is started for each connection, and nothing caps how many run at once: the permit is given back before the task ends [async-unbounded-spawn]
    // CHECK: :[[@LINE-4]]:3: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-4]]:34: note: the permit is taken here, and the task doesn't hold it
    // CHECK: :[[@LINE-4]]:5: note: wait for a permit before each task starts, and let the task hold it until it ends
  }
}

task<> bad_loop_signals(channel<int> &jobs, semaphore &slots) {
  for (;;) {
    co_await slots.wait();
    spawn(work(co_await jobs.receive()));
    // CHECK: :[[@LINE-1]]:5: warning: a task is started for each message, and nothing caps how many run at once: the permit is given back before the task ends [async-unbounded-spawn]
    // CHECK: :[[@LINE-4]]:3: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-4]]:20: note: the permit is taken here, and the task doesn't hold it
    // CHECK: :[[@LINE-4]]:5: note: wait for a permit before each task starts, and let the task hold it until it ends
    slots.signal();
  }
}

task<> bad_one_permit_for_the_whole_loop(listener &server, semaphore &slots) {
  permit slot = co_await slots.acquire();
  for (;;)
    spawn(serve(co_await server.accept()));
    // CHECK: :[[@LINE-1]]:5: remark: a task is started for each connection, and nothing caps how many run at once [async-unbounded-spawn]
    // CHECK: :[[@LINE-3]]:3: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-3]]:5: note: wait for a permit before each task starts, and let the task hold it until it ends
}

task<> bad_new_semaphore_each_round(listener &server) {
  for (;;) {
    auto slots = std::make_shared<semaphore>(8);
    permit slot = co_await slots->acquire();
    spawn(serve_with(co_await server.accept(), std::move(slot)));
    // CHECK: :[[@LINE-1]]:5: remark: a task is started for each connection, and nothing caps how many run at once: the permit is given back before the task ends [async-unbounded-spawn]
    // CHECK: :[[@LINE-5]]:3: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-4]]:35: note: the permit is taken here, and the task doesn't hold it
    // CHECK: :[[@LINE-4]]:5: note: wait for a permit before each task starts, and let the task hold it until it ends
  }
}

task<> work_and_receive(int id, channel<unit> &slots) {
  co_await work(id);
  co_await slots.receive();
}
task<> ok_task_receives_the_token(channel<int> &jobs, channel<unit> &slots) {
  for (;;) {
    co_await slots.send({});
    spawn(work_and_receive(co_await jobs.receive(), slots));
  }
}

task<> ok_handler_receives_the_token(channel<int> &jobs, channel<unit> &slots) {
  for (;;) {
    co_await slots.send({});
    spawn(work(co_await jobs.receive()), [&] { slots.try_receive(); });
  }
}

struct Slot {
  explicit Slot(channel<unit> &slots) : slots(&slots) {}
  Slot(Slot &&from) : slots(std::exchange(from.slots, nullptr)) {}
  ~Slot() {
    if (slots)
      slots->try_receive();
  }
  channel<unit> *slots;
};
task<> work_in(int id, Slot) { co_await work(id); }
task<> ok_guard_receives_the_token(channel<int> &jobs, channel<unit> &slots) {
  for (;;) {
    co_await slots.send({});
    Slot slot(slots);
    spawn(work_in(co_await jobs.receive(), std::move(slot)));
  }
}

task<> bad_guard_stays_in_the_loop(channel<int> &jobs, channel<unit> &slots) {
  for (;;) {
    co_await slots.send({});
    Slot slot(slots);
    spawn(work(co_await jobs.receive()));
    // CHECK: :[[@LINE-1]]:5: warning: a task is started for each message, and nothing caps how many run at once: the permit is given back before the task ends [async-unbounded-spawn]
    // CHECK: :[[@LINE-5]]:3: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-5]]:20: note: the permit is taken here, and the task doesn't hold it
    // CHECK: :[[@LINE-4]]:5: note: wait for a permit before each task starts, and let the task hold it until it ends
  }
}

task<> ok_pool_of_tokens(channel<int> &jobs, channel<unit> &idle) {
  for (;;) {
    co_await idle.receive();
    spawn(work(co_await jobs.receive()), [&] { idle.try_send({}); });
  }
}

task<> bad_send_that_the_task_never_receives(channel<int> &jobs) {
  channel<int> audit(8);
  for (;;) {
    const int id = co_await jobs.receive();
    co_await audit.send(id);
    spawn(work(id));
    // CHECK: :[[@LINE-1]]:5: warning: a task is started for each message, and nothing caps how many run at once [async-unbounded-spawn]
    // CHECK: :[[@LINE-5]]:3: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-3]]:5: note: wait for a permit before each task starts, and let the task hold it until it ends
  }
}

task<> bad_try_send_is_not_tested(channel<int> &jobs, channel<unit> &slots) {
  for (;;) {
    slots.try_send({});
    spawn(work_and_receive(co_await jobs.receive(), slots));
    // CHECK: :[[@LINE-1]]:5: warning: a task is started for each message, and nothing caps how many run at once [async-unbounded-spawn]
    // CHECK: :[[@LINE-4]]:3: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-3]]:5: note: wait for a permit before each task starts, and let the task hold it until it ends
  }
}

task<> enqueue(int id, channel<int> &queue) { co_await queue.send(id); }
task<> bad_queue_behind_the_task(channel<int> &jobs, channel<int> &queue) {
  for (;;)
    spawn(enqueue(co_await jobs.receive(), queue));
    // CHECK: :[[@LINE-1]]:5: warning: a task is started for each message, and nothing caps how many run at once: a full queue behind the tasks only makes them pile up [async-unbounded-spawn]
    // CHECK: :[[@LINE-3]]:3: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-3]]:11: note: through this call of 'enqueue'
    // CHECK: :[[@LINE-7]]:62: note: the task waits for room here
    // CHECK: :[[@LINE-5]]:5: note: wait for a permit before each task starts, and let the task hold it until it ends
}

task<> bad_sleep(listener &server) {
  for (;;) {
    spawn(serve(co_await server.accept()));
    // CHECK: :[[@LINE-1]]:5: remark: a task is started for each connection, and nothing caps how many run at once: a sleep limits their rate, not their number [async-unbounded-spawn]
    // CHECK: :[[@LINE-3]]:3: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE+2]]:14: note: the loop sleeps here
    // CHECK: :[[@LINE-4]]:5: note: wait for a permit before each task starts, and let the task hold it until it ends
    co_await sleep(10);
  }
}

task<> bad_scope(listener &server, scope &sessions) {
  for (;;)
    sessions.spawn(serve(co_await server.accept()));
    // CHECK: :[[@LINE-1]]:14: remark: a task is started for each connection, and nothing caps how many run at once: a group keeps track of tasks, but doesn't limit them [async-unbounded-spawn]
    // CHECK: :[[@LINE-3]]:3: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-3]]:14: note: wait for a permit before each task starts, and let the task hold it until it ends
}

task<> ok_scope_waits_at_the_limit(listener &server, scope &sessions) {
  for (;;) {
    while (sessions.size() >= 100)
      co_await sessions.wait_one();
    sessions.spawn(serve(co_await server.accept()));
  }
}

task<> ok_scope_joined_each_round(channel<int> &jobs) {
  for (;;) {
    scope round;
    round.spawn(work(co_await jobs.receive()));
    co_await round.join();
  }
}

task<> bad_group_is_never_reaped(listener &server, semaphore &slots) {
  job_set sessions;
  for (;;) {
    permit slot = co_await slots.acquire();
    socket peer = co_await server.accept();
    sessions.spawn(serve_with(std::move(peer), std::move(slot)));
    // CHECK: :[[@LINE-1]]:14: warning: a task is started for each connection, and nothing caps how many are kept: their group keeps them when they finish, and is never reaped [async-unbounded-spawn]
    // CHECK: :[[@LINE-5]]:3: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-3]]:14: note: remove the finished tasks from the group in each round
  }
}

task<> ok_group_is_reaped(listener &server, semaphore &slots) {
  job_set sessions;
  for (;;) {
    permit slot = co_await slots.acquire();
    sessions.spawn(serve_with(co_await server.accept(), std::move(slot)));
    sessions.reap();
  }
}

task<> bad_reaping_is_no_cap(listener &server, job_set &sessions) {
  for (;;) {
    sessions.spawn(serve(co_await server.accept()));
    // CHECK: :[[@LINE-1]]:14: remark: a task is started for each connection, and nothing caps how many run at once: a group keeps track of tasks, but doesn't limit them [async-unbounded-spawn]
    // CHECK: :[[@LINE-3]]:3: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-3]]:14: note: wait for a permit before each task starts, and let the task hold it until it ends
    sessions.reap();
  }
}

task<> ok_window_of_handles(channel<int> &jobs) {
  std::deque<job<>> window;
  for (;;) {
    if (window.size() == 8) {
      co_await window.front();
      window.pop_front();
    }
    window.push_back(start(co_await jobs.receive()));
  }
}

task<> ok_batch_is_joined_when_full(channel<int> &jobs) {
  std::vector<job<>> batch;
  for (;;) {
    batch.push_back(start(co_await jobs.receive()));
    if (batch.size() < 8)
      continue;
    for (job<> &running : batch)
      co_await running;
    batch.clear();
  }
}

class Server {
public:
  task<> ok_counter_sheds() {
    for (;;) {
      socket peer = co_await server.accept();
      if (active >= limit)
        continue;
      ++active;
      spawn(serve(std::move(peer)), [this] { --active; });
    }
  }

  task<> ok_counter_waits() {
    for (;;) {
      while (full())
        co_await freed.wait();
      active += 1;
      spawn(counted(co_await server.accept()));
    }
  }

  task<> ok_counter_is_polled() {
    for (;;) {
      while (active >= limit)
        co_await sleep(10);
      spawn(guarded(co_await server.accept(), Count(active)));
    }
  }

  task<> ok_atomic_counter() {
    for (;;) {
      socket peer = co_await server.accept();
      if (shared.fetch_add(1) >= limit) {
        shared.fetch_sub(1);
        continue;
      }
      spawn(serve(std::move(peer)), [this] { shared--; });
    }
  }

  task<> ok_counter_in_helpers() {
    for (;;) {
      socket peer = co_await server.accept();
      if (admit())
        spawn(counted(std::move(peer)));
    }
  }

  task<> ok_helper_tests_and_spawns() {
    for (;;)
      offer(co_await server.accept());
  }

  task<> ok_registry_size() {
    for (int id = 0;; ++id) {
      socket peer = co_await server.accept();
      if (sessions.size() >= 100)
        continue;
      sessions.insert(id);
      spawn(serve(std::move(peer)), [this, id] { sessions.erase(id); });
    }
  }

  task<> ok_one_writer_at_a_time(channel<int> &jobs) {
    for (;;) {
      backlog.push_back(co_await jobs.receive());
      if (!std::exchange(writing, true))
        spawn(drain());
    }
  }

  task<> ok_hidden_admission_test() {
    for (;;) {
      socket peer = co_await server.accept();
      if (in_flight() < limit)
        spawn(counted(std::move(peer)));
    }
  }

  task<> bad_counter_is_never_tested() {
    for (;;) {
      ++active;
      spawn(counted(co_await server.accept()));
      // CHECK: :[[@LINE-1]]:7: remark: a task is started for each connection, and nothing caps how many run at once [async-unbounded-spawn]
      // CHECK: :[[@LINE-4]]:5: note: this loop runs as often as input arrives
      // CHECK: :[[@LINE-3]]:7: note: wait for a permit before each task starts, and let the task hold it until it ends
    }
  }

  task<> bad_counter_only_logs() {
    for (;;) {
      if (++active > limit)
        log("busy");
      spawn(counted(co_await server.accept()));
      // CHECK: :[[@LINE-1]]:7: remark: a task is started for each connection, and nothing caps how many run at once [async-unbounded-spawn]
      // CHECK: :[[@LINE-5]]:5: note: this loop runs as often as input arrives
      // CHECK: :[[@LINE-3]]:7: note: wait for a permit before each task starts, and let the task hold it until it ends
    }
  }

  task<> bad_counter_falls_with_the_round() {
    for (;;) {
      socket peer = co_await server.accept();
      if (active >= limit)
        continue;
      Count count(active);
      spawn(serve(std::move(peer)));
      // CHECK: :[[@LINE-1]]:7: remark: a task is started for each connection, and nothing caps how many run at once [async-unbounded-spawn]
      // CHECK: :[[@LINE-7]]:5: note: this loop runs as often as input arrives
      // CHECK: :[[@LINE-3]]:7: note: wait for a permit before each task starts, and let the task hold it until it ends
    }
  }

  task<> bad_test_of_the_message_size(websocket &peer) {
    for (;;) {
      const std::string text = co_await peer.read();
      if (text.size() > 1024)
        continue;
      spawn(work(text[0]));
      // CHECK: :[[@LINE-1]]:7: warning: a task is started for each message, and nothing caps how many run at once [async-unbounded-spawn]
      // CHECK: :[[@LINE-6]]:5: note: this loop runs as often as input arrives
      // CHECK: :[[@LINE-3]]:7: note: wait for a permit before each task starts, and let the task hold it until it ends
    }
  }

private:
  struct Count {
    explicit Count(int &value) : value(&value) { ++value; }
    Count(Count &&from) : value(std::exchange(from.value, nullptr)) {}
    ~Count() {
      if (value)
        --*value;
    }
    int *value;
  };
  bool full() const { return active >= limit; }
  int in_flight() const;
  bool admit() {
    if (full())
      return false;
    ++active;
    return true;
  }
  void offer(socket peer) {
    if (admit())
      spawn(counted(std::move(peer)));
  }
  task<> counted(socket peer) {
    co_await serve(std::move(peer));
    --active;
    freed.set();
  }
  task<> guarded(socket peer, Count) { co_await serve(std::move(peer)); }
  task<> drain() {
    for (; !backlog.empty(); backlog.pop_front())
      co_await work(backlog.front());
    writing = false;
  }

  listener server;
  event freed;
  int active = 0, limit = 100;
  std::atomic<int> shared;
  std::set<int> sessions;
  std::deque<int> backlog;
  bool writing = false;
};

class Limiter {
public:
  task<> enter() {
    while (free == 0)
      co_await changed.wait();
    --free;
  }
  void leave() {
    ++free;
    changed.set();
  }

private:
  int free = 100;
  event changed;
};
task<> ok_own_semaphore(listener &server, Limiter &limiter) {
  for (;;) {
    co_await limiter.enter();
    spawn(serve(co_await server.accept()), [&] { limiter.leave(); });
  }
}

struct HiddenLimiter {
  task<> enter();
  void leave();
};
task<> ok_semaphore_with_hidden_members(listener &server, HiddenLimiter &gate) {
  for (;;) {
    co_await gate.enter();
    spawn(serve(co_await server.accept()), [&] { gate.leave(); });
  }
}

task<> ok_use_count_is_the_number_in_flight(listener &server) {
  const auto token = std::make_shared<unit>();
  for (;;) {
    socket peer = co_await server.accept();
    if (token.use_count() <= 100)
      spawn(serve(std::move(peer)), [token] {});
  }
}
