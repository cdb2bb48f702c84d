// Two calls of a hidden function may give two mutexes: unlocking the second
// leaves the first locked.
//
// RUN: %exits 1 %awaitlint %s -- | FileCheck %s --implicit-check-not=warning:

#include <awaitlint/rt.h>

namespace rt = awaitlint::rt;
using namespace std::chrono_literals;

struct Shards {
  std::mutex& next();
};

rt::Task<> two_shards(Shards& shards) {
  std::unique_lock guard(shards.next());
  std::mutex& other = shards.next();
  other.lock();
  other.unlock();
  co_await rt::sleep(1s);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [async-lock-across-await]
}
