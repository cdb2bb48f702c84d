// How a combinator holds an operand: it owns an rvalue and borrows an lvalue.

#ifndef AWAITLINT_RT_DETAIL_OPERAND_H
#define AWAITLINT_RT_DETAIL_OPERAND_H

#include <awaitlint/rt/awaitable.h>

#include <optional>
#include <type_traits>
#include <utility>

namespace awaitlint::rt::detail {

/// `A` is deduced from a forwarding reference, so it is a reference if lent.
template <Awaitable A>
class Operand {
  using Type = std::remove_reference_t<A>;
  static constexpr bool is_lent = std::is_reference_v<A>;

public:
  explicit Operand(A&& awaitable) {
    if constexpr (is_lent)
      held_ = &awaitable;
    else
      held_.emplace(std::move(awaitable));
  }

  /// False once it has been released.
  explicit operator bool() const noexcept { return static_cast<bool>(held_); }
  Type& operator*() noexcept { return *held_; }

  bool advance(Context& context) { return Protocol::advance(*held_, context); }

  /// Takes the output of a finished operand, and releases it.
  ValueOf<A> take() {
    ValueOf<A> value = Protocol::take_storable(*held_);
    release();
    return value;
  }

  /// Destroys an owned operand, and lets go of a lent one.
  void release() noexcept {
    if constexpr (is_lent)
      held_ = nullptr;
    else
      held_.reset();
  }

  /// Releases an operand that has lost, if it is still held.
  void lose(const Context& context) {
    if (held_ && monitoring())
      Protocol::mark_lost(*held_, context);
    release();
  }

  /// The combinator itself has lost, and an owned operand shares its fate.
  void share_loss(const AwaitChain& chain) {
    if (!is_lent && held_)
      Protocol::mark_lost(*held_, chain);
  }

private:
  std::conditional_t<is_lent, Type*, std::optional<Type>> held_{};
};

} // namespace awaitlint::rt::detail

#endif // AWAITLINT_RT_DETAIL_OPERAND_H
