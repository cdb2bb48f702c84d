#include <awaitlint/rt/service/reservation.h>

#include "monitor/await_chain.h"
#include "monitor/hazard_log.h"
#include "task/current.h"

namespace awaitlint::rt::detail {

void reject_call(std::source_location where) {
  if (const auto log = HazardLog::active()) {
    // The running frame is at the call, and no longer at its last await.
    const Context* const context = current_context();
    const Frame* const running = context ? context->frame : nullptr;
    AwaitChain chain = await_chain(running ? running->caller() : nullptr);
    chain.push_back(where);
    log->record(HazardKind::call_without_ready, chain);
  }
  throw service::CallWithoutReady(where);
}

} // namespace awaitlint::rt::detail
