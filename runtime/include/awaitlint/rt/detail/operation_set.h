// Many operations, of which only the woken ones are polled.
//
// Each member is a wake target of its own. A member is
//
//   waiting --wake--> ready --poll--> waiting, or removed once it has finished
//
// and `ready_` keeps the order of the wake-ups. The set's owner alone adds,
// polls and removes members. Any thread can wake one, so the mutex guards
// `ready_`, the waiters and the members' flags. A waker can keep a removed
// member's memory alive, but never its operation.

#ifndef AWAITLINT_RT_DETAIL_OPERATION_SET_H
#define AWAITLINT_RT_DETAIL_OPERATION_SET_H

#include <awaitlint/rt/awaitable.h>
#include <awaitlint/rt/detail/waiter.h>

#include <cstddef>
#include <deque>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace awaitlint::rt::detail {

class OperationSet;

class SetMember : public WakeTarget {
public:
  void wake() noexcept final;
  virtual Operation& operation() noexcept = 0;
  virtual void destroy_operation() noexcept = 0;

private:
  friend OperationSet;

  std::shared_ptr<OperationSet> set_;
  std::size_t position_ = 0;
  bool ready_ = false;
  bool removed_ = false;
};

template <Awaitable A>
class MemberHolding final : public SetMember {
public:
  explicit MemberHolding(A&& awaitable) : awaitable_(std::move(awaitable)) {}

  Operation& operation() noexcept override { return *awaitable_; }
  void destroy_operation() noexcept override {
    awaitable_.reset();
    live_token_.reset();
  }
  /// Makes the monitor count a finished task until it is joined.
  void keep(std::shared_ptr<void> live_token) noexcept {
    live_token_ = std::move(live_token);
  }

private:
  std::optional<A> awaitable_;
  std::shared_ptr<void> live_token_;
};

class OperationSet final : public WaitSource,
                           public std::enable_shared_from_this<OperationSet> {
public:
  /// The member is not polled until it is woken.
  void insert(SetMember& member);
  /// Gives a member that has finished, or null. Pass it on to `remove`.
  SetMember* poll_next(Waiter& waiter, Context& context);
  /// Destroys the member's operation.
  void remove(SetMember& member) noexcept;
  void clear() noexcept;

  std::span<const Ref<SetMember>> members() const noexcept { return members_; }
  ObjectId id() const noexcept { return id_; }

private:
  friend SetMember;

  Ref<SetMember> pop_ready(Waiter& waiter, const Context& context);
  bool poll_member(SetMember& member, Context& context);

  std::vector<Ref<SetMember>> members_;
  std::deque<Ref<SetMember>> ready_;
  WaitQueue waiters_;
  ObjectId id_;
};

/// Gives the output of the next member to finish; empty if there are none.
template <class T>
class [[nodiscard]] AWAITLINT_TASK(start: lazy) NextOfSet final
    : public Producer<std::optional<Storable<T>>> {
public:
  explicit NextOfSet(std::shared_ptr<OperationSet> set) noexcept
      : set_(std::move(set)) {}

private:
  bool poll(Context& context) override {
    SetMember* finished = set_->poll_next(set_, context);
    if (!finished)
      return set_->members().empty() && this->finish();
    try {
      this->finish(std::in_place,
                   Protocol::take_storable(
                       static_cast<Future<T>&>(finished->operation())));
    } catch (...) {
      set_->remove(*finished);
      throw;
    }
    set_->remove(*finished);
    return true;
  }

  WaiterOn<OperationSet> set_;
};

/// Owns a set, and so breaks the cycle between the set and its members.
class SetOwner {
public:
  SetOwner() = default;
  SetOwner(SetOwner&&) noexcept = default;
  SetOwner& operator=(SetOwner other) noexcept {
    set_.swap(other.set_);
    return *this;
  }
  ~SetOwner() {
    if (set_)
      set_->clear();
  }

  const std::shared_ptr<OperationSet>& get() {
    if (!set_)
      set_ = std::make_shared<OperationSet>();
    return set_;
  }
  std::size_t size() const noexcept {
    return set_ ? set_->members().size() : 0;
  }

private:
  std::shared_ptr<OperationSet> set_;
};

} // namespace awaitlint::rt::detail

#endif // AWAITLINT_RT_DETAIL_OPERATION_SET_H
