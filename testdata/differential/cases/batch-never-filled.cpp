// A batch that is new in each round never reaches the size at which it is joined.
// RUN: %check_lint %s

#include "../../Inputs/rt.h"

Task<> job();

Task<> bad_new_batch(rt::mpsc::Receiver<int> requests) {
  while (co_await requests.recv()) {
    std::vector<rt::JoinHandle<>> batch;
    batch.push_back(rt::spawn(job()));
    // CHECK: :[[@LINE-1]]:21: warning: a task is started for each message, and nothing caps how many run at once [async-unbounded-spawn]
    // CHECK: :[[@LINE-4]]:3: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-3]]:21: note: acquire a 'Semaphore' permit before each spawn, and move it into the task
    if (batch.size() >= 3)
      for (auto &each : batch)
        (void)co_await each;
  }
}

Task<> ok_joined_unless_empty(rt::mpsc::Receiver<int> requests) {
  while (co_await requests.recv()) {
    std::vector<rt::JoinHandle<>> batch;
    batch.push_back(rt::spawn(job()));
    if (batch.size() > 0)
      for (auto &each : batch)
        (void)co_await each;
  }
}
