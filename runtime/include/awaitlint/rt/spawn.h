// Starts tasks in the background.

#ifndef AWAITLINT_RT_SPAWN_H
#define AWAITLINT_RT_SPAWN_H

#include <awaitlint/rt/detail/launch.h>

#include <concepts>
#include <source_location>
#include <type_traits>
#include <utility>

namespace awaitlint::rt {
namespace detail {

template <std::invocable F>
Task<std::invoke_result_t<F>> call_once(F function) {
  co_return std::move(function)();
}

} // namespace detail

/// Starts `work` on the runtime that runs the caller. It is an awaitable, or a
/// function that returns one and is kept until that has finished.
template <detail::Work W>
AWAITLINT_SPAWN(work: 0, advice: [{text: "acquire a 'Semaphore' permit before each spawn, and move it into the task"}])
JoinHandle<detail::WorkOutput<W>>
spawn(W work, std::source_location where = std::source_location::current()) {
  return detail::launch(detail::main_scheduler(), std::move(work), where);
}

/// Calls `function` on the bounded pool of threads that may block. An abort
/// stops it only while it is still queued.
template <std::invocable F>
AWAITLINT_SPAWN(work: 0)
JoinHandle<std::invoke_result_t<F>>
spawn_blocking(F function,
               std::source_location where = std::source_location::current()) {
  return detail::launch(detail::blocking_scheduler(),
                        detail::call_once(std::move(function)), where);
}

} // namespace awaitlint::rt

#endif // AWAITLINT_RT_SPAWN_H
