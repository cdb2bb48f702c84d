// After an expiry the lent task is unfinished, in a template as anywhere else.
//
// RUN: %awaitlint %s -- | count 0

#include <awaitlint/rt.h>

namespace rt = awaitlint::rt;
using namespace std::chrono_literals;

rt::Task<> work(rt::Duration effort);

rt::Task<> finishes(auto& unused) {
  rt::Task<> task = work(2s);
  auto result = co_await rt::timeout(1s, task);
  if (!result.has_value())
    co_await task;
}

rt::Task<> caller(int value) { co_await finishes(value); }
