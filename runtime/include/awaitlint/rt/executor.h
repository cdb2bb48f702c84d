// Names a place where tasks run, and moves a task between such places.

#ifndef AWAITLINT_RT_EXECUTOR_H
#define AWAITLINT_RT_EXECUTOR_H

#include <awaitlint/rt/detail/launch.h>
#include <awaitlint/rt/metrics.h>

#include <memory>
#include <source_location>
#include <utility>

namespace awaitlint::rt {

/// A copyable handle to a Runtime or a LocalSet, usable from any thread. It may
/// outlive them; a task that it is given then is cancelled.
class Executor {
public:
  explicit Executor(std::shared_ptr<detail::Scheduler> scheduler) noexcept
      : scheduler_(std::move(scheduler)) {}

  template <detail::Work W>
  AWAITLINT_SPAWN(work: 0)
  JoinHandle<detail::WorkOutput<W>>
  spawn(W work,
        std::source_location where = std::source_location::current()) const {
    return detail::launch(*scheduler_, std::move(work), where);
  }

  Metrics metrics() const;

  bool operator==(const Executor&) const = default;

private:
  friend class Move;

  std::shared_ptr<detail::Scheduler> scheduler_;
};

/// The executor that runs the caller. Throws UsageError outside a task.
Executor current_executor();

class [[nodiscard]] AWAITLINT_TASK(start: lazy) Move final : public detail::Event {
public:
  explicit Move(Executor destination) noexcept
      : destination_(std::move(destination)) {}

private:
  bool poll(detail::Context& context) override;

  Executor destination_;
};

/// Moves the whole calling task to `destination`, which then owns it.
///
/// Cancel safety: nothing is lost, but the task may move all the same.
AWAITLINT_OPERATION(grade: stateless)
inline Move move_to(Executor destination) noexcept {
  return Move(std::move(destination));
}

} // namespace awaitlint::rt

#endif // AWAITLINT_RT_EXECUTOR_H
