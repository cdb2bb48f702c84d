// Makes a one-shot future safe to await again.

#ifndef AWAITLINT_RT_FUSE_H
#define AWAITLINT_RT_FUSE_H

#include <awaitlint/rt/detail/operand.h>

#include <optional>
#include <utility>

namespace awaitlint::rt {

template <Awaitable A>
class [[nodiscard]] AWAITLINT_TASK(await: repeatable) Fuse final
    : public detail::Future<std::optional<ValueOf<A>>> {
public:
  explicit Fuse(A&& awaitable) : operand_(std::forward<A>(awaitable)) {}

  bool is_finished() const noexcept { return !operand_; }

private:
  bool poll(detail::Context& context) override {
    if (!operand_ || detail::Protocol::is_spent(*operand_)) {
      operand_.release();
      return true;
    }
    return operand_.advance(context);
  }

  std::optional<ValueOf<A>> take() override {
    if (!operand_)
      return std::nullopt;
    // Moved out first, so that an exception leaves the fuse finished too.
    detail::Operand<A> finished = std::move(operand_);
    operand_.release();
    return std::optional<ValueOf<A>>(std::in_place, finished.take());
  }

  bool is_fused() const noexcept override { return true; }
  void on_lost(AwaitChain& chain) override { operand_.share_loss(chain); }

  detail::Operand<A> operand_;
};

/// The first await gives the output in a std::optional, and later ones give an
/// empty one. As a branch of a select, a finished fuse is disabled.
///
/// Cancel safety: that of `awaitable`.
template <Awaitable A>
AWAITLINT_ADAPTER(work: 0)
Fuse<A> fuse(A&& awaitable) { return Fuse<A>(std::forward<A>(awaitable)); }

} // namespace awaitlint::rt

#endif // AWAITLINT_RT_FUSE_H
