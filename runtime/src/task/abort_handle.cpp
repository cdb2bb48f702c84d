#include <awaitlint/rt/join_handle.h>

#include "monitor/hazard_log.h"

namespace awaitlint::rt {

/// What the copies of one handle share. While it exists, the task is no orphan.
class AbortHandle::Shared {
public:
  explicit Shared(detail::TaskCore& task)
      : task_(task), log_(detail::HazardLog::active()) {
    if (log_)
      log_->add_abort_handle(task);
  }
  Shared(const Shared&) = delete;
  Shared& operator=(const Shared&) = delete;
  ~Shared() {
    if (log_)
      log_->drop_abort_handle(*task_);
  }

  detail::TaskCore& task() const noexcept { return *task_; }

private:
  detail::Ref<detail::TaskCore> task_;
  std::shared_ptr<detail::HazardLog> log_;
};

AbortHandle::AbortHandle(detail::TaskCore& task)
    : shared_(std::make_shared<Shared>(task)) {}

void AbortHandle::abort() const noexcept {
  if (shared_)
    shared_->task().abort();
}

bool AbortHandle::is_finished() const noexcept {
  return !shared_ || shared_->task().is_finished();
}

void detail::note_handle_lost(TaskCore& task,
                              const AwaitChain& chain) noexcept {
  if (const auto log = HazardLog::active())
    log->drop_lost_handle(task, chain);
}

} // namespace awaitlint::rt
