// A flag lets a spawn happen once only if a branch tests it.
// RUN: %check_lint %s

#include "../../Inputs/rt.h"

Task<> job();
void show(bool value);

Task<> bad_flag_is_only_shown(rt::mpsc::Receiver<int> requests) {
  bool started = false;
  while (co_await requests.recv()) {
    show(!started);
    rt::spawn(job());
    // CHECK: :[[@LINE-1]]:5: warning: a task is started for each message, and nothing caps how many run at once [async-unbounded-spawn]
    // CHECK: :[[@LINE-4]]:3: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-3]]:5: note: acquire a 'Semaphore' permit before each spawn, and move it into the task
    started = true;
  }
}

Task<> ok_once(rt::mpsc::Receiver<int> requests) {
  bool started = false;
  while (co_await requests.recv())
    if (!started) {
      rt::spawn(job());
      started = true;
    }
}
