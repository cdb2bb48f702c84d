// The state that the two ends of an mpsc channel share.
//
// Each of the `capacity` slots is in one of four states:
//
//   free -> set aside for a woken sender -> reserved -> filled -> free
//
// `send` goes from set aside, or free, to filled in one step. Closing voids the
// slots that are only set aside, and keeps the reserved and filled ones. The
// stream of values ends when nothing is filled or reserved, and either the
// channel is closed or no sender is left.
//
// One mutex guards it all. Values are moved under it, but a value that is
// dropped is destroyed outside it, since it may own an end of this channel.

#ifndef AWAITLINT_RT_DETAIL_CHANNEL_H
#define AWAITLINT_RT_DETAIL_CHANNEL_H

#include <awaitlint/rt/detail/permit_pool.h>

#include <atomic>
#include <cstddef>
#include <deque>
#include <optional>
#include <utility>

namespace awaitlint::rt::detail {

/// The part that does not depend on the type of the values.
struct ChannelCore : WaitSource {
  /// Throws UsageError if `capacity` is zero.
  explicit ChannelCore(std::size_t capacity);

  void add_sender() noexcept {
    senders.fetch_add(1, std::memory_order_relaxed);
  }

  // These take the lock.
  void drop_sender() noexcept;
  void cancel_reservation() noexcept;
  void close() noexcept;

  // These need the lock.
  /// True once the waiter has a slot, or the channel is closed.
  bool poll_slot(Waiter& waiter, const Context& context) noexcept;
  bool can_get_more() const noexcept {
    return reserved != 0 || (!closed && senders != 0);
  }

  PermitPool slots;
  WaitQueue receivers;
  std::atomic<std::size_t> senders = 0;
  std::size_t reserved = 0;
  bool closed = false;
  bool receiver_dropped = false;
  const ObjectId sending_end;
  const ObjectId receiving_end;

private:
  void on_cancelled(const Waiter& waiter) noexcept override;
};

/// Makes a pending send count as a sender, since it can outlive the one that
/// made it. Its owner must keep the channel alive.
class PendingSend {
public:
  explicit PendingSend(ChannelCore& channel) noexcept : channel_(&channel) {
    channel.add_sender();
  }
  PendingSend(PendingSend&& other) noexcept
      : channel_(std::exchange(other.channel_, nullptr)) {}
  PendingSend& operator=(PendingSend&&) = delete;
  ~PendingSend() { end(); }

  void end() noexcept {
    if (channel_)
      std::exchange(channel_, nullptr)->drop_sender();
  }

private:
  ChannelCore* channel_;
};

template <class T>
struct Channel final : ChannelCore {
  using ChannelCore::ChannelCore;

  // These need the lock.
  void fill_slot(T&& value) {
    values.push_back(std::move(value));
    receivers.wake_all();
  }
  std::optional<T> pop(Witness* taker) {
    receiving_end.note_use();
    if (values.empty())
      return std::nullopt;
    std::optional<T> value(std::in_place, std::move(values.front()));
    values.pop_front();
    slots.release(1);
    if (taker)
      taker->note_held(receiving_end, 1, Quantity::items);
    return value;
  }

  std::deque<T> values;
};

} // namespace awaitlint::rt::detail

#endif // AWAITLINT_RT_DETAIL_CHANNEL_H
