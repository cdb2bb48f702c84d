// Gives a request one budget of time for both phases.

#ifndef AWAITLINT_RT_SERVICE_DEADLINE_H
#define AWAITLINT_RT_SERVICE_DEADLINE_H

#include <awaitlint/rt/detail/expiring.h>
#include <awaitlint/rt/service/reservation.h>
#include <awaitlint/rt/service/service.h>

#include <algorithm>
#include <source_location>
#include <utility>

namespace awaitlint::rt::service {

/// The wait for `ready` draws on `budget`, and the response gets what is left.
/// The phase that uses it up is cancelled, and throws DeadlineExceeded. Time
/// between the phases is the caller's, and does not count.
template <Service S>
class Deadline {
public:
  using Request = typename S::Request;
  using Response = typename S::Response;

  Deadline(S inner, ClampedDuration budget)
      : inner_(std::move(inner)), budget_(budget) {}

  AWAITLINT_READY()
  Task<> ready() & {
    if (time_left_)
      co_return;
    const Instant start = now();
    if (!co_await timeout(budget_, inner_.ready()))
      throw DeadlineExceeded();
    time_left_.grant(std::max(budget_, Duration::zero()) - (now() - start));
  }

  AWAITLINT_CALL()
  Task<Response>
  call(Request request,
       std::source_location where = std::source_location::current()) {
    const Duration left = time_left_.spend(where);
    return detail::throw_on_expiry<DeadlineExceeded>(
        timeout(left, inner_.call(std::move(request))));
  }

private:
  S inner_;
  Duration budget_;
  Reservation<Duration> time_left_;
};

inline auto deadline_layer(ClampedDuration budget) {
  return [budget]<Service S>(S inner) {
    return Deadline<S>(std::move(inner), budget);
  };
}

} // namespace awaitlint::rt::service

#endif // AWAITLINT_RT_SERVICE_DEADLINE_H
