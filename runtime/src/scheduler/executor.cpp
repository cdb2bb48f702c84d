#include <awaitlint/rt/executor.h>

#include "scheduler/environment.h"
#include "task/current.h"

namespace awaitlint::rt {

Metrics Executor::metrics() const {
  return scheduler_->environment().metrics(*scheduler_);
}

Executor current_executor() {
  return Executor(detail::current_task("current_executor").scheduler().share());
}

bool Move::poll(detail::Context& context) {
  if (&context.task.scheduler() == destination_.scheduler_.get())
    return true;
  context.task.move_to(destination_.scheduler_);
  context.waker->wake();
  return false;
}

} // namespace awaitlint::rt
