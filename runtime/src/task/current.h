// What the calling thread is running.

#ifndef AWAITLINT_RT_SRC_TASK_CURRENT_H
#define AWAITLINT_RT_SRC_TASK_CURRENT_H

#include <awaitlint/rt/detail/operation.h>

#include <string_view>

namespace awaitlint::rt::detail {

class Environment;

/// Null unless a task is being polled or destroyed.
Context* current_context() noexcept;

/// Throws UsageError outside a task. `what` names the call, for the message.
TaskCore& current_task(std::string_view what);
Environment& current_environment(std::string_view what);

/// Makes a task the current one for as long as it exists.
class TaskScope {
public:
  explicit TaskScope(TaskCore& task) noexcept;
  TaskScope(const TaskScope&) = delete;
  TaskScope& operator=(const TaskScope&) = delete;
  ~TaskScope();

  Context& context() noexcept { return context_; }

private:
  Witness witness_;
  Context context_;
  Context* outer_;
};

} // namespace awaitlint::rt::detail

#endif // AWAITLINT_RT_SRC_TASK_CURRENT_H
