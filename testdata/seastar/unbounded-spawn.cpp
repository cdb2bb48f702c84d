// RUN: %check_lint %s -- -I %S/Inputs

#include <seastar.h>
using namespace seastar;

future<> serve(accept_result);
future<> handle(int);

future<> dropped_future(server_socket &listener) {
  for (;;)
    (void)serve(co_await listener.accept());
    // CHECK: :[[@LINE-1]]:11: remark: a task is started for each connection, and nothing caps how many run at once [async-unbounded-spawn]
    // CHECK: :[[@LINE-3]]:3: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-3]]:11: note: await 'get_units' before each task starts, and move the units into a 'finally' of the task
}

future<> awaited_future(server_socket &listener) {
  for (;;)
    co_await serve(co_await listener.accept());
}

future<> dropped_continuation(queue<int> &jobs) {
  for (;;) {
    int job = co_await jobs.pop_eventually();
    (void)handle(job).handle_exception([](std::exception_ptr) {});
    // CHECK: :[[@LINE-1]]:23: warning: a task is started for each message, and nothing caps how many run at once [async-unbounded-spawn]
    // CHECK: :[[@LINE-4]]:3: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-3]]:23: note: await 'get_units' before each task starts, and move the units into a 'finally' of the task
  }
}

future<> gate_is_no_cap(queue<int> &jobs, gate &running) {
  for (;;) {
    int job = co_await jobs.pop_eventually();
    (void)with_gate(running, [job] { return handle(job); });
    // CHECK: :[[@LINE-1]]:11: warning: a task is started for each message, and nothing caps how many run at once: a group keeps track of tasks, but doesn't limit them [async-unbounded-spawn]
    // CHECK: :[[@LINE-4]]:3: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-3]]:11: note: wait for a permit before each task starts, and let the task hold it until it ends
  }
}

future<> sheds_at_gate_count(queue<int> &jobs, gate &running) {
  for (;;) {
    int job = co_await jobs.pop_eventually();
    if (running.get_count() >= 100)
      continue;
    (void)with_gate(running, [job] { return handle(job); });
  }
}

future<> permit_inside_task(queue<int> &jobs, semaphore &limit) {
  for (;;) {
    int job = co_await jobs.pop_eventually();
    (void)with_semaphore(limit, 1, [job] { return handle(job); });
    // CHECK: :[[@LINE-1]]:11: warning: a task is started for each message, and nothing caps how many run at once: a task that waits for its permit is already in flight [async-unbounded-spawn]
    // CHECK: :[[@LINE-4]]:3: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-3]]:11: note: the task takes its permit here
    // CHECK: :[[@LINE-4]]:11: note: await 'get_units' before each task starts, and move the units into a 'finally' of the task
  }
}

future<> units_end_with_round(queue<int> &jobs, semaphore &limit) {
  for (;;) {
    auto units = co_await get_units(limit, 1);
    (void)handle(co_await jobs.pop_eventually());
    // CHECK: :[[@LINE-1]]:11: warning: a task is started for each message, and nothing caps how many run at once: the permit is given back before the task ends [async-unbounded-spawn]
    // CHECK: :[[@LINE-4]]:3: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-4]]:27: note: the permit is taken here, and the task doesn't hold it
    // CHECK: :[[@LINE-4]]:11: note: await 'get_units' before each task starts, and move the units into a 'finally' of the task
  }
}

future<> units_in_finally(queue<int> &jobs, semaphore &limit) {
  for (;;) {
    auto units = co_await get_units(limit, 1);
    int job = co_await jobs.pop_eventually();
    (void)handle(job).finally([units = std::move(units)] {});
  }
}

future<> units_in_do_with(queue<int> &jobs, semaphore &limit) {
  for (;;) {
    auto units = co_await get_units(limit, 1);
    int job = co_await jobs.pop_eventually();
    (void)do_with(std::move(units), [job](auto &) { return handle(job); });
  }
}

future<> signal_in_finally(queue<int> &jobs, semaphore &limit) {
  for (;;) {
    co_await limit.wait();
    int job = co_await jobs.pop_eventually();
    (void)handle(job).finally([&limit] { limit.signal(); });
  }
}
