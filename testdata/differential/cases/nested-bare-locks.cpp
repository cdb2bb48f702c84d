// The end of an inner lock leaves the outer one held, even if both seem to be on
// one mutex.
// RUN: %check_lint %s

#include "../../Inputs/rt.h"

struct Shards {
  std::mutex &next() noexcept;
};

Task<> bad_first_is_still_held(Shards &shards) {
  std::mutex &first = shards.next();
  std::mutex &second = shards.next();
  first.lock();
  second.lock();
  second.unlock();
  co_await rt::sleep(1s);
  // CHECK: :[[@LINE-1]]:3: warning: lock 'shards.next()' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-5]]:9: note: the lock is taken here
  // CHECK: :[[@LINE-3]]:3: note: release the lock before suspending, or use a mutex that is awaited
  first.unlock();
}

Task<> ok_both_are_released(Shards &shards) {
  std::mutex &first = shards.next();
  std::mutex &second = shards.next();
  first.lock();
  second.lock();
  first.unlock();
  second.unlock();
  co_await rt::sleep(1s);
}

Task<> ok_they_may_be_one(Shards &shards, int from, int to) {
  std::mutex &first = shards.next();
  std::mutex &second = shards.next();
  first.lock();
  if (from != to)
    second.lock();
  if (from != to)
    second.unlock();
  first.unlock();
  co_await rt::sleep(1s);
}

void touch(std::recursive_mutex &mutex) {
  mutex.lock();
  mutex.unlock();
}

Task<> bad_callee_locks_again(std::recursive_mutex &mutex) {
  mutex.lock();
  touch(mutex);
  co_await rt::sleep(1s);
  // CHECK: :[[@LINE-1]]:3: warning: lock 'mutex' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-4]]:9: note: the lock is taken here
  // CHECK: :[[@LINE-3]]:3: note: release the lock before suspending, or use a mutex that is awaited
  mutex.unlock();
  co_await rt::sleep(1s);
}

struct Hold {
  explicit Hold(std::recursive_mutex &mutex) : mutex(mutex) { mutex.lock(); }
  ~Hold() { mutex.unlock(); }
  std::recursive_mutex &mutex;
};

Task<> bad_inside_a_guard(std::recursive_mutex &mutex) {
  Hold hold(mutex);
  mutex.lock();
  mutex.unlock();
  co_await rt::sleep(1s);
  // CHECK: :[[@LINE-1]]:3: warning: lock 'mutex' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-5]]:8: note: through this call of 'Hold'
  // CHECK: :[[@LINE-12]]:69: note: the lock is taken here
  // CHECK: :[[@LINE-4]]:3: note: release the lock before suspending, or use a mutex that is awaited
}

struct Store {
  void flush_and_unlock();
  void bump() {
    mutex.lock();
    ++version;
    mutex.unlock();
  }

  Task<> ok_each_arm_unlocks(bool dirty) {
    mutex.lock();
    if (dirty)
      flush_and_unlock();
    else
      mutex.unlock();
    bump();
    co_await rt::sleep(1s);
  }

  Task<> ok_arms_swapped(bool dirty) {
    mutex.lock();
    if (!dirty)
      mutex.unlock();
    else
      flush_and_unlock();
    co_await rt::sleep(1s);
  }

  std::mutex mutex;
  int version;
};
