#include "scheduler/block_on.h"

#include "scheduler/environment.h"
#include "task/current.h"

#include <awaitlint/rt/errors.h>

#include <optional>

namespace awaitlint::rt::detail {
namespace {

/// Ends the loop's wait when the root task finishes on another thread.
class FinishSignal final : public WakeTarget {
public:
  explicit FinishSignal(std::shared_ptr<Driver> driver) noexcept
      : driver_(std::move(driver)) {}

  void wake() noexcept override {
    if (std::this_thread::get_id() != waiting_thread_)
      driver_->interrupt();
  }

private:
  std::shared_ptr<Driver> driver_;
  std::thread::id waiting_thread_ = std::this_thread::get_id();
};

/// The schedulers that the calling thread runs. Either may be null.
class Loop {
public:
  Loop(LoopScheduler* main, LoopScheduler* local_set)
      : first_(main), second_(local_set) {
    if (main)
      main_claim_.emplace(*main);
    if (local_set)
      local_claim_.emplace(*local_set);
  }

  bool run_one() noexcept {
    // Taking turns keeps one from starving the other.
    std::swap(first_, second_);
    return (first_ && first_->run_one()) || (second_ && second_->run_one());
  }

private:
  LoopScheduler* first_;
  LoopScheduler* second_;
  std::optional<LoopScheduler::Claim> main_claim_;
  std::optional<LoopScheduler::Claim> local_claim_;
};

/// The root may borrow from the caller, so it must not survive the exception.
[[noreturn]] void fail_with_deadlock(TaskCore& root, Loop& loop) {
  root.abort();
  while (!root.is_finished() && loop.run_one()) {
  }
  throw Deadlock();
}

} // namespace

void block_on(TaskCore& root, Environment& environment,
              LoopScheduler* local_set, std::source_location where) {
  if (current_context())
    throw UsageError(
        "block_on is called from a task, whose thread it would block: "
        "await the work instead");
  Loop loop(environment.main_loop(), local_set);
  if (environment.is_stopped())
    throw UsageError("block_on is called after the runtime was shut down");

  const std::shared_ptr<Driver> driver =
      local_set ? local_set->driver() : environment.driver_for_block_on();
  root.poll_finished(*Ref<FinishSignal>::make(driver));
  root.launch(local_set ? *local_set : environment.main(), TaskOrigin::block_on,
              where);

  for (unsigned tasks_run = 0; !root.is_finished();) {
    if (!loop.run_one()) {
      tasks_run = 0;
      if (!driver->wait())
        fail_with_deadlock(root, loop);
    } else if (++tasks_run % tasks_per_driver_poll == 0) {
      driver->poll();
    }
  }
}

} // namespace awaitlint::rt::detail
