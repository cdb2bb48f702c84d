// RUN: %check_lint %s -- -I %S/Inputs

#include <seastar.h>
#include <vector>
using namespace seastar;

future<> serve(accept_result);
future<> handle(int);

future<> accepts_for_ever(server_socket &listener) {
  return keep_doing([&listener] {
    return listener.accept().then([](accept_result client) {
      (void)serve(std::move(client));
      // CHECK: :[[@LINE-1]]:13: remark: a task is started for each connection, and nothing caps how many run at once [async-unbounded-spawn]
      // CHECK: :[[@LINE-4]]:10: note: this loop runs as often as input arrives
      // CHECK: :[[@LINE-3]]:13: note: await 'get_units' before each task starts, and move the units into a 'finally' of the task
    });
  });
}

future<> serves_one_at_a_time(server_socket &listener) {
  return keep_doing([&listener] {
    return listener.accept().then(
        [](accept_result client) { return serve(std::move(client)); });
  });
}

future<> holds_units(server_socket &listener, semaphore &limit) {
  return keep_doing([&] {
    return get_units(limit, 1).then([&](auto units) {
      return listener.accept().then(
          [units = std::move(units)](accept_result client) mutable {
            (void)serve(std::move(client)).finally([u = std::move(units)] {});
          });
    });
  });
}

future<> repeats_until_sentinel(queue<int> &jobs) {
  co_await repeat([&]() -> future<stop_iteration> {
    int job = co_await jobs.pop_eventually();
    if (job < 0)
      co_return stop_iteration::yes;
    (void)handle(job);
    // CHECK: :[[@LINE-1]]:11: warning: a task is started for each message, and nothing caps how many run at once [async-unbounded-spawn]
    // CHECK: :[[@LINE-6]]:12: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-3]]:11: note: await 'get_units' before each task starts, and move the units into a 'finally' of the task
    co_return stop_iteration::no;
  });
}

future<stop_iteration> accept_one(server_socket &listener) {
  return listener.accept()
      .then([](accept_result client) {
        (void)serve(std::move(client));
        return make_ready_future<stop_iteration>(stop_iteration::no);
      })
      .handle_exception([](std::exception_ptr) {
        return make_ready_future<stop_iteration>(stop_iteration::yes);
      });
}

future<> repeats_until_failure(server_socket &listener) {
  return repeat([&listener] {
    return accept_one(listener);
    // CHECK: :[[@LINE-1]]:12: remark: a task is started for each connection, and nothing caps how many run at once [async-unbounded-spawn]
    // CHECK: :[[@LINE-12]]:15: note: the task is started here
    // CHECK: :[[@LINE-4]]:10: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-4]]:12: note: await 'get_units' before each task starts, and move the units into a 'finally' of the task
  });
}

future<> runs_until_flag(queue<int> &jobs, bool &stopped) {
  co_await do_until([&] { return stopped; },
                    [&]() -> future<> {
                      (void)handle(co_await jobs.pop_eventually());
    // CHECK: :[[@LINE-1]]:29: warning: a task is started for each message, and nothing caps how many run at once [async-unbounded-spawn]
    // CHECK: :[[@LINE-4]]:12: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-3]]:29: note: await 'get_units' before each task starts, and move the units into a 'finally' of the task
                    });
}

future<> walks_a_parameter(std::vector<int> &jobs) {
  return do_for_each(jobs, [](int job) { (void)handle(job); });
}
