// Limits the wait for each item of a stream.

#ifndef AWAITLINT_RT_SERVICE_IDLE_TIMEOUT_H
#define AWAITLINT_RT_SERVICE_IDLE_TIMEOUT_H

#include <awaitlint/rt/service/errors.h>
#include <awaitlint/rt/stream.h>
#include <awaitlint/rt/timeout.h>

#include <utility>

namespace awaitlint::rt::service {

/// The items of `stream`. If one has not come `limit` after it was first asked
/// for, the stream is dropped and `next` throws TimedOut. A steady trickle can
/// go on for ever; `total_deadline` ends that.
template <Stream S>
Generator<ItemOf<S>> idle_timeout(ClampedDuration limit, S stream) {
  // A parameter would last until the generator is dropped.
  S source = std::move(stream);
  for (;;) {
    auto item = co_await timeout(limit, source.next());
    if (!item)
      throw TimedOut();
    if (!*item)
      co_return;
    co_yield std::move(**item);
  }
}

} // namespace awaitlint::rt::service

#endif // AWAITLINT_RT_SERVICE_IDLE_TIMEOUT_H
