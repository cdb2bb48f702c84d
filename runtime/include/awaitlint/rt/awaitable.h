// What can be awaited in a Task, spawned, or given to a combinator.

#ifndef AWAITLINT_RT_AWAITABLE_H
#define AWAITLINT_RT_AWAITABLE_H

#include <awaitlint/rt/detail/operation.h>

#include <concepts>
#include <type_traits>

namespace awaitlint::rt {

/// A task, a handle or an operation of this runtime. Any other awaiter could
/// resume a frame behind the scheduler's back, and is rejected.
template <class A>
concept Awaitable =
    std::derived_from<std::remove_reference_t<A>, detail::Operation> &&
    !std::is_const_v<std::remove_reference_t<A>>;

/// The type of `co_await a`.
template <Awaitable A>
using OutputOf = typename std::remove_reference_t<A>::Output;

/// The same, with std::monostate in place of void.
template <Awaitable A>
using ValueOf = detail::Storable<OutputOf<A>>;

} // namespace awaitlint::rt

#endif // AWAITLINT_RT_AWAITABLE_H
