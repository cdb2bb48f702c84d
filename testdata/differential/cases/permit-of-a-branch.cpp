// A permit that a branch takes and gives back caps nothing outside it.
// RUN: %check_lint %s

#include "../../Inputs/rt.h"

Task<> job();
Task<> job(rt::Permit permit);

Task<> bad_permit_for_other_work(rt::mpsc::Receiver<int> requests, rt::Semaphore limit) {
  while (auto request = co_await requests.recv()) {
    if (*request == 0) {
      auto permit = co_await limit.acquire();
      co_await rt::sleep(1s);
    }
    rt::spawn(job());
    // CHECK: :[[@LINE-1]]:5: warning: a task is started for each message, and nothing caps how many run at once: the permit is given back before the task ends [async-unbounded-spawn]
    // CHECK: :[[@LINE-7]]:3: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-6]]:36: note: the permit is taken here, and the task doesn't hold it
    // CHECK: :[[@LINE-4]]:5: note: acquire a 'Semaphore' permit before each spawn, and move it into the task
  }
}
