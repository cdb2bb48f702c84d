// The runtime's operations are one-shot futures too.
//
// RUN: %exits 1 %awaitlint %s -- | FileCheck %s --implicit-check-not=warning:

#include <awaitlint/rt.h>

namespace rt = awaitlint::rt;
using namespace std::chrono_literals;

rt::Task<> reads(rt::Reader& reader, std::span<char> buffer) {
  auto read = reader.read_exact(buffer);
  (void)co_await read;
  (void)co_await read;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [async-await-after-completion]
}

rt::Task<> sleeps(rt::mpsc::Receiver<int>& inbox) {
  auto deadline = rt::sleep(1s);
  for (;;)
    co_await rt::select(inbox.recv(), deadline);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [async-await-after-completion]
}
