#include <awaitlint/rt/detail/witness.h>

#include "monitor/hazard_log.h"
#include "monitor/loss_scope.h"

#include <optional>
#include <vector>

namespace awaitlint::rt::detail {
namespace {

std::atomic<std::uint64_t> objects_made{0};

} // namespace

ObjectId::ObjectId() noexcept
    : number_(objects_made.fetch_add(1, std::memory_order_relaxed)) {}

void ObjectId::report_losses() const {
  if (const auto log = HazardLog::active())
    log->use_object(number_);
}

struct Witness::Notes {
  struct Holding {
    ObjectId object;
    std::size_t count;
    Quantity unit;
  };

  std::vector<Holding> holdings;
  std::optional<AwaitChain> lost_at;
};

Witness::Notes& Witness::notes() {
  if (!notes_)
    notes_ = new Notes;
  return *notes_;
}

void Witness::add(ObjectId object, std::size_t count, Quantity unit) {
  for (Notes::Holding& holding : notes().holdings) {
    if (holding.object.number() == object.number()) {
      holding.count += count;
      return;
    }
  }
  notes_->holdings.push_back({object, count, unit});
}

void Witness::merge_into(Witness& receiver) {
  for (const Notes::Holding& holding : notes_->holdings)
    receiver.add(holding.object, holding.count, holding.unit);
  drop_notes();
}

void Witness::mark_lost(const AwaitChain& chain) { notes().lost_at = chain; }

void Witness::clear_loss() noexcept { notes_->lost_at.reset(); }

const AwaitChain* Witness::loss() const noexcept {
  return notes_ && notes_->lost_at ? &*notes_->lost_at : LossScope::current();
}

void Witness::drop_notes() noexcept { delete std::exchange(notes_, nullptr); }

void Witness::settle() noexcept {
  if (const AwaitChain* const chain = loss())
    if (const auto log = HazardLog::active())
      for (const Notes::Holding& holding : notes_->holdings)
        log->add_loss(holding.object.number(), *chain, holding.count,
                      holding.unit);
  drop_notes();
}

std::shared_ptr<void> count_live_task(std::source_location spawn) {
  const auto log = HazardLog::active();
  if (!log)
    return nullptr;
  return {log.get(),
          [log, key = log->begin_task(spawn)](void*) { log->end_task(key); }};
}

} // namespace awaitlint::rt::detail
