// Limits how many responses are in flight.

#ifndef AWAITLINT_RT_SERVICE_CONCURRENCY_LIMIT_H
#define AWAITLINT_RT_SERVICE_CONCURRENCY_LIMIT_H

#include <awaitlint/rt/semaphore.h>
#include <awaitlint/rt/service/reservation.h>
#include <awaitlint/rt/service/service.h>

#include <cstddef>
#include <source_location>
#include <type_traits>
#include <utility>

namespace awaitlint::rt {
namespace detail {

struct FreePermit {};

template <class Keep, class Response>
struct Kept : std::invoke_result<Keep&, Response, Permit> {};
template <class Response>
struct Kept<FreePermit, Response> : std::type_identity<Response> {};

} // namespace detail

namespace service {

/// `ready` waits for a permit, in fair order. `call` passes it to the response,
/// which frees it when it ends or is dropped, and not before: one that is never
/// awaited still counts.
///
/// With a `Keep`, a response that succeeds is replaced by `keep(response,
/// permit)`, which can hold the permit for longer. See `hold_permit`.
template <Service S, class Keep = detail::FreePermit>
class ConcurrencyLimit {
public:
  using Request = typename S::Request;
  using Response = typename detail::Kept<Keep, typename S::Response>::type;

  /// Throws UsageError if `limit` is zero.
  ConcurrencyLimit(S inner, std::size_t limit, Keep keep = {})
      : inner_(std::move(inner)), permits_(limit), keep_(std::move(keep)) {
    if (limit == 0)
      throw UsageError("a concurrency limit must be at least one");
  }

  AWAITLINT_READY()
  Task<> ready() & {
    if (reservation_)
      co_return;
    Permit permit = co_await permits_.acquire();
    co_await inner_.ready();
    reservation_.grant(std::move(permit));
  }

  AWAITLINT_CALL()
  Task<Response>
  call(Request request,
       std::source_location where = std::source_location::current()) {
    Permit permit = reservation_.spend(where);
    return respond(std::move(permit), inner_.call(std::move(request)), keep_);
  }

  /// The permits that no reservation, response or body holds.
  std::size_t available_permits() const { return permits_.available_permits(); }

private:
  static Task<Response> respond(Permit permit,
                                Task<typename S::Response> response,
                                [[maybe_unused]] Keep keep) {
    // A parameter would last until the output is taken.
    Permit held = std::move(permit);
    if constexpr (std::is_same_v<Keep, detail::FreePermit>) {
      co_return co_await std::move(response);
    } else {
      auto head = co_await std::move(response);
      co_return keep(std::move(head), std::move(held));
    }
  }

  S inner_;
  Semaphore permits_;
  [[no_unique_address]] Keep keep_;
  Reservation<Permit> reservation_;
};

template <class Keep = detail::FreePermit>
auto concurrency_limit_layer(std::size_t limit, Keep keep = {}) {
  return [limit, keep]<Service S>(S inner) {
    return ConcurrencyLimit<S, Keep>(std::move(inner), limit, keep);
  };
}

} // namespace service
} // namespace awaitlint::rt

#endif // AWAITLINT_RT_SERVICE_CONCURRENCY_LIMIT_H
