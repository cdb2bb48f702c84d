#include <awaitlint/rt/local_set.h>

#include "scheduler/block_on.h"
#include "scheduler/environment.h"
#include "task/current.h"

namespace awaitlint::rt {

class detail::LocalScheduler final
    : public LoopScheduler,
      public std::enable_shared_from_this<LocalScheduler> {
public:
  explicit LocalScheduler(std::shared_ptr<Environment> environment)
      : LoopScheduler(*environment, environment->driver_for_block_on()),
        environment_(std::move(environment)) {}

  std::shared_ptr<Scheduler> share() override { return shared_from_this(); }
  bool is_at_home() const noexcept {
    return home_ == std::this_thread::get_id();
  }

private:
  std::shared_ptr<Environment> environment_;
  std::thread::id home_ = std::this_thread::get_id();
};

detail::Scheduler& detail::local_scheduler() {
  Scheduler& scheduler = current_task("spawn_local").scheduler();
  if (!dynamic_cast<LocalScheduler*>(&scheduler))
    throw UsageError("spawn_local must be called from a task of a LocalSet");
  return scheduler;
}

LocalSet::LocalSet(Runtime& runtime)
    : scheduler_(
          std::make_shared<detail::LocalScheduler>(runtime.environment_)) {}

LocalSet::~LocalSet() { scheduler_->stop(); }

Executor LocalSet::executor() const noexcept { return Executor(scheduler_); }

void LocalSet::run_to_end(detail::TaskCore& task, std::source_location where) {
  if (!scheduler_->is_at_home())
    throw UsageError("a LocalSet runs only on the thread that made it");
  detail::block_on(task, scheduler_->environment(), scheduler_.get(), where);
}

} // namespace awaitlint::rt
