// Taking one finished task makes room for one.
// RUN: %check_lint %s

#include "../../Inputs/rt.h"

Task<> job();

Task<> bad_two_for_one(rt::mpsc::Receiver<int> requests) {
  rt::JoinSet<> tasks;
  while (co_await requests.recv()) {
    tasks.spawn(job());
    // CHECK: :[[@LINE-1]]:11: warning: a task is started for each message, and nothing caps how many run at once: a group keeps track of tasks, but doesn't limit them [async-unbounded-spawn]
    // CHECK: :[[@LINE-3]]:3: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-3]]:11: note: await 'join_next' while 'size' is at the limit
    tasks.spawn(job());
    // CHECK: :[[@LINE-1]]:11: warning: a task is started for each message, and nothing caps how many run at once: a group keeps track of tasks, but doesn't limit them [async-unbounded-spawn]
    // CHECK: :[[@LINE-7]]:3: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-3]]:11: note: await 'join_next' while 'size' is at the limit
    if (tasks.size() >= 8)
      (void)co_await tasks.join_next();
  }
}

Task<> ok_until_there_is_room(rt::mpsc::Receiver<int> requests) {
  rt::JoinSet<> tasks;
  while (co_await requests.recv()) {
    tasks.spawn(job());
    tasks.spawn(job());
    while (tasks.size() >= 8)
      (void)co_await tasks.join_next();
  }
}

Task<> ok_one_in_each_case(rt::mpsc::Receiver<int> requests) {
  rt::JoinSet<> tasks;
  while (auto request = co_await requests.recv()) {
    switch (*request) {
    case 0:
      tasks.spawn(job());
      break;
    default:
      tasks.spawn(job());
    }
    if (tasks.size() >= 8)
      (void)co_await tasks.join_next();
  }
}

Task<> bad_in_a_fixed_inner_loop(rt::mpsc::Receiver<int> requests) {
  rt::JoinSet<> group;
  while (co_await requests.recv())
    for (int part = 0; part < 3; ++part) {
      group.spawn(job());
      group.spawn(job());
      // CHECK: :[[@LINE-2]]:13: warning: a task is started for each message, and nothing caps how many run at once: a group keeps track of tasks, but doesn't limit them [async-unbounded-spawn]
      // CHECK: :[[@LINE-5]]:3: note: this loop runs as often as input arrives
      // CHECK: :[[@LINE-4]]:13: note: await 'join_next' while 'size' is at the limit
      // CHECK: :[[@LINE-4]]:13: warning: a task is started for each message, and nothing caps how many run at once: a group keeps track of tasks, but doesn't limit them [async-unbounded-spawn]
      // CHECK: :[[@LINE-8]]:3: note: this loop runs as often as input arrives
      // CHECK: :[[@LINE-6]]:13: note: await 'join_next' while 'size' is at the limit
      (void)co_await group.join_next();
    }
}

Task<> look_at(rt::JoinSet<> &) { co_await rt::yield_now(); }

Task<> bad_helper_joins_nothing(rt::mpsc::Receiver<int> requests) {
  rt::JoinSet<> group;
  while (co_await requests.recv()) {
    group.spawn(job());
    // CHECK: :[[@LINE-1]]:11: warning: a task is started for each message, and nothing caps how many run at once: a group keeps track of tasks, but doesn't limit them [async-unbounded-spawn]
    // CHECK: :[[@LINE-3]]:3: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-3]]:11: note: await 'join_next' while 'size' is at the limit
    co_await look_at(group);
  }
}
