// Gives up on an operation at a deadline.

#ifndef AWAITLINT_RT_TIMEOUT_H
#define AWAITLINT_RT_TIMEOUT_H

#include <awaitlint/rt/detail/operand.h>
#include <awaitlint/rt/sleep.h>

#include <optional>
#include <utility>

namespace awaitlint::rt {

template <Awaitable A>
class [[nodiscard]] AWAITLINT_TASK(start: lazy) Timeout final
    : public detail::Future<std::optional<ValueOf<A>>> {
public:
  Timeout(Sleep expiry, A&& awaitable)
      : expiry_(std::move(expiry)), operand_(std::forward<A>(awaitable)) {}

private:
  bool poll(detail::Context& context) override {
    if (operand_.advance(context)) {
      expiry_ = Sleep(Instant());
      return true;
    }
    if (!detail::Protocol::advance(expiry_, context))
      return false;
    operand_.lose(context);
    return true;
  }

  std::optional<ValueOf<A>> take() override {
    if (!operand_)
      return std::nullopt;
    return std::optional<ValueOf<A>>(std::in_place, operand_.take());
  }

  void on_lost(AwaitChain& chain) override { operand_.share_loss(chain); }

  Sleep expiry_;
  detail::Operand<A> operand_;
};

/// Gives the output of `awaitable`, or an empty optional after `limit`. On
/// expiry an rvalue operand is destroyed, and an lvalue is kept as it is. An
/// operand that finishes always wins, however late: code that does not suspend
/// cannot be interrupted.
///
/// Cancel safety: that of `awaitable`.
template <Awaitable A>
AWAITLINT_TIMEOUT(work: 1, losers: destroyed, lent: kept, results: atomic, outcome: optional, advice: [{lends: true, text: "keep it in a variable and pass that, so that it survives the expiry; then await it again, or 'abort' a handle"}])
Timeout<A> timeout(ClampedDuration limit, A&& awaitable) {
  return Timeout<A>(Sleep(limit), std::forward<A>(awaitable));
}

/// Like `timeout`, with a deadline.
template <Awaitable A>
AWAITLINT_TIMEOUT(work: 1, losers: destroyed, lent: kept, results: atomic, outcome: optional, advice: [{lends: true, text: "keep it in a variable and pass that, so that it survives the expiry; then await it again, or 'abort' a handle"}])
Timeout<A> timeout_at(ClampedInstant deadline, A&& awaitable) {
  return Timeout<A>(Sleep(deadline), std::forward<A>(awaitable));
}

} // namespace awaitlint::rt

#endif // AWAITLINT_RT_TIMEOUT_H
