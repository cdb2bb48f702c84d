// Owns a group of spawned tasks.

#ifndef AWAITLINT_RT_JOIN_SET_H
#define AWAITLINT_RT_JOIN_SET_H

#include <awaitlint/rt/detail/launch.h>
#include <awaitlint/rt/detail/operation_set.h>

#include <concepts>
#include <cstddef>
#include <memory>
#include <source_location>
#include <utility>

namespace awaitlint::rt {
namespace detail {

/// Removes every member as it finishes, without taking its output.
class [[nodiscard]] AWAITLINT_TASK(start: lazy) DrainSet final : public Event {
public:
  explicit DrainSet(std::shared_ptr<OperationSet> set) noexcept
      : set_(std::move(set)) {}

private:
  bool poll(Context& context) override;

  WaiterOn<OperationSet> set_;
};

} // namespace detail

/// Keeps each task until it is joined, and aborts those left when destroyed.
template <class T = void>
class AWAITLINT_GROUP(retains: true) JoinSet {
public:
  /// Like the free `spawn`.
  template <detail::Work W>
    requires std::same_as<detail::WorkOutput<W>, T>
  AWAITLINT_SPAWN(work: 0, group: this, advice: [{text: "await 'join_next' while 'size' is at the limit"}])
  void spawn(W work,
             std::source_location where = std::source_location::current()) {
    detail::Scheduler& scheduler = detail::main_scheduler();
    const auto task = detail::make_task(std::move(work));
    const auto member =
        detail::Ref<detail::MemberHolding<AbortOnDrop<T>>>::make(
            AbortOnDrop<T>(JoinHandle<T>(task)));
    set_.get()->insert(*member);
    // Before the task can run, so that the order of finishing is seen.
    task->poll_finished(*member);
    member->keep(task->launch(scheduler, detail::TaskOrigin::spawn, where));
  }

  /// Gives the JoinResult of the next task to finish. Empty if the set is.
  ///
  /// Cancel safety: safe; no task is removed.
  AWAITLINT_REAP(takes: item)
  detail::NextOfSet<JoinResult<T>> join_next() {
    return detail::NextOfSet<JoinResult<T>>(set_.get());
  }

  /// The tasks stay in the set until they are joined.
  AWAITLINT_ABORT()
  void abort_all() {
    for (const auto& member : set_.get()->members())
      static_cast<AbortOnDrop<T>&>(member->operation()).abort();
  }

  /// Aborts every task and waits for them. Their values are dropped, and their
  /// exceptions go to the runtime's handler.
  ///
  /// Cancel safety: safe; the tasks not yet waited for stay in the set.
  AWAITLINT_REAP()
  Task<void> shutdown() {
    abort_all();
    co_await detail::DrainSet(set_.get());
  }

  /// Tasks that have not been joined, finished or not.
  AWAITLINT_ROLE("size")
  std::size_t size() const noexcept { return set_.size(); }
  bool empty() const noexcept { return size() == 0; }

private:
  detail::SetOwner set_;
};

} // namespace awaitlint::rt

#endif // AWAITLINT_RT_JOIN_SET_H
