// RUN: %check_lint %s -- -I %S/Inputs

#include <mutex>
#include <seastar.h>
using namespace seastar;

future<> save();

future<> spins(util::spinlock &busy) {
  std::lock_guard guard(busy);
  co_await save();
  // CHECK: :[[@LINE-1]]:3: warning: lock 'guard' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-3]]:19: note: the lock is taken here
  // CHECK: :[[@LINE-3]]:3: note: release the lock before suspending, or use a mutex that is awaited
}

future<> awaits_the_mutex(shared_mutex &mutex) {
  auto guard = co_await get_unique_lock(mutex);
  co_await save();
}
