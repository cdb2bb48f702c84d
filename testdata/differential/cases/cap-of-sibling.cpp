// A permit caps the task that holds it, and those that work on the same new object.
// RUN: %check_lint %s

#include "../../Inputs/rt.h"

Task<> job();
Task<> job(rt::Permit permit);

Task<> bad_unrelated(rt::mpsc::Receiver<int> requests, rt::Semaphore limit) {
  while (co_await requests.recv()) {
    rt::spawn(job());
    // CHECK: :[[@LINE-1]]:5: warning: a task is started for each message, and nothing caps how many run at once [async-unbounded-spawn]
    // CHECK: :[[@LINE-3]]:3: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-3]]:5: note: acquire a 'Semaphore' permit before each spawn, and move it into the task
    rt::spawn(job(co_await limit.acquire()));
  }
}

struct Session {};
Task<> write(std::shared_ptr<Session> session);
Task<> read(std::shared_ptr<Session> session, rt::Permit permit);

Task<> ok_halves_of_a_session(rt::mpsc::Receiver<int> requests, rt::Semaphore limit) {
  while (co_await requests.recv()) {
    auto session = std::make_shared<Session>();
    rt::spawn(write(session));
    rt::spawn(read(session, co_await limit.acquire()));
  }
}
