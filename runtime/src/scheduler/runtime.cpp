#include <awaitlint/rt/runtime.h>

#include "scheduler/block_on.h"
#include "scheduler/environment.h"
#include "task/current.h"

namespace awaitlint::rt {

Runtime::Runtime(RuntimeOptions options)
    : environment_(std::make_shared<detail::Environment>(std::move(options))),
      executor_(environment_->main().share()) {}

Runtime::~Runtime() { shutdown(); }

void Runtime::shutdown() { environment_->stop(); }

void Runtime::run_to_end(detail::TaskCore& task, std::source_location where) {
  detail::block_on(task, *environment_, nullptr, where);
}

detail::Scheduler& detail::main_scheduler() {
  return current_environment("spawn").main();
}

detail::Scheduler& detail::blocking_scheduler() {
  return current_environment("spawn_blocking").blocking();
}

} // namespace awaitlint::rt
