#include <awaitlint/rt/service/retry.h>

#include "time/after.h"

#include <algorithm>

namespace awaitlint::rt::detail {
namespace {

using service::RetryPolicy;

bool is_transient(const std::exception_ptr& failure,
                  const RetryPolicy& policy) {
  try {
    std::rethrow_exception(failure);
  } catch (const UsageError&) {
    return false;
  } catch (...) {
    return !policy.is_transient || policy.is_transient(failure);
  }
}

Duration grown(Duration backoff, const RetryPolicy& policy) {
  // In floating point, where it cannot overflow.
  const auto longer = backoff * policy.backoff_factor;
  return longer < policy.max_backoff ? std::chrono::ceil<Duration>(longer)
                                     : Duration(policy.max_backoff);
}

} // namespace

std::shared_ptr<const RetryPolicy> RetrySchedule::share(RetryPolicy policy) {
  if (policy.max_attempts == 0 || !(policy.backoff_factor >= 1))
    throw UsageError("max_attempts and backoff_factor must be at least one");
  return std::make_shared<const RetryPolicy>(std::move(policy));
}

RetrySchedule::RetrySchedule(std::shared_ptr<const RetryPolicy> policy)
    : policy_(std::move(policy)), end_(after(now(), policy_->total_time)),
      backoff_(std::max<Duration>(
          std::min(policy_->backoff, policy_->max_backoff), Duration::zero())) {
}

std::optional<Duration>
RetrySchedule::backoff_after(const std::exception_ptr& failure) {
  if (++attempts_ >= policy_->max_attempts || after(now(), backoff_) >= end_ ||
      !is_transient(failure, *policy_))
    return std::nullopt;
  return std::exchange(backoff_, grown(backoff_, *policy_));
}

} // namespace awaitlint::rt::detail
