// Limits the time of a whole stream.

#ifndef AWAITLINT_RT_SERVICE_TOTAL_DEADLINE_H
#define AWAITLINT_RT_SERVICE_TOTAL_DEADLINE_H

#include <awaitlint/rt/service/errors.h>
#include <awaitlint/rt/sleep.h>
#include <awaitlint/rt/stream.h>

#include <utility>
#include <variant>

namespace awaitlint::rt::service {

/// The items of `stream`. From `deadline` on, `next` drops the stream and
/// throws DeadlineExceeded, even if an item is waiting.
template <Stream S>
Generator<ItemOf<S>> total_deadline(ClampedInstant deadline, S stream) {
  // A parameter would last until the generator is dropped.
  S source = std::move(stream);
  for (;;) {
    auto winner = co_await select_biased(sleep_until(deadline), source.next());
    if (winner.index() == 0)
      throw DeadlineExceeded();
    auto& item = std::get<1>(winner);
    if (!item)
      co_return;
    co_yield std::move(*item);
  }
}

} // namespace awaitlint::rt::service

#endif // AWAITLINT_RT_SERVICE_TOTAL_DEADLINE_H
