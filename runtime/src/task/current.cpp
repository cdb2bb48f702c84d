#include "task/current.h"

#include "scheduler/scheduler.h"

#include <awaitlint/rt/errors.h>

#include <string>

namespace awaitlint::rt::detail {
namespace {

/// How many awaits a task may finish before it has to let others run.
constexpr int awaits_per_poll = 128;

thread_local Context* innermost_context = nullptr;

} // namespace

Context* current_context() noexcept { return innermost_context; }

TaskCore& current_task(std::string_view what) {
  if (!innermost_context)
    throw UsageError(std::string(what) + " must be called from a task");
  return innermost_context->task;
}

Environment& current_environment(std::string_view what) {
  return current_task(what).scheduler().environment();
}

TaskScope::TaskScope(TaskCore& task) noexcept
    : context_{task, &task, &witness_, nullptr, awaits_per_poll},
      outer_(std::exchange(innermost_context, &context_)) {}

TaskScope::~TaskScope() { innermost_context = outer_; }

} // namespace awaitlint::rt::detail
