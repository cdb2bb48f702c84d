// An await of a spent future fails at once: it holds no lock and orphans no task.
// RUN: %check_lint %s

#include "../../Inputs/rt.h"

Task<> job();

Task<> bad_under_lock(std::mutex &mutex) {
  Task<> task = job();
  co_await task;
  std::lock_guard guard(mutex);
  co_await task;
  // CHECK: :[[@LINE-1]]:3: warning: 'task' is awaited after it has completed, and has no result left to give [async-await-after-completion]
  // CHECK: :[[@LINE-4]]:3: note: it is first awaited here
  // CHECK: :[[@LINE-3]]:3: note: keep the first result, or make a new task
}

Task<> bad_raced_under_lock(std::mutex &mutex) {
  Task<> task = job();
  co_await task;
  std::lock_guard guard(mutex);
  co_await rt::select(task, rt::sleep(1s));
  // CHECK: :[[@LINE-1]]:23: warning: 'task' is awaited after it has completed, and has no result left to give [async-await-after-completion]
  // CHECK: :[[@LINE-4]]:3: note: it is first awaited here
  // CHECK: :[[@LINE-3]]:23: note: keep the first result, or make a new task
}

Task<> bad_timed() {
  rt::JoinHandle<> handle = rt::spawn(job());
  (void)co_await handle;
  co_await rt::timeout(1s, std::move(handle));
  // CHECK: :[[@LINE-1]]:28: warning: 'handle' is awaited after it has completed, and has no result left to give [async-await-after-completion]
  // CHECK: :[[@LINE-3]]:9: note: it is first awaited here
  // CHECK: :[[@LINE-3]]:28: note: keep the first result, or make a new task
}
