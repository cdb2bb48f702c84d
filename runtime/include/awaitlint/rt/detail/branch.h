// One branch of a select: an operand, its guard and its test of the result.

#ifndef AWAITLINT_RT_DETAIL_BRANCH_H
#define AWAITLINT_RT_DETAIL_BRANCH_H

#include <awaitlint/rt/detail/operand.h>

#include <optional>
#include <type_traits>
#include <utility>

namespace awaitlint::rt::detail {

/// A branch as the select's polling loop sees it.
class BranchBase {
public:
  /// Null if the branch is disabled.
  virtual Operation* contender() noexcept = 0;
  /// Takes the output of the finished contender. False rejects it.
  virtual bool accept() = 0;
  virtual void lose(const Context& context) = 0;
  virtual void share_loss(const AwaitChain& chain) = 0;

protected:
  BranchBase() = default;
  BranchBase(BranchBase&&) = default;
  BranchBase& operator=(BranchBase&&) = default;
  ~BranchBase() = default;
};

struct AcceptAny {
  template <class T>
  bool operator()(const T& /*output*/) const noexcept {
    return true;
  }
};

template <Awaitable A, class Predicate = AcceptAny>
class [[nodiscard]] AWAITLINT_TASK(start: lazy) Branch final : public BranchBase {
public:
  using Value = ValueOf<A>;

  explicit Branch(A&& awaitable, Predicate predicate = {})
      : operand_(std::forward<A>(awaitable)), predicate_(std::move(predicate)) {
  }

  void guard(bool condition) noexcept { enabled_ = enabled_ && condition; }
  Value take() { return std::move(*value_); }

  Operation* contender() noexcept override {
    return enabled_ && operand_ ? &*operand_ : nullptr;
  }
  bool accept() override {
    value_.emplace(operand_.take());
    if (!predicate_(std::as_const(*value_)))
      value_.reset();
    return value_.has_value();
  }
  void lose(const Context& context) override { operand_.lose(context); }
  void share_loss(const AwaitChain& chain) override {
    operand_.share_loss(chain);
  }

private:
  Operand<A> operand_;
  std::optional<Value> value_;
  [[no_unique_address]] Predicate predicate_;
  bool enabled_ = true;
};

/// Never contends, and is chosen when no other branch does.
template <class T>
class [[nodiscard]] ElseBranch final : public BranchBase {
public:
  using Value = T;

  explicit ElseBranch(T value) : value_(std::move(value)) {}
  T take() { return std::move(value_); }

  Operation* contender() noexcept override { return nullptr; }
  bool accept() override { return true; }
  void lose(const Context& /*context*/) override {}
  void share_loss(const AwaitChain& /*chain*/) override {}

private:
  T value_;
};

template <class B>
inline constexpr bool is_else_branch = false;
template <class T>
inline constexpr bool is_else_branch<ElseBranch<T>> = true;

/// An awaitable, or an rvalue from `when`, `matching` or `otherwise`.
template <class S>
concept Selectable = Awaitable<S> || std::derived_from<S, BranchBase>;

template <class S>
struct BranchFor {
  using type = S;
};
template <Awaitable A>
struct BranchFor<A> {
  using type = Branch<A>;
};
template <Selectable S>
using BranchOf = typename BranchFor<S>::type;

} // namespace awaitlint::rt::detail

#endif // AWAITLINT_RT_DETAIL_BRANCH_H
