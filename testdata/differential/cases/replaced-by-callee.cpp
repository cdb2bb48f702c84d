// A callee may put new work in the future that it has awaited.
// RUN: %check_lint %s

#include "../../Inputs/rt.h"

Task<> job();

Task<> finish_and_renew(Task<> &task) {
  co_await task;
  task = job();
}

Task<> finish(Task<> &task) { co_await task; }

Task<> ok_renewed() {
  Task<> task = job();
  co_await finish_and_renew(task);
  co_await task;
}

Task<> ok_renewed_by_lambda() {
  Task<> task = job();
  auto step = [&]() -> Task<> {
    co_await task;
    task = job();
  };
  co_await step();
  co_await task;
}

Task<> bad_spent() {
  Task<> task = job();
  co_await finish(task);
  co_await task;
  // CHECK: :[[@LINE-1]]:3: warning: 'task' is awaited after it has completed, and has no result left to give [async-await-after-completion]
  // CHECK: :[[@LINE-3]]:12: note: through this call of 'finish'
  // CHECK: :[[@LINE-24]]:31: note: it is first awaited here
  // CHECK: :[[@LINE-4]]:3: note: keep the first result, or make a new task
}
