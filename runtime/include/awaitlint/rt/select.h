// Waits for the first of several operations, within one task.

#ifndef AWAITLINT_RT_SELECT_H
#define AWAITLINT_RT_SELECT_H

#include <awaitlint/rt/detail/branch.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <tuple>
#include <utility>
#include <variant>

namespace awaitlint::rt {
namespace detail {

enum class PollOrder : std::uint8_t { fair, biased };

/// Polls each branch once. Gives the winner's index, with the others released.
std::optional<std::size_t> poll_branches(std::span<BranchBase* const> branches,
                                         PollOrder order, bool ends_in_else,
                                         Context& context);

} // namespace detail

template <class... Branches>
class [[nodiscard]] AWAITLINT_TASK(start: lazy) Select final
    : public detail::Future<std::variant<typename Branches::Value...>> {
  using Winner = std::variant<typename Branches::Value...>;
  static constexpr std::array is_else{detail::is_else_branch<Branches>...};
  static_assert((0 + ... + int{detail::is_else_branch<Branches>}) ==
                    int{is_else.back()},
                "'otherwise' must be the last operand");

public:
  template <class... Operands>
  explicit Select(detail::PollOrder order, Operands&&... operands)
      : branches_(std::forward<Operands>(operands)...), order_(order) {}

private:
  std::array<detail::BranchBase*, sizeof...(Branches)> erased() noexcept {
    return std::apply(
        [](Branches&... branch) {
          return std::array<detail::BranchBase*, sizeof...(Branches)>{
              &branch...};
        },
        branches_);
  }

  bool poll(detail::Context& context) override {
    winner_ = detail::poll_branches(erased(), order_, is_else.back(), context);
    return winner_.has_value();
  }

  Winner take() override { return take_from<0>(); }

  template <std::size_t Index>
  Winner take_from() {
    if constexpr (Index + 1 < sizeof...(Branches))
      if (winner_ != Index)
        return take_from<Index + 1>();
    return Winner(std::in_place_index<Index>,
                  std::get<Index>(branches_).take());
  }

  void on_lost(AwaitChain& chain) override {
    for (detail::BranchBase* branch : erased())
      branch->share_loss(chain);
  }

  std::tuple<Branches...> branches_;
  std::optional<std::size_t> winner_;
  detail::PollOrder order_;
};

/// Gives the output of the first operand to finish, in a std::variant whose
/// index is that operand's position. Each poll starts at a random operand.
///
/// An rvalue that loses is destroyed. An lvalue is lent: it is kept, and makes
/// no progress until it is awaited again. With every branch disabled, the
/// `otherwise` operand is the result; without one, it throws UsageError.
///
/// Cancel safety: that of its operands.
template <detail::Selectable First, detail::Selectable... Rest>
AWAITLINT_RACE(losers: destroyed, lent: kept, results: atomic, outcome: index, advice: [{lends: true, text: "pass a variable from outside the loop, and replace it only when it wins; or move it to a task of its own"}])
auto select(First&& first, Rest&&... rest) {
  return Select<detail::BranchOf<First>, detail::BranchOf<Rest>...>(
      detail::PollOrder::fair, std::forward<First>(first),
      std::forward<Rest>(rest)...);
}

/// Like `select`, but always polls from left to right.
template <detail::Selectable First, detail::Selectable... Rest>
AWAITLINT_RACE(losers: destroyed, lent: kept, results: atomic, outcome: index, advice: [{lends: true, text: "pass a variable from outside the loop, and replace it only when it wins; or move it to a task of its own"}])
auto select_biased(First&& first, Rest&&... rest) {
  return Select<detail::BranchOf<First>, detail::BranchOf<Rest>...>(
      detail::PollOrder::biased, std::forward<First>(first),
      std::forward<Rest>(rest)...);
}

/// A branch that is never polled unless `condition` is true.
template <detail::Selectable S>
  requires(!detail::is_else_branch<S>)
AWAITLINT_ADAPTER(work: 1, guard: 0)
detail::BranchOf<S> when(bool condition, S&& operand) {
  detail::BranchOf<S> branch(std::forward<S>(operand));
  branch.guard(condition);
  return branch;
}

/// A branch that wins only if `accepts(output)`. Otherwise the output is
/// dropped and the branch disabled, while the others go on.
template <Awaitable A, std::predicate<const ValueOf<A>&> Predicate>
AWAITLINT_ADAPTER(work: 0)
detail::Branch<A, Predicate> matching(A&& awaitable, Predicate accepts) {
  return detail::Branch<A, Predicate>(std::forward<A>(awaitable),
                                      std::move(accepts));
}

/// The last operand of a select: its result when every branch is disabled.
template <class T = std::monostate>
detail::ElseBranch<T> otherwise(T value = {}) {
  return detail::ElseBranch<T>(std::move(value));
}

} // namespace awaitlint::rt

#endif // AWAITLINT_RT_SELECT_H
