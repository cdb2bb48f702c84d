// No run gets past the second await, so that is the one finding.
// RUN: %check_lint %s

#include "../../Inputs/rt.h"

Task<> bad_three_awaits(Task<> task) {
  co_await task;
  co_await task;
  // CHECK: :[[@LINE-1]]:3: warning: 'task' is awaited after it has completed, and has no result left to give [async-await-after-completion]
  // CHECK: :[[@LINE-3]]:3: note: it is first awaited here
  // CHECK: :[[@LINE-3]]:3: note: keep the first result, or make a new task
  co_await task;
}
