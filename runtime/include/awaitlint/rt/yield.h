// Lets other tasks run.

#ifndef AWAITLINT_RT_YIELD_H
#define AWAITLINT_RT_YIELD_H

#include <awaitlint/rt/awaitable.h>

#include <utility>

namespace awaitlint::rt {

class [[nodiscard]] AWAITLINT_TASK(start: lazy) Yield final : public detail::Event {
  bool poll(detail::Context& context) override {
    if (std::exchange(yielded_, true))
      return true;
    context.waker->wake();
    return false;
  }

  bool yielded_ = false;
};

/// Suspends once, and goes to the back of the run queue.
///
/// Cancel safety: safe.
AWAITLINT_OPERATION(grade: stateless)
inline Yield yield_now() noexcept { return {}; }

} // namespace awaitlint::rt

#endif // AWAITLINT_RT_YIELD_H
