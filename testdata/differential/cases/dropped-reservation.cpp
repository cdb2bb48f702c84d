// A finished reserve() that try_join drops gives its slot back, so nothing is
// lost.
//
// RUN: %awaitlint %s -- | count 0

#include <awaitlint/rt.h>

namespace rt = awaitlint::rt;

rt::Task<> validate();

rt::Task<> retries(rt::mpsc::Sender<int>& outbox) {
  for (;;) {
    try {
      auto both = co_await rt::try_join(outbox.reserve(), validate());
      std::get<0>(both)->send(1);
    } catch (...) {
    }
  }
}
