// A join that loses drops the outputs of its finished operands.
//
// RUN: %exits 1 %awaitlint %s -- | FileCheck %s --implicit-check-not=warning:

#include <awaitlint/rt.h>

namespace rt = awaitlint::rt;
using namespace std::chrono_literals;

rt::Task<> paced(rt::mpsc::Receiver<int>& inbox) {
  for (;;)
    co_await rt::timeout(2s, rt::join(inbox.recv(), rt::sleep(1s)));
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [async-cancel-unsafe-select]
}
