// Waits for several operations at once, within one task.

#ifndef AWAITLINT_RT_JOIN_H
#define AWAITLINT_RT_JOIN_H

#include <awaitlint/rt/detail/operand.h>
#include <awaitlint/rt/result.h>

#include <exception>
#include <optional>
#include <tuple>
#include <type_traits>
#include <utility>

namespace awaitlint::rt {
namespace detail {

/// An operand of a join, and its output once it has finished.
template <Awaitable A>
struct JoinSlot {
  explicit JoinSlot(A&& awaitable) : operand(std::forward<A>(awaitable)) {}

  void advance(Context& context) {
    if (operand && operand.advance(context))
      value.emplace(operand.take());
  }

  Operand<A> operand;
  std::optional<ValueOf<A>> value;
};

template <class T>
struct ResultParts;
template <class T, class E>
struct ResultParts<Result<T, E>> {
  using Value = Storable<T>;
  using Error = E;
};

template <class A>
concept Fallible = requires { typename ResultParts<OutputOf<A>>::Error; };

template <Fallible A>
using ErrorOf = typename ResultParts<OutputOf<A>>::Error;

/// Operands that give Results are unwrapped; any others fail only by throwing.
template <class... As>
struct TryJoinOutput {
  static_assert(
      (!Fallible<As> && ...),
      "either every operand of try_join gives a Result, or none does");
  using type = std::tuple<ValueOf<As>...>;
};
template <Fallible First, Fallible... Rest>
struct TryJoinOutput<First, Rest...> {
  static_assert((std::is_same_v<ErrorOf<First>, ErrorOf<Rest>> && ...),
                "the operands of try_join must have one error type");
  using type =
      Result<std::tuple<typename ResultParts<OutputOf<First>>::Value,
                        typename ResultParts<OutputOf<Rest>>::Value...>,
             ErrorOf<First>>;
};

} // namespace detail

template <Awaitable... As>
class [[nodiscard]] AWAITLINT_TASK(start: lazy) Join final
    : public detail::Future<std::tuple<ValueOf<As>...>> {
public:
  explicit Join(As&&... awaitables) : slots_(std::forward<As>(awaitables)...) {}

private:
  bool poll(detail::Context& context) override {
    return std::apply(
        [&](auto&... slot) {
          (this->advance(slot, context), ...);
          return (!slot.operand && ...);
        },
        slots_);
  }

  template <class Slot>
  void advance(Slot& slot, detail::Context& context) noexcept {
    try {
      slot.advance(context);
    } catch (...) {
      slot.operand.release();
      if (!first_failure_)
        first_failure_ = std::current_exception();
    }
  }

  std::tuple<ValueOf<As>...> take() override {
    if (first_failure_)
      std::rethrow_exception(first_failure_);
    return std::apply(
        [](auto&... slot) {
          return std::tuple<ValueOf<As>...>(std::move(*slot.value)...);
        },
        slots_);
  }

  void on_lost(AwaitChain& chain) override {
    std::apply([&](auto&... slot) { (slot.operand.share_loss(chain), ...); },
               slots_);
  }

  std::tuple<detail::JoinSlot<As>...> slots_;
  std::exception_ptr first_failure_;
};

template <Awaitable... As>
class [[nodiscard]] AWAITLINT_TASK(start: lazy) TryJoin final
    : public detail::Producer<typename detail::TryJoinOutput<As...>::type> {
public:
  explicit TryJoin(As&&... awaitables)
      : slots_(std::forward<As>(awaitables)...) {}

private:
  bool poll(detail::Context& context) override {
    return std::apply(
        [&](auto&... slot) {
          if ((this->fails(slot, context) || ...))
            return true;
          return (slot.value && ...) &&
                 this->finish_with(std::move(*slot.value)...);
        },
        slots_);
  }

  template <class A>
  bool fails(detail::JoinSlot<A>& slot, detail::Context& context) {
    try {
      slot.advance(context);
    } catch (...) {
      cancel_rest(context);
      throw;
    }
    if constexpr (detail::Fallible<A>) {
      if (slot.value && !slot.value->has_value()) {
        cancel_rest(context);
        return this->finish(std::move(slot.value->error()));
      }
    }
    return false;
  }

  bool finish_with(ValueOf<As>&&... values) {
    if constexpr ((detail::Fallible<As> && ...))
      return this->finish(std::make_tuple(std::move(values).value()...));
    else
      return this->finish(std::move(values)...);
  }

  void cancel_rest(detail::Context& context) {
    std::apply([&](auto&... slot) { (slot.operand.lose(context), ...); },
               slots_);
    if (detail::monitoring()) {
      // What the finished operands took is dropped as well.
      detail::Protocol::mark_lost(*this, context);
      this->witness() = detail::Witness();
    }
  }

  void on_lost(AwaitChain& chain) override {
    std::apply([&](auto&... slot) { (slot.operand.share_loss(chain), ...); },
               slots_);
  }

  std::tuple<detail::JoinSlot<As>...> slots_;
};

/// Waits for every operand, and gives their outputs in a std::tuple. If any
/// threw, the first exception is thrown once all have finished.
///
/// Cancel safety: unsafe; the outputs of finished operands are dropped.
template <Awaitable... As>
AWAITLINT_JOIN()
Join<As...> join(As&&... awaitables) {
  return Join<As...>(std::forward<As>(awaitables)...);
}

/// Like `join`, but the first exception or error cancels the other operands, as
/// a select does its losers. Operands that give `Result<T, E>` make a
/// `Result<std::tuple<T...>, E>`.
///
/// Cancel safety: unsafe; the outputs of finished operands are dropped.
template <Awaitable... As>
AWAITLINT_JOIN(fail-fast: true, losers: destroyed, lent: kept, results: discarded, advice: [{text: "use 'join', which cancels nothing, or close the stream after a failure"}])
TryJoin<As...> try_join(As&&... awaitables) {
  return TryJoin<As...>(std::forward<As>(awaitables)...);
}

} // namespace awaitlint::rt

#endif // AWAITLINT_RT_JOIN_H
