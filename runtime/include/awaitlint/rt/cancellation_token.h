// Asks tasks to stop, and lets them choose where.

#ifndef AWAITLINT_RT_CANCELLATION_TOKEN_H
#define AWAITLINT_RT_CANCELLATION_TOKEN_H

#include <awaitlint/rt/awaitable.h>
#include <awaitlint/rt/detail/waiter.h>

#include <memory>

namespace awaitlint::rt {
namespace detail {
class TokenState;
} // namespace detail

class [[nodiscard]] AWAITLINT_TASK(start: lazy) Cancelled final : public detail::Event {
public:
  explicit Cancelled(std::shared_ptr<detail::TokenState> state) noexcept;

private:
  bool poll(detail::Context& context) override;

  detail::WaiterOn<detail::TokenState> waiter_;
};

/// Copies are the same token.
class AWAITLINT_ROLE("stop-token") CancellationToken {
public:
  CancellationToken();

  /// Cancels this token and its descendants, for good.
  AWAITLINT_ABORT()
  void cancel() const;
  bool is_cancelled() const;

  /// Cancel safety: safe.
  AWAITLINT_OPERATION(grade: stateless)
  Cancelled cancelled() const noexcept { return Cancelled(state_); }

  /// A token that is cancelled with this one, and can be cancelled alone.
  CancellationToken child_token() const;

private:
  std::shared_ptr<detail::TokenState> state_;
};

} // namespace awaitlint::rt

#endif // AWAITLINT_RT_CANCELLATION_TOKEN_H
