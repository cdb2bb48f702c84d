// Turns the expiry of a timeout into an exception.

#ifndef AWAITLINT_RT_DETAIL_EXPIRING_H
#define AWAITLINT_RT_DETAIL_EXPIRING_H

#include <awaitlint/rt/task.h>
#include <awaitlint/rt/timeout.h>

#include <utility>

namespace awaitlint::rt::detail {

/// Gives the output of the task, or throws an Error once that is cancelled.
template <class Error, class T>
Task<T> throw_on_expiry(Timeout<Task<T>> limited) {
  auto output = co_await limited;
  if (!output)
    throw Error();
  co_return static_cast<T>(std::move(*output));
}

} // namespace awaitlint::rt::detail

#endif // AWAITLINT_RT_DETAIL_EXPIRING_H
