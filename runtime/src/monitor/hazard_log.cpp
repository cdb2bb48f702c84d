#include "monitor/hazard_log.h"

#include "monitor/await_chain.h"

#include <awaitlint/rt/detail/task_core.h>
#include <awaitlint/rt/errors.h>

#include <algorithm>

namespace awaitlint::rt::detail {
namespace {

std::mutex active_log_mutex;
std::shared_ptr<HazardLog> active_log;

} // namespace

std::atomic<bool> monitor_is_on{false};

std::shared_ptr<HazardLog> HazardLog::active() {
  if (!monitoring())
    return nullptr;
  const std::lock_guard lock(active_log_mutex);
  return active_log;
}

void HazardLog::start() {
  const std::lock_guard lock(active_log_mutex);
  if (active_log)
    throw UsageError("there is a HazardMonitor already");
  active_log = std::make_shared<HazardLog>();
  monitor_is_on = true;
}

void HazardLog::stop() noexcept {
  const std::lock_guard lock(active_log_mutex);
  monitor_is_on = false;
  active_log.reset();
}

std::vector<Hazard> HazardLog::records() const {
  const std::lock_guard lock(mutex_);
  return records_;
}

std::size_t HazardLog::find_or_add(HazardKind kind, const AwaitChain& chain,
                                   Quantity unit) {
  for (std::size_t index = 0; index < records_.size(); ++index) {
    const Hazard& known = records_[index];
    if (known.kind == kind && known.unit == unit &&
        same_chain(known.chain, chain))
      return index;
  }
  records_.push_back({.kind = kind, .chain = chain, .unit = unit});
  return records_.size() - 1;
}

void HazardLog::add_occurrence(HazardKind kind, const AwaitChain& chain,
                               std::size_t count, Quantity unit) {
  Hazard& hazard = records_[find_or_add(kind, chain, unit)];
  hazard.count += count;
  ++hazard.occurrences;
}

void HazardLog::record(HazardKind kind, const AwaitChain& chain,
                       std::size_t count, Quantity unit) {
  const std::lock_guard lock(mutex_);
  add_occurrence(kind, chain, count, unit);
}

void HazardLog::add_loss(std::uint64_t object, const AwaitChain& chain,
                         std::size_t count, Quantity unit) {
  const std::lock_guard lock(mutex_);
  std::vector<Loss>& losses = losses_[object];
  // Each frame and operation of a loser brings its own share.
  if (!losses.empty() && same_chain(losses.back().chain, chain))
    losses.back().count += count;
  else
    losses.push_back({chain, count, unit});
}

void HazardLog::use_object(std::uint64_t object) {
  const std::lock_guard lock(mutex_);
  if (const auto entry = losses_.extract(object))
    for (const Loss& loss : entry.mapped())
      add_occurrence(HazardKind::lost_progress, loss.chain, loss.count,
                     loss.unit);
}

std::size_t HazardLog::begin_task(std::source_location spawn) {
  const std::lock_guard lock(mutex_);
  const std::size_t key =
      find_or_add(HazardKind::peak_tasks, {spawn}, Quantity::tasks);
  Hazard& peak = records_[key];
  peak.count = std::max(peak.count, ++live_tasks_[key]);
  ++peak.occurrences;
  return key;
}

void HazardLog::end_task(std::size_t key) noexcept {
  const std::lock_guard lock(mutex_);
  --live_tasks_[key];
}

void HazardLog::record_if_running(const TaskCore& task,
                                  const AwaitChain& chain) {
  if (!task.is_finished() && !task.is_aborting())
    add_occurrence(HazardKind::orphaned_task, chain, 1, Quantity::tasks);
}

void HazardLog::add_abort_handle(const TaskCore& task) {
  const std::lock_guard lock(mutex_);
  ++custody_[&task].abort_handles;
}

void HazardLog::drop_abort_handle(const TaskCore& task) {
  const std::lock_guard lock(mutex_);
  Custody& custody = custody_[&task];
  if (--custody.abort_handles != 0)
    return;
  if (custody.lost_at)
    record_if_running(task, *custody.lost_at);
  custody_.erase(&task);
}

void HazardLog::drop_lost_handle(const TaskCore& task,
                                 const AwaitChain& chain) {
  const std::lock_guard lock(mutex_);
  if (const auto custody = custody_.find(&task); custody != custody_.end())
    custody->second.lost_at = chain;
  else
    record_if_running(task, chain);
}

} // namespace awaitlint::rt::detail
