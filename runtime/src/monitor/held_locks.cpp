#include "monitor/held_locks.h"

#include "monitor/await_chain.h"
#include "monitor/hazard_log.h"
#include "task/current.h"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <thread>
#include <vector>

namespace awaitlint::rt::detail {
namespace {

/// Locking a std::mutex here would come back through the wrappers.
class SpinLock {
public:
  void lock() noexcept {
    while (taken_.test_and_set(std::memory_order_acquire))
      std::this_thread::yield();
  }
  void unlock() noexcept { taken_.clear(std::memory_order_release); }

private:
  std::atomic_flag taken_;
};

struct HeldLock {
  const void* lock;
  const Frame* holder;
};

SpinLock table_lock;
std::vector<HeldLock> table;

const Frame* running_frame() noexcept {
  const Context* const context = current_context();
  return context ? context->frame : nullptr;
}

std::size_t count_locks(const Frame& innermost, const Frame& root) {
  const std::lock_guard guard(table_lock);
  if (table.empty())
    return 0;
  std::size_t count = 0;
  for (const Frame* frame = &innermost; frame;
       frame = frame == &root ? nullptr : frame->caller())
    count += std::ranges::count(table, frame, &HeldLock::holder);
  return count;
}

} // namespace

void note_locked(const void* lock) noexcept {
  if (!monitoring())
    return;
  if (const Frame* const frame = running_frame()) {
    const std::lock_guard guard(table_lock);
    table.push_back({lock, frame});
  }
}

void note_unlocking(const void* lock) noexcept {
  if (!monitoring())
    return;
  const Frame* const frame = running_frame();
  const std::lock_guard guard(table_lock);
  // A shared lock can have several holders.
  auto entry = std::ranges::find_if(table, [&](const HeldLock& held) {
    return held.lock == lock && held.holder == frame;
  });
  if (entry == table.end())
    entry = std::ranges::find(table, lock, &HeldLock::lock);
  if (entry != table.end())
    table.erase(entry);
}

void pass_locks(const Frame* frame, const Frame* heir) noexcept {
  const std::lock_guard guard(table_lock);
  for (HeldLock& held : table)
    if (held.holder == frame)
      held.holder = heir;
}

void note_suspension(const Frame& innermost, const Frame& root) {
  if (const std::size_t count = count_locks(innermost, root))
    if (const auto log = HazardLog::active())
      log->record(HazardKind::lock_held_at_suspension, await_chain(&innermost),
                  count, Quantity::locks);
}

void forget_locks() noexcept {
  const std::lock_guard guard(table_lock);
  table.clear();
}

} // namespace awaitlint::rt::detail
