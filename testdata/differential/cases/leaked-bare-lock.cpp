// An early exit skips the unlock, and the lock outlasts the name of its mutex.
// RUN: %check_lint %s

#include "../../Inputs/rt.h"

std::mutex &shard();
bool is_stale() noexcept;
void may_fail();

Task<> bad_continue(int rounds) {
  for (int round = 0; round < rounds; ++round) {
    co_await rt::sleep(1s);
    // CHECK: :[[@LINE-1]]:5: warning: a lock is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
    // CHECK: :[[@LINE+4]]:11: note: the lock is taken here
    // CHECK: :[[@LINE-4]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-4]]:5: note: release the lock before suspending, or use a mutex that is awaited
    std::mutex &mutex = shard();
    mutex.lock();
    if (is_stale())
      continue;
    mutex.unlock();
  }
}

Task<> bad_throw() {
  try {
    std::mutex &mutex = shard();
    mutex.lock();
    if (is_stale())
      throw 1;
    mutex.unlock();
  } catch (int) {
  }
  co_await rt::sleep(1s);
  // CHECK: :[[@LINE-1]]:3: warning: a lock is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-8]]:11: note: the lock is taken here
  // CHECK: :[[@LINE-3]]:3: note: release the lock before suspending, or use a mutex that is awaited
}

Task<> ok_no_throw_in_sight() {
  try {
    std::mutex &mutex = shard();
    mutex.lock();
    may_fail();
    mutex.unlock();
  } catch (...) {
  }
  co_await rt::sleep(1s);
}

bool lock_if_fresh() {
  std::mutex &mutex = shard();
  mutex.lock();
  if (!is_stale())
    return true;
  mutex.unlock();
  return false;
}

void unlock_shard();

Task<> ok_caller_is_told() {
  if (lock_if_fresh())
    unlock_shard();
  co_await rt::sleep(1s);
}
