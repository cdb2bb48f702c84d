// A test of the size of a group caps only the spawns into that group.
//
// RUN: %exits 1 %awaitlint %s -- | FileCheck %s --implicit-check-not=warning:

#include <awaitlint/rt.h>

namespace rt = awaitlint::rt;

rt::Task<> work();

rt::Task<> serve(rt::mpsc::Receiver<int>& requests) {
  rt::JoinSet<> group;
  while (auto request = co_await requests.recv()) {
    group.spawn(work());
    if (group.size() > 2)
      (void)co_await group.join_next();
    rt::spawn(work());
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [async-unbounded-spawn]
  }
}
