// A frame that loses orphans its task also if it has an abort handle, or was
// lent and then dropped.
//
// RUN: %exits 1 %awaitlint %s -- | FileCheck %s --implicit-check-not=warning:

#include <awaitlint/rt.h>

namespace rt = awaitlint::rt;
using namespace std::chrono_literals;

rt::Task<> work();

rt::Task<> with_abort_handle() {
  rt::JoinHandle<> handle = rt::spawn(work());
  auto aborter = handle.abort_handle();
  (void)co_await handle;
}

rt::Task<> joins() {
  rt::JoinHandle<> handle = rt::spawn(work());
  (void)co_await handle;
}

rt::Task<> owned() {
  co_await rt::timeout(1s, with_abort_handle());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [async-timeout-drops-handle]
}

rt::Task<> lent() {
  rt::Task<> task = joins();
  co_await rt::timeout(1s, task);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [async-timeout-drops-handle]
}
