#include <awaitlint/rt/detail/operation.h>

#include "monitor/await_chain.h"
#include "monitor/hazard_log.h"

#include <awaitlint/rt/detail/task_core.h>
#include <awaitlint/rt/errors.h>

namespace awaitlint::rt::detail {

void WakeTarget::release() noexcept {
  if (references_.fetch_sub(1, std::memory_order_acq_rel) == 1)
    delete this;
}

void Protocol::require_pollable(const Operation& operation, Context& context) {
  if (!operation.spent_ || operation.is_fused())
    return;
  AwaitChain chain = await_chain(context.frame);
  if (chain.empty())
    chain.push_back(context.task.spawned_at());
  if (const auto log = HazardLog::active())
    log->record(HazardKind::await_after_completion, chain);
  throw AwaitAfterCompletion(chain.back());
}

bool Protocol::advance_with_checks(Operation& operation, Context& context) {
  require_pollable(operation, context);
  operation.witness_.unmark_lost();
  Witness* const outer = std::exchange(context.witness, &operation.witness_);
  operation.spent_ = true;
  try {
    operation.spent_ = operation.poll(context);
  } catch (...) {
    context.witness = outer;
    throw;
  }
  context.witness = outer;
  if (operation.spent_)
    operation.witness_.hand_to(*outer);
  return operation.spent_;
}

void Protocol::mark_lost(Operation& operation, const Context& context) {
  mark_lost(operation, await_chain(context.frame));
}

void Protocol::mark_lost(Operation& operation, AwaitChain chain) {
  operation.on_lost(chain);
  operation.witness_.mark_lost(chain);
}

} // namespace awaitlint::rt::detail
