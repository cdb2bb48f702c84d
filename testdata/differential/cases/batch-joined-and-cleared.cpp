// Clearing a batch that was just joined drops no running task.
// RUN: %check_lint %s

#include "../../Inputs/rt.h"

Task<> job();

Task<> ok_batches(rt::mpsc::Receiver<int> requests) {
  std::vector<rt::JoinHandle<>> batch;
  while (co_await requests.recv()) {
    batch.push_back(rt::spawn(job()));
    if (batch.size() >= 3) {
      for (auto &each : batch)
        (void)co_await each;
      batch.clear();
    }
  }
}

Task<> bad_cleared_in_any_case(rt::mpsc::Receiver<int> requests) {
  std::vector<rt::JoinHandle<>> batch;
  while (co_await requests.recv()) {
    batch.push_back(rt::spawn(job()));
    // CHECK: :[[@LINE-1]]:21: warning: a task is started for each message, and nothing caps how many run at once [async-unbounded-spawn]
    // CHECK: :[[@LINE-3]]:3: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-3]]:21: note: acquire a 'Semaphore' permit before each spawn, and move it into the task
    if (batch.size() >= 3)
      for (auto &each : batch)
        (void)co_await each;
    batch.clear();
  }
}
