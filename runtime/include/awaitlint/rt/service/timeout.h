// Limits the time of a response.

#ifndef AWAITLINT_RT_SERVICE_TIMEOUT_H
#define AWAITLINT_RT_SERVICE_TIMEOUT_H

#include <awaitlint/rt/detail/expiring.h>
#include <awaitlint/rt/service/reservation.h>
#include <awaitlint/rt/service/service.h>

#include <source_location>
#include <utility>

namespace awaitlint::rt::service {

/// Cancels a response `limit` after its `call`, and throws TimedOut in its
/// place. The wait for `ready` does not count; a Deadline covers both.
template <Service S>
class Timeout {
public:
  using Request = typename S::Request;
  using Response = typename S::Response;

  Timeout(S inner, ClampedDuration limit)
      : inner_(std::move(inner)), limit_(limit) {}

  AWAITLINT_READY()
  Task<> ready() & {
    co_await inner_.ready();
    reservation_.grant();
  }

  AWAITLINT_CALL()
  Task<Response>
  call(Request request,
       std::source_location where = std::source_location::current()) {
    reservation_.spend(where);
    return detail::throw_on_expiry<TimedOut>(
        timeout(limit_, inner_.call(std::move(request))));
  }

private:
  S inner_;
  Duration limit_;
  Reservation<> reservation_;
};

inline auto timeout_layer(ClampedDuration limit) {
  return [limit]<Service S>(S inner) {
    return Timeout<S>(std::move(inner), limit);
  };
}

} // namespace awaitlint::rt::service

#endif // AWAITLINT_RT_SERVICE_TIMEOUT_H
