// A flag that changes in each round is no cap.
//
// RUN: %exits 1 %awaitlint --strict %s -- | FileCheck %s --implicit-check-not=remark:

#include <awaitlint/rt.h>

namespace rt = awaitlint::rt;

rt::Task<> work();
rt::Task<int> length();

rt::Task<> toggles() {
  bool odd = false;
  const int count = co_await length();
  for (int i = 0; i < count; ++i) {
    co_await rt::yield_now();
    odd = !odd;
    rt::spawn(work());
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: remark: {{.*}} [async-unbounded-spawn]
  }
}
