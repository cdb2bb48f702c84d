// Turns what a spawn is given into a root task.

#ifndef AWAITLINT_RT_DETAIL_LAUNCH_H
#define AWAITLINT_RT_DETAIL_LAUNCH_H

#include <awaitlint/rt/join_handle.h>
#include <awaitlint/rt/task.h>

#include <concepts>
#include <source_location>
#include <type_traits>
#include <utility>

namespace awaitlint::rt::detail {

template <class F>
concept TaskFactory = Awaitable<std::invoke_result_t<F&>>;

/// An awaitable, or a function that returns one.
template <class W>
concept Work = Awaitable<W> || TaskFactory<W>;

/// The frame keeps the closure alive, and with it a coroutine lambda's
/// captures.
template <TaskFactory F>
Task<OutputOf<std::invoke_result_t<F&>>> into_body(F factory) {
  co_return co_await factory();
}

template <Awaitable A>
A into_body(A awaitable) {
  return awaitable;
}

template <Work W>
using BodyOf = decltype(into_body(std::declval<W>()));

template <Work W>
using WorkOutput = OutputOf<BodyOf<W>>;

template <Work W>
Ref<TaskWithValue<WorkOutput<W>>> make_task(W work) {
  return Ref<TaskWithValue<WorkOutput<W>>>::template make<
      TaskWithBody<BodyOf<W>>>(into_body(std::move(work)));
}

template <Work W>
JoinHandle<WorkOutput<W>> launch(Scheduler& scheduler, W work,
                                 std::source_location where) {
  auto task = make_task(std::move(work));
  task->launch(scheduler, TaskOrigin::spawn, where);
  return JoinHandle<WorkOutput<W>>(std::move(task));
}

/// Gives a finished task's value, or throws what stands in for it.
template <class T>
T unwrap(JoinHandle<T> finished) {
  return static_cast<T>(Protocol::take(finished).value());
}

// The schedulers of the runtime that runs the caller. These throw UsageError
// outside a task.
Scheduler& main_scheduler();
Scheduler& blocking_scheduler();

} // namespace awaitlint::rt::detail

#endif // AWAITLINT_RT_DETAIL_LAUNCH_H
