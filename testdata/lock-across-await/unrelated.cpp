// However many unrelated branches there are, a lock that is held on a condition
// is reported, and one that is released on that condition is not.
// RUN: %exits 1 %awaitlint %s -- | FileCheck %s --implicit-check-not=warning:

#include "../Inputs/lib.h"
#include <mutex>

std::mutex mutex, locks[8];
lib::task<> flush();
bool has(int);
void use(int);
int first, second;

#define EACH(Step) Step(0) Step(1) Step(2) Step(3) Step(4) Step(5) Step(6) Step(7)
#define FILL(n) std::optional<int> o##n; if (has(n)) o##n = n; int *p##n = has(n) ? &first : &second;
#define READ(n) if (o##n) use(*o##n + *p##n);

lib::task<> held(bool shared) {
  std::unique_lock guard(mutex);
  if (shared)
    guard.unlock();
  EACH(FILL) EACH(READ)
  co_await flush();
  // CHECK: :[[@LINE-1]]:3: warning: lock 'guard' is held
}

lib::task<> released(bool shared) {
  if (shared)
    mutex.lock();
  EACH(FILL) EACH(READ)
  if (shared)
    mutex.unlock();
  co_await flush();
}

// These are more sets of locks than are kept apart.
#define TAKE(n) const bool t##n = has(n); if (t##n) locks[n].lock();
#define GIVE(n) if (t##n) locks[n].unlock();
lib::task<> many_locks() {
  EACH(TAKE) EACH(GIVE)
  co_await flush();
}
