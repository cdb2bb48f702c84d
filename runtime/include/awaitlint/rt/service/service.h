// A function from a request to a response that can push back.

#ifndef AWAITLINT_RT_SERVICE_SERVICE_H
#define AWAITLINT_RT_SERVICE_SERVICE_H

#include <awaitlint/rt/task.h>

#include <concepts>
#include <type_traits>
#include <utility>

namespace awaitlint::rt::service {

/// A service has two phases, and each fails by throwing.
///
/// `co_await ready()` waits until there is capacity for one call, and reserves
/// it. With a reservation in hand it finishes at once, and takes no second one.
/// It is cancel safe: if it is cancelled or throws, nothing is reserved and
/// only a place in a queue is lost. The service must not move while it is
/// pending.
///
/// `call(request)` spends the reservation, or throws CallWithoutReady. The task
/// that it returns does not borrow the service, so many can be in flight.
///
/// One task uses a service at a time; give each its own copy. Copies share
/// their limits, and a copy has no reservation. A move takes the reservation
/// along.
template <class S>
concept Service =
    std::move_constructible<S> &&
    requires(S& service, typename S::Request request) {
      requires std::is_void_v<OutputOf<decltype(service.ready())>>;
      {
        service.call(std::move(request))
      } -> std::same_as<Task<typename S::Response>>;
    };

/// Both phases, on a service of its own.
template <Service S>
Task<typename S::Response> call_when_ready(S service,
                                           typename S::Request request) {
  co_await service.ready();
  co_return co_await service.call(std::move(request));
}

} // namespace awaitlint::rt::service

#endif // AWAITLINT_RT_SERVICE_SERVICE_H
