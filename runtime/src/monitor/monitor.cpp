#include <awaitlint/rt/monitor.h>

#include "monitor/hazard_log.h"
#include "monitor/held_locks.h"
#include "task/current.h"

#include <array>

namespace awaitlint::rt {

HazardMonitor::HazardMonitor() { detail::HazardLog::start(); }

HazardMonitor::~HazardMonitor() {
  detail::HazardLog::stop();
  detail::forget_locks();
}

std::vector<Hazard> HazardMonitor::records() const {
  return detail::HazardLog::active()->records();
}

std::vector<Hazard> HazardMonitor::records(HazardKind kind) const {
  std::vector<Hazard> found = records();
  std::erase_if(found,
                [kind](const Hazard& hazard) { return hazard.kind != kind; });
  return found;
}

void progress_saved() noexcept {
  if (const detail::Context* const context = detail::current_context())
    context->witness->forget();
}

std::string to_string(const Hazard& hazard) {
  static constexpr std::array kinds{"lost-progress", "lock-held-at-suspension",
                                    "peak-tasks",    "await-after-completion",
                                    "orphaned-task", "call-without-ready"};
  static constexpr std::array units{"",
                                    " bytes=", " items=", " locks=", " tasks="};

  std::string line = kinds.at(static_cast<std::size_t>(hazard.kind));
  for (const std::source_location& where : hazard.chain)
    line += ' ' + std::string(where.file_name()) + ':' +
            std::to_string(where.line());
  if (hazard.unit != Quantity::none)
    line += units.at(static_cast<std::size_t>(hazard.unit)) +
            std::to_string(hazard.count);
  return line + " times=" + std::to_string(hazard.occurrences);
}

} // namespace awaitlint::rt
