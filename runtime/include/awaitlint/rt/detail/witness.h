// The hooks through which operations tell the hazard monitor what they do.
//
// Every operation and every frame has a Witness. It collects what its owner has
// taken from streams and channels, and hands that to the awaiting side when the
// owner finishes. A Witness that is destroyed after its owner lost a race still
// holds what was thrown away. While the monitor is off it is a null pointer.

#ifndef AWAITLINT_RT_DETAIL_WITNESS_H
#define AWAITLINT_RT_DETAIL_WITNESS_H

#include <awaitlint/rt/hazard.h>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <source_location>
#include <utility>

namespace awaitlint::rt::detail {

extern std::atomic<bool> monitor_is_on;

inline bool monitoring() noexcept {
  return monitor_is_on.load(std::memory_order_relaxed);
}

/// Names one direction of a stream or channel. Unlike an address, it is never
/// reused.
class ObjectId {
public:
  ObjectId() noexcept;

  /// Turns progress that was thrown away on this object into a record.
  void note_use() const {
    if (monitoring())
      report_losses();
  }
  std::uint64_t number() const noexcept { return number_; }

private:
  void report_losses() const;

  std::uint64_t number_;
};

class Witness {
public:
  Witness() = default;
  Witness(Witness&& other) noexcept { adopt(other); }
  Witness& operator=(Witness&& other) noexcept {
    if (notes_)
      settle();
    adopt(other);
    return *this;
  }
  ~Witness() {
    if (notes_)
      settle();
  }

  /// The owner now holds data that exists nowhere else.
  void note_held(ObjectId object, std::size_t count, Quantity unit) {
    if (monitoring() && count != 0)
      add(object, count, unit);
  }

  /// The owner has finished, and what it held is now the receiver's.
  void hand_to(Witness& receiver) {
    if (notes_)
      merge_into(receiver);
  }
  /// Nothing that the owner holds can be lost any more.
  void forget() noexcept {
    if (notes_)
      drop_notes();
  }

  void mark_lost(const AwaitChain& chain);
  void unmark_lost() noexcept {
    if (notes_)
      clear_loss();
  }
  /// Where the owner, or the frame being destroyed around it, lost; or null.
  const AwaitChain* loss() const noexcept;

private:
  struct Notes;

  void adopt(Witness& other) noexcept {
    notes_ = std::exchange(other.notes_, nullptr);
    // Moving a loser somewhere else is how a program takes care of it.
    unmark_lost();
  }
  Notes& notes();
  void add(ObjectId object, std::size_t count, Quantity unit);
  void merge_into(Witness& receiver);
  void clear_loss() noexcept;
  void drop_notes() noexcept;
  void settle() noexcept;

  Notes* notes_ = nullptr;
};

/// Counts a task towards the peak of its spawn while the result is kept.
std::shared_ptr<void> count_live_task(std::source_location spawn);

} // namespace awaitlint::rt::detail

#endif // AWAITLINT_RT_DETAIL_WITNESS_H
