// Loops whose input no model names.
// RUN: %check_lint %s --checks=-*,async-unbounded-spawn

#include "../Inputs/rt.h"
#include <atomic>

Task<> work(int);
Task<bool> connect();
Task<std::vector<int>> scan();

Task<> bad_scan() {
  for (int port : co_await scan())
    rt::spawn(work(port));
    // CHECK: :[[@LINE-1]]:5: remark: a task is started for each round of the loop, and nothing caps how many run at once [async-unbounded-spawn]
    // CHECK: :[[@LINE-3]]:3: note: a value that was awaited decides how often this loop runs
    // CHECK: :[[@LINE-3]]:5: note: acquire a 'Semaphore' permit before each spawn, and move it into the task
}

struct Hub {
  std::vector<int> ports;
  Task<> good_ports_of_the_object() {
    ports = co_await scan();
    for (int port : ports)
      rt::spawn(work(port));
  }
};

Task<> good_attempts(bool &switched) {
  for (int attempt = 0; attempt < 3;) {
    rt::spawn(work(attempt));
    if (co_await connect())
      ++attempt;
  }
}

void close_later() { rt::spawn(work(0)); }
void evict() { close_later(); }
void borrow() { evict(); }
Task<> good_far_below() {
  while (co_await connect())
    borrow();
}

struct Group {
  std::shared_ptr<std::atomic<int>> active = std::make_shared<std::atomic<int>>();
  void add(int id) {
    ++*active;
    rt::spawn([](auto active, int id) -> Task<> {
      co_await work(id);
      --*active;
    }(active, id));
  }
  Task<> join() {
    while (active->load() > 0)
      co_await rt::sleep(1ms);
  }
};
Task<> good_batches() {
  for (;;) {
    Group batch;
    for (int id = 0; id != 4; ++id)
      batch.add(id);
    co_await batch.join();
  }
}

template <class Handler> Task<> consume(Handler handle) {
  for (;;)
    handle(co_await connect());
}
Task<> bad_handler_spawns() {
  co_await consume([](bool) {
    rt::spawn(work(1));
    // CHECK: :[[@LINE-1]]:5: remark: a task is started for each round of the loop, and nothing caps how many run at once [async-unbounded-spawn]
    // CHECK: :[[@LINE-7]]:3: note: nothing here bounds this loop
    // CHECK: :[[@LINE-3]]:5: note: acquire a 'Semaphore' permit before each spawn, and move it into the task
  });
}

Task<> wait_for_all(const std::vector<rt::JoinHandle<void>> &);
Task<> good_joined_by_a_helper() {
  std::vector<rt::JoinHandle<void>> running;
  while (co_await connect()) {
    running.push_back(rt::spawn(work(1)));
    co_await wait_for_all(running);
  }
}

struct Link {
  rt::mpsc::Receiver<int> commands;
  Task<> keep_alive() { co_await work(0); }
  Task<> send(int id) { co_await work(id); }
  Task<> bad_dispatch() {
    while (auto command = co_await commands.recv())
      if (*command == 0)
        rt::spawn(keep_alive());
        // CHECK: :[[@LINE-1]]:9: remark: a task is started for each message, and nothing caps how many run at once [async-unbounded-spawn]
        // CHECK: :[[@LINE-4]]:5: note: this loop runs as often as input arrives
        // CHECK: :[[@LINE-3]]:9: note: acquire a 'Semaphore' permit before each spawn, and move it into the task
      else
        rt::spawn(send(*command));
        // CHECK: :[[@LINE-1]]:9: warning: a task is started for each message, and nothing caps how many run at once [async-unbounded-spawn]
        // CHECK: :[[@LINE-9]]:5: note: this loop runs as often as input arrives
        // CHECK: :[[@LINE-3]]:9: note: acquire a 'Semaphore' permit before each spawn, and move it into the task
  }
};
