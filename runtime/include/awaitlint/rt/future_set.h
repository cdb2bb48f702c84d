// An unordered set of futures that run within one task.

#ifndef AWAITLINT_RT_FUTURE_SET_H
#define AWAITLINT_RT_FUTURE_SET_H

#include <awaitlint/rt/detail/operation_set.h>

#include <concepts>
#include <cstddef>
#include <source_location>
#include <utility>

namespace awaitlint::rt {

/// Its futures advance only while `next` is awaited, and are cancelled with it.
template <class T = void>
class AWAITLINT_GROUP(retains: true) FutureSet {
public:
  /// Also allowed while `next` is awaited, from a member or another branch.
  template <Awaitable A>
    requires std::same_as<OutputOf<A>, T>
  AWAITLINT_SPAWN(work: 0, group: this, advice: [{text: "await 'next' while 'size' is at the limit"}])
  void push(A awaitable,
            std::source_location where = std::source_location::current()) {
    const auto member =
        detail::Ref<detail::MemberHolding<A>>::make(std::move(awaitable));
    set_.get()->insert(*member);
    member->keep(detail::count_live_task(where));
    member->wake();
  }

  /// Gives the output of the next future to finish, or throws its exception.
  /// Empty if the set is.
  ///
  /// Cancel safety: safe; the futures stay in the set.
  AWAITLINT_REAP()
  detail::NextOfSet<T> next() { return detail::NextOfSet<T>(set_.get()); }

  AWAITLINT_ROLE("size")
  std::size_t size() const noexcept { return set_.size(); }
  bool empty() const noexcept { return size() == 0; }

private:
  detail::SetOwner set_;
};

} // namespace awaitlint::rt

#endif // AWAITLINT_RT_FUTURE_SET_H
