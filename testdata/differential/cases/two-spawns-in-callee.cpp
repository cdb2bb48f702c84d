// The one finding at a call names each spawn that lacks a cap.
// RUN: %check_lint %s

#include "../../Inputs/rt.h"

Task<> job();

void start_both() {
  rt::spawn(job());
  rt::spawn(job());
}

Task<> bad_both(rt::mpsc::Receiver<int> requests) {
  while (co_await requests.recv())
    start_both();
    // CHECK: :[[@LINE-1]]:5: warning: a task is started for each message, and nothing caps how many run at once [async-unbounded-spawn]
    // CHECK: :[[@LINE-8]]:3: note: the task is started here
    // CHECK: :[[@LINE-8]]:3: note: and another one here
    // CHECK: :[[@LINE-5]]:3: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-5]]:5: note: acquire a 'Semaphore' permit before each spawn, and move it into the task
}

Task<> counted(int &active) {
  co_await rt::sleep(1s);
  --active;
}

void start_one_capped(int &active) {
  rt::spawn(job());
  if (active < 8) {
    ++active;
    rt::spawn(counted(active));
  }
}

Task<> bad_cap_on_the_other(rt::mpsc::Receiver<int> requests, int &active) {
  while (co_await requests.recv())
    start_one_capped(active);
    // CHECK: :[[@LINE-1]]:5: warning: a task is started for each message, and nothing caps how many run at once [async-unbounded-spawn]
    // CHECK: :[[@LINE-11]]:3: note: the task is started here
    // CHECK: :[[@LINE-4]]:3: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-4]]:5: note: acquire a 'Semaphore' permit before each spawn, and move it into the task
}

bool admit(int &active) {
  if (active >= 8)
    return false;
  ++active;
  rt::spawn(counted(active));
  return true;
}

void start_if_admitted(int &active) {
  if (admit(active))
    rt::spawn(job());
}

Task<> ok_answer_sheds_the_other(rt::mpsc::Receiver<int> requests, int &active) {
  while (co_await requests.recv())
    start_if_admitted(active);
}
