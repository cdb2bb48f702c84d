#include <awaitlint/rt/detail/channel.h>

#include <awaitlint/rt/errors.h>

namespace awaitlint::rt::detail {

ChannelCore::ChannelCore(std::size_t capacity) : slots(capacity) {
  if (capacity == 0)
    throw UsageError("a channel needs a capacity of at least one");
}

void ChannelCore::drop_sender() noexcept {
  if (senders.fetch_sub(1, std::memory_order_acq_rel) != 1)
    return;
  const auto guard = lock();
  receivers.wake_all();
}

void ChannelCore::cancel_reservation() noexcept {
  const auto guard = lock();
  --reserved;
  slots.release(1);
  if (!can_get_more())
    receivers.wake_all();
}

void ChannelCore::close() noexcept {
  const auto guard = lock();
  closed = true;
  slots.close();
  receivers.wake_all();
}

bool ChannelCore::poll_slot(Waiter& waiter, const Context& context) noexcept {
  if (!closed)
    return slots.poll_acquire(waiter, context);
  waiter.leave();
  return true;
}

void ChannelCore::on_cancelled(const Waiter& waiter) noexcept {
  slots.on_cancelled(waiter);
}

} // namespace awaitlint::rt::detail
