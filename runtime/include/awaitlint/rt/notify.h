// Wakes tasks without sending them any data.

#ifndef AWAITLINT_RT_NOTIFY_H
#define AWAITLINT_RT_NOTIFY_H

#include <awaitlint/rt/awaitable.h>
#include <awaitlint/rt/detail/waiter.h>

#include <cstdint>
#include <memory>

namespace awaitlint::rt {
namespace detail {
class NotifyState;
} // namespace detail

class [[nodiscard]] AWAITLINT_TASK(start: lazy) Notified final : public detail::Event {
public:
  explicit Notified(const std::shared_ptr<detail::NotifyState>& state);

private:
  bool poll(detail::Context& context) override;

  detail::WaiterOn<detail::NotifyState> waiter_;
  std::uint64_t broadcasts_seen_ = 0;
};

/// Copies share one queue of waiters.
class Notify {
public:
  Notify();

  /// Cancel safety: safe; an unused `notify_one` goes to the next waiter.
  AWAITLINT_OPERATION(grade: stateless)
  Notified notified() const { return Notified(state_); }

  /// Wakes the oldest waiter. With none, the next wait ends at once; such
  /// notifications do not add up.
  void notify_one() const;

  /// Ends every wait that has been made so far, awaited yet or not.
  void notify_all() const;

private:
  std::shared_ptr<detail::NotifyState> state_;
};

} // namespace awaitlint::rt

#endif // AWAITLINT_RT_NOTIFY_H
