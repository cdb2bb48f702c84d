// A bounded channel with many senders and one receiver.

#ifndef AWAITLINT_RT_MPSC_H
#define AWAITLINT_RT_MPSC_H

#include <awaitlint/rt/awaitable.h>
#include <awaitlint/rt/detail/channel.h>
#include <awaitlint/rt/result.h>
#include <awaitlint/rt/send_error.h>

#include <cstddef>
#include <deque>
#include <memory>
#include <optional>
#include <utility>

namespace awaitlint::rt::mpsc {

template <class T>
using SendResult = Result<void, SendError<T>>;

/// Room for one value, which is given back if it is not used.
template <class T>
class [[nodiscard]] AWAITLINT_PERMIT() Reservation {
public:
  explicit Reservation(std::shared_ptr<detail::Channel<T>> channel) noexcept
      : channel_(std::move(channel)) {}
  Reservation(Reservation&&) noexcept = default;
  Reservation& operator=(Reservation other) noexcept {
    channel_.swap(other.channel_);
    return *this;
  }
  ~Reservation() {
    if (channel_)
      channel_->cancel_reservation();
  }

  /// Never waits, and works after `close`. If the receiver has been destroyed,
  /// the value is dropped. Throws UsageError the second time.
  AWAITLINT_OPERATION(synchronous: true, direction: write, gives: item)
  void send(T value) {
    if (!channel_)
      throw UsageError("this reservation has been used");
    const auto channel = std::move(channel_);
    const auto lock = channel->lock();
    --channel->reserved;
    if (!channel->receiver_dropped)
      channel->fill_slot(std::move(value));
  }

private:
  std::shared_ptr<detail::Channel<T>> channel_;
};

template <class T>
class [[nodiscard]] AWAITLINT_TASK(start: lazy) Send final : public detail::Future<SendResult<T>> {
public:
  Send(std::shared_ptr<detail::Channel<T>> channel, T value)
      : channel_(std::move(channel)), pending_(*channel_),
        value_(std::move(value)) {
    this->witness().note_held(channel_->sending_end, 1, Quantity::items);
  }

private:
  bool poll(detail::Context& context) override {
    channel_->sending_end.note_use();
    const auto lock = channel_->lock();
    if (!channel_->poll_slot(channel_, context))
      return false;
    sent_ = !channel_->closed;
    if (sent_)
      channel_->fill_slot(std::move(value_));
    this->witness().forget();
    return true;
  }

  SendResult<T> take() override {
    pending_.end();
    if (sent_)
      return {};
    return SendError<T>(std::move(value_), SendFailure::closed);
  }

  detail::WaiterOn<detail::Channel<T>> channel_;
  detail::PendingSend pending_;
  T value_;
  bool sent_ = false;
};

template <class T>
class [[nodiscard]] AWAITLINT_TASK(start: lazy) Reserve final
    : public detail::Producer<std::optional<Reservation<T>>> {
public:
  explicit Reserve(std::shared_ptr<detail::Channel<T>> channel) noexcept
      : channel_(std::move(channel)), pending_(*channel_) {}

private:
  bool poll(detail::Context& context) override {
    channel_->sending_end.note_use();
    auto lock = channel_->lock();
    if (!channel_->poll_slot(channel_, context))
      return false;
    if (channel_->closed)
      return this->finish();
    ++channel_->reserved;
    lock.unlock();
    pending_.end();
    return this->finish(std::in_place, channel_.share());
  }

  detail::WaiterOn<detail::Channel<T>> channel_;
  detail::PendingSend pending_;
};

template <class T>
class [[nodiscard]] AWAITLINT_TASK(start: lazy) Recv final : public detail::Producer<std::optional<T>> {
public:
  explicit Recv(std::shared_ptr<detail::Channel<T>> channel) noexcept
      : channel_(std::move(channel)) {}

private:
  bool poll(detail::Context& context) override {
    const auto lock = channel_->lock();
    std::optional<T> value = channel_->pop(context.witness);
    if (!value && channel_->can_get_more()) {
      channel_->receivers.enqueue(channel_, context);
      return false;
    }
    channel_.leave();
    return this->finish(std::move(value));
  }

