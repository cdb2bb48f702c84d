// detach() leaves the handle with no task, so awaiting it fails.
//
// RUN: %exits 1 %awaitlint %s -- | FileCheck %s --implicit-check-not=warning:

#include <awaitlint/rt.h>

namespace rt = awaitlint::rt;

rt::Task<> work();

rt::Task<> detaches(bool leave) {
  rt::JoinHandle<> handle = rt::spawn(work());
  if (leave)
    handle.detach();
  (void)co_await handle;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [async-await-after-completion]
}
