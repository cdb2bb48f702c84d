// A permit that its task gives back early is no cap.
//
// RUN: %exits 1 %awaitlint %s -- | FileCheck %s --implicit-check-not=warning:

#include <awaitlint/rt.h>

namespace rt = awaitlint::rt;
using namespace std::chrono_literals;

rt::Task<> work(rt::Permit permit) {
  permit.release();
  co_await rt::sleep(1s);
}

rt::Task<> serve(rt::mpsc::Receiver<int>& requests, rt::Semaphore& limit) {
  while (auto request = co_await requests.recv()) {
    auto permit = co_await limit.acquire();
    rt::spawn(work(std::move(permit)));
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [async-unbounded-spawn]
  }
}
