// A helper's own waits have no bearing on when its task gives a permit back.
// RUN: %check_lint %s

#include "../../Inputs/rt.h"

Task<> hasty(rt::Permit permit) {
  permit.release();
  co_await rt::sleep(1s);
}

Task<> patient(rt::Permit permit) {
  co_await rt::sleep(1s);
  permit.release();
}

Task<> start_hasty(rt::Semaphore &limit) { rt::spawn(hasty(co_await limit.acquire())); }

Task<> start_patient(rt::Semaphore &limit) { rt::spawn(patient(co_await limit.acquire())); }

Task<> bad_released_at_once(rt::mpsc::Receiver<int> requests, rt::Semaphore limit) {
  while (co_await requests.recv())
    co_await start_hasty(limit);
    // CHECK: :[[@LINE-1]]:14: warning: a task is started for each message, and nothing caps how many run at once: the permit is given back before the task ends [async-unbounded-spawn]
    // CHECK: :[[@LINE-8]]:44: note: the task is started here
    // CHECK: :[[@LINE-4]]:3: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-10]]:75: note: the permit is taken here, and the task doesn't hold it
    // CHECK: :[[@LINE-5]]:14: note: acquire a 'Semaphore' permit before each spawn, and move it into the task
}

Task<> ok_released_at_the_end(rt::mpsc::Receiver<int> requests, rt::Semaphore limit) {
  while (co_await requests.recv())
    co_await start_patient(limit);
}
