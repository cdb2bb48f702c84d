// Makes a streamed body count towards a concurrency limit.

#ifndef AWAITLINT_RT_SERVICE_HOLD_PERMIT_H
#define AWAITLINT_RT_SERVICE_HOLD_PERMIT_H

#include <awaitlint/rt/semaphore.h>
#include <awaitlint/rt/stream.h>

#include <utility>

namespace awaitlint::rt {
namespace detail {

struct HoldPermit {
  template <Stream S>
  Generator<ItemOf<S>> operator()(S body, Permit permit) const {
    return relay(std::move(permit), std::move(body));
  }

  template <Stream S>
  static Generator<ItemOf<S>> relay(Permit permit, S body) {
    // Parameters would last until the generator is dropped.
    const Permit held = std::move(permit);
    S source = std::move(body);
    while (auto item = co_await source.next())
      co_yield std::move(*item);
  }
};

} // namespace detail

namespace service {

/// `hold_permit(body, permit)` is a Generator of the items of the stream
/// `body`. It frees the permit when the body ends or throws, or when it is
/// dropped.
///
/// For a service whose response is a stream, pass it to a ConcurrencyLimit as
/// it is. If the body is part of a response, call it from a function of your
/// own.
inline constexpr detail::HoldPermit hold_permit;

} // namespace service
} // namespace awaitlint::rt

#endif // AWAITLINT_RT_SERVICE_HOLD_PERMIT_H
