// A mutex stays locked when the object that it came from goes to a callee.
//
// RUN: %exits 1 %awaitlint %s -- | FileCheck %s --implicit-check-not=warning:

#include <awaitlint/rt.h>

namespace rt = awaitlint::rt;
using namespace std::chrono_literals;

struct Table {
  std::mutex& mutex();
  rt::Duration delay();
};
rt::Task<> waits(Table& table) { co_await rt::sleep(table.delay()); }
rt::Task<> ignores(Table&) { co_await rt::sleep(1s); }

rt::Task<> bare(Table& table) {
  std::mutex& mutex = table.mutex();
  mutex.lock();
  co_await waits(table);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [async-lock-across-await]
  mutex.unlock();
}

rt::Task<> as_operand(Table& table) {
  std::mutex& mutex = table.mutex();
  mutex.lock();
  co_await rt::select(rt::join(ignores(table), rt::sleep(1s)), rt::sleep(1s));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [async-lock-across-await]
  mutex.unlock();
}