  detail::WaiterOn<detail::Channel<T>> channel_;
};

/// Copy it for each producer. Using one that is closed or moved from throws
/// UsageError.
template <class T>
class Sender {
public:
  explicit Sender(std::shared_ptr<detail::Channel<T>> channel)
      : channel_(std::move(channel)) {
    if (channel_)
      channel_->add_sender();
  }
  Sender(const Sender& other) : Sender(other.channel_) {}
  Sender(Sender&&) noexcept = default;
  Sender& operator=(Sender other) noexcept {
    channel_.swap(other.channel_);
    return *this;
  }
  ~Sender() { close(); }

  /// Waits for room. The error gives the value back if the receiver has closed.
  ///
  /// Cancel safety: unsafe; the value is dropped unsent. Use `reserve`.
  AWAITLINT_OPERATION(grade: partial, direction: write, takes: slot, gives: item, advice: [{text: "wait for 'reserve' instead, and send through the reservation once it has won"}])
  Send<T> send(T value) const { return {channel(), std::move(value)}; }

  /// Waits for room and holds it. Empty if the receiver has closed.
  ///
  /// Cancel safety: takes nothing, but loses its place in the queue.
  AWAITLINT_OPERATION(direction: write, takes: slot)
  Reserve<T> reserve() const { return Reserve<T>(channel()); }

  AWAITLINT_OPERATION(synchronous: true, direction: write, takes: slot, gives: item)
  SendResult<T> try_send(T value) const {
    const auto lock = channel()->lock();
    channel_->sending_end.note_use();
    if (channel_->closed)
      return SendError<T>(std::move(value), SendFailure::closed);
    if (!channel_->slots.try_acquire(1))
      return SendError<T>(std::move(value), SendFailure::full);
    channel_->fill_slot(std::move(value));
    return {};
  }

  /// Whether the receiver has closed or gone.
  bool is_closed() const {
    const auto lock = channel()->lock();
    return channel_->closed;
  }

  /// Gives up this copy early, as destroying it would.
  AWAITLINT_CLOSE()
  void close() noexcept {
    if (const auto channel = std::move(channel_))
      channel->drop_sender();
  }

private:
  const std::shared_ptr<detail::Channel<T>>& channel() const {
    if (!channel_)
      throw UsageError("this sender is closed or moved from");
    return channel_;
  }

  std::shared_ptr<detail::Channel<T>> channel_;
};

/// Destroying it closes the channel and drops what is buffered.
template <class T>
class Receiver {
public:
  explicit Receiver(std::shared_ptr<detail::Channel<T>> channel) noexcept
      : channel_(std::move(channel)) {}
  Receiver(Receiver&&) noexcept = default;
  Receiver& operator=(Receiver other) noexcept {
    channel_.swap(other.channel_);
    return *this;
  }
  ~Receiver() {
    if (!channel_)
      return;
    channel_->close();
    std::deque<T> dropped;
    const auto lock = channel_->lock();
    channel_->receiver_dropped = true;
    dropped.swap(channel_->values);
  }

  /// Gives the next value. Empty once the buffer is drained and no more can
  /// come.
  ///
  /// Cancel safety: safe; a `recv` that loses has taken nothing.
  AWAITLINT_OPERATION(grade: consuming, direction: read, input: message, takes: item, gives: slot, last-sender: true)
  Recv<T> recv() { return Recv<T>(channel()); }

  /// `recv` under the name that makes a receiver a Stream.
  AWAITLINT_OPERATION(grade: consuming, direction: read, input: message, takes: item, gives: slot, last-sender: true)
  Recv<T> next() { return recv(); }

  /// Empty if nothing is buffered.
  AWAITLINT_OPERATION(synchronous: true, direction: read, takes: item, gives: slot)
  std::optional<T> try_recv() {
    const auto lock = channel()->lock();
    return channel_->pop(nullptr);
  }

  /// Stops new sends. What is buffered or reserved can still be received.
  AWAITLINT_CLOSE()
  void close() { channel()->close(); }

  /// How many values are buffered.
  std::size_t size() const {
    const auto lock = channel()->lock();
    return channel_->values.size();
  }

private:
  const std::shared_ptr<detail::Channel<T>>& channel() const {
    if (!channel_)
      throw UsageError("this receiver is moved from");
    return channel_;
  }

  std::shared_ptr<detail::Channel<T>> channel_;
};

/// Throws UsageError if `capacity` is zero.
template <class T>
std::pair<Sender<T>, Receiver<T>> channel(std::size_t capacity) {
  const auto shared = std::make_shared<detail::Channel<T>>(capacity);
  return {Sender<T>(shared), Receiver<T>(shared)};
}

} // namespace awaitlint::rt::mpsc

#endif // AWAITLINT_RT_MPSC_H
