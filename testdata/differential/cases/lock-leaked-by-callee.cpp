// Code that is out of sight may end a lock that a callee meant to return with,
// but not one whose unlock it skipped.
// RUN: %check_lint %s

#include "../../Inputs/rt.h"

struct Table {
  void update() {
    mutex.lock();
    if (frozen)
      return;
    ++version;
    mutex.unlock();
  }
  void begin() { mutex.lock(); }
  void publish() noexcept;

  std::mutex mutex;
  bool frozen;
  int version;
};

Task<> bad_early_return(Table &table) {
  table.update();
  table.publish();
  co_await rt::sleep(1s);
  // CHECK: :[[@LINE-1]]:3: warning: lock 'table.mutex' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-4]]:9: note: through this call of 'update'
  // CHECK: :[[@LINE-20]]:11: note: the lock is taken here
  // CHECK: :[[@LINE-4]]:3: note: release the lock before suspending, or use a mutex that is awaited
}

Task<> bad_never_unlocked(Table &table) {
  table.begin();
  table.publish();
  co_await rt::sleep(1s);
  // CHECK: :[[@LINE-1]]:3: warning: lock 'table.mutex' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-4]]:9: note: through this call of 'begin'
  // CHECK: :[[@LINE-24]]:24: note: the lock is taken here
  // CHECK: :[[@LINE-4]]:3: note: release the lock before suspending, or use a mutex that is awaited
}
