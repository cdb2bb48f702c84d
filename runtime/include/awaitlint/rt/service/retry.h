// Tries a failed request again.

#ifndef AWAITLINT_RT_SERVICE_RETRY_H
#define AWAITLINT_RT_SERVICE_RETRY_H

#include <awaitlint/rt/clock.h>
#include <awaitlint/rt/service/failure.h>
#include <awaitlint/rt/service/reservation.h>
#include <awaitlint/rt/service/service.h>
#include <awaitlint/rt/timeout.h>

#include <chrono>
#include <concepts>
#include <cstddef>
#include <exception>
#include <functional>
#include <memory>
#include <optional>
#include <source_location>
#include <utility>

namespace awaitlint::rt {
namespace service {

struct RetryPolicy {
  /// The first one included.
  std::size_t max_attempts = 3;
  /// The pause before the second attempt.
  ClampedDuration backoff = std::chrono::milliseconds(10);
  /// Each later pause is this many times the one before.
  double backoff_factor = 2;
  ClampedDuration max_backoff = Duration::max();
  /// No attempt is waited for beyond this time from the call. One that has
  /// begun runs on; a Deadline stops that too.
  ClampedDuration total_time = Duration::max();
  /// Which failures deserve another attempt; by default, all. A UsageError
  /// never does. A failed Result comes as what its `value` would throw. It may
  /// be called on several threads at once.
  std::function<bool(const std::exception_ptr&)> is_transient = nullptr;
};

} // namespace service

namespace detail {

/// How far one request has got through its policy. Its time starts when it is
/// made.
class RetrySchedule {
public:
  /// Checks the policy.
  static std::shared_ptr<const service::RetryPolicy>
  share(service::RetryPolicy policy);

  explicit RetrySchedule(std::shared_ptr<const service::RetryPolicy> policy);

  /// Counts a failed attempt. Empty if it was the last.
  std::optional<Duration> backoff_after(const std::exception_ptr& failure);
  Instant end() const noexcept { return end_; }

private:
  std::shared_ptr<const service::RetryPolicy> policy_;
  Instant end_;
  Duration backoff_;
  std::size_t attempts_ = 0;
};

} // namespace detail

namespace service {

/// Sends a copy of the request again when the response throws or is a failed
/// Result. Once the policy gives up, the last failure is thrown or returned as
/// it came. The first attempt spends the caller's reservation. Each later one
/// waits for `ready` on a copy of the inner service, and has failed if that
/// throws. Nothing is reserved during a backoff.
template <Service S>
  requires std::copy_constructible<S> &&
           std::copy_constructible<typename S::Request>
class Retry {
public:
  using Request = typename S::Request;
  using Response = typename S::Response;

  /// Throws UsageError if the policy has no attempt, or a factor below one.
  Retry(S inner, RetryPolicy policy)
      : inner_(std::move(inner)),
        policy_(detail::RetrySchedule::share(std::move(policy))) {}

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
    Task<Response> first = inner_.call(request);
    return respond(std::move(first), inner_, std::move(request),
                   detail::RetrySchedule(policy_));
  }

private:
  static Task<Response> respond(Task<Response> first, S inner, Request request,
                                detail::RetrySchedule schedule) {
    std::optional<Task<Response>> attempt(std::move(first));
    std::optional<detail::Storable<Response>> failed_response;
    std::exception_ptr failure;
    for (;;) {
      try {
        if (!attempt) {
          if (!co_await timeout_at(schedule.end(), inner.ready()))
            break;
          attempt.emplace(inner.call(request));
        }
        if constexpr (detail::ExpectedLike<Response>) {
          Response output = co_await std::move(*attempt);
          if (output.has_value())
            co_return std::move(output);
          failure = detail::failure_of(output);
          failed_response.emplace(std::move(output));
        } else {
          co_return co_await std::move(*attempt);
        }
      } catch (...) {
        failure = std::current_exception();
        failed_response.reset();
      }
      attempt.reset();
      const auto backoff = schedule.backoff_after(failure);
      if (!backoff)
        break;
      co_await sleep(*backoff);
    }
    if constexpr (detail::ExpectedLike<Response>)
      if (failed_response)
        co_return std::move(*failed_response);
    std::rethrow_exception(failure);
  }

  S inner_;
  std::shared_ptr<const RetryPolicy> policy_;
  Reservation<> reservation_;
};

inline auto retry_layer(RetryPolicy policy) {
  return [policy = std::move(policy)]<Service S>(S inner) {
    return Retry<S>(std::move(inner), policy);
  };
}

} // namespace service
} // namespace awaitlint::rt

#endif // AWAITLINT_RT_SERVICE_RETRY_H
