// A lent read that lost takes its bytes with it when it is dropped or replaced.
//
// RUN: %exits 1 %awaitlint %s -- | FileCheck %s --implicit-check-not=warning:

#include <awaitlint/rt.h>

namespace rt = awaitlint::rt;
using namespace std::chrono_literals;

rt::Task<> each_round(rt::Reader& reader, std::span<char> buffer) {
  for (;;) {
    auto read = reader.read_exact(buffer);
    co_await rt::timeout(1s, read);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [async-cancel-unsafe-select]
  }
}

rt::Task<> replaced(rt::Reader& reader, std::span<char> buffer) {
  auto read = reader.read_exact(buffer);
  for (;;) {
    co_await rt::timeout(1s, read);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [async-cancel-unsafe-select]
    read = reader.read_exact(buffer);
  }
}
