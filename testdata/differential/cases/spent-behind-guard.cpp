// A guard can take a run past a spent operand, to the next await of it.
// RUN: %check_lint %s

#include "../../Inputs/rt.h"

Task<> job();

Task<> bad_guarded(bool wanted) {
  Task<> task = job();
  co_await task;
  co_await rt::select(rt::when(wanted, task), rt::sleep(1s));
  // CHECK: :[[@LINE-1]]:23: warning: 'task' is awaited after it has completed, and has no result left to give [async-await-after-completion]
  // CHECK: :[[@LINE-3]]:3: note: it is first awaited here
  // CHECK: :[[@LINE-3]]:23: note: keep the first result, or make a new task
  co_await task;
  // CHECK: :[[@LINE-1]]:3: warning: 'task' is awaited after it has completed, and has no result left to give [async-await-after-completion]
  // CHECK: :[[@LINE-7]]:3: note: it is first awaited here
  // CHECK: :[[@LINE-3]]:3: note: keep the first result, or make a new task
}
