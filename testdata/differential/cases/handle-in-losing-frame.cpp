// A coroutine that holds a JoinHandle at any suspension orphans its task when
// it loses.
//
// RUN: %exits 1 %awaitlint %s -- | FileCheck %s --implicit-check-not=warning:

#include <awaitlint/rt.h>

namespace rt = awaitlint::rt;
using namespace std::chrono_literals;

rt::Task<> work();

rt::Task<> joins_later() {
  rt::JoinHandle<> handle = rt::spawn(work());
  co_await rt::sleep(1s);
  (void)co_await handle;
}

rt::Task<> joins_with_limit() {
  rt::JoinHandle<> handle = rt::spawn(work());
  if (!co_await rt::timeout(1s, handle))
    handle.abort();
}

rt::Task<> joins_all() {
  std::vector<rt::JoinHandle<>> handles;
  handles.push_back(rt::spawn(work()));
  for (auto& handle : handles)
    (void)co_await handle;
}

rt::Task<> callers() {
  co_await rt::timeout(1s, joins_later());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [async-timeout-drops-handle]
  co_await rt::timeout(1s, joins_with_limit());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [async-timeout-drops-handle]
  co_await rt::timeout(1s, joins_all());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [async-timeout-drops-handle]
}
