// An abort handle is a cure only if it is used.
//
// RUN: %exits 1 %awaitlint %s -- | FileCheck %s --implicit-check-not=warning:

#include <awaitlint/rt.h>

namespace rt = awaitlint::rt;
using namespace std::chrono_literals;

rt::Task<> work();

rt::Task<> never_aborts() {
  rt::JoinHandle<> handle = rt::spawn(work());
  auto aborter = handle.abort_handle();
  co_await rt::timeout(1s, handle);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [async-timeout-drops-handle]
}

rt::Task<> aborts() {
  rt::JoinHandle<> handle = rt::spawn(work());
  auto aborter = handle.abort_handle();
  if (!co_await rt::timeout(1s, std::move(handle)))
    aborter.abort();
}
