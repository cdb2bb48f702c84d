// Limits how many tasks do something at once.

#ifndef AWAITLINT_RT_SEMAPHORE_H
#define AWAITLINT_RT_SEMAPHORE_H

#include <awaitlint/rt/awaitable.h>
#include <awaitlint/rt/detail/waiter.h>

#include <cstddef>
#include <memory>
#include <optional>
#include <utility>

namespace awaitlint::rt {
namespace detail {
class SemaphoreState;
} // namespace detail

/// Owns permits, and gives them back when it is destroyed. It may move to
/// another task, and outlive its semaphore.
class [[nodiscard]] AWAITLINT_PERMIT() Permit {
public:
  Permit(std::shared_ptr<detail::SemaphoreState> state,
         std::size_t count) noexcept
      : state_(std::move(state)), count_(count) {}
  Permit(Permit&&) noexcept = default;
  Permit& operator=(Permit&& other) noexcept;
  ~Permit() { release(); }

  /// Gives the permits back early.
  AWAITLINT_ROLE("clear")
  void release() noexcept;

private:
  std::shared_ptr<detail::SemaphoreState> state_;
  std::size_t count_;
};

class [[nodiscard]] AWAITLINT_TASK(start: lazy) Acquire final : public detail::Future<Permit> {
public:
  Acquire(std::shared_ptr<detail::SemaphoreState> state,
          std::size_t count) noexcept;

private:
  bool poll(detail::Context& context) override;
  Permit take() override;

  detail::WaiterOn<detail::SemaphoreState> waiter_;
};

/// Serves waiters in the order in which they first waited. Copies share the
/// permits.
class Semaphore {
public:
  explicit Semaphore(std::size_t permits);

  /// Cancel safety: takes nothing, but loses its place in the queue. While it
  /// is lent and not awaited, it keeps that place and blocks those behind it.
  AWAITLINT_OPERATION(grade: consuming, takes: permit)
  Acquire acquire(std::size_t count = 1) const noexcept {
    return {state_, count};
  }

  /// Empty if there are too few permits, or others are waiting.
  AWAITLINT_OPERATION(synchronous: true, takes: permit)
  std::optional<Permit> try_acquire(std::size_t count = 1) const;

  AWAITLINT_OPERATION(synchronous: true, gives: permit)
  void add_permits(std::size_t count) const;

  std::size_t available_permits() const;

private:
  std::shared_ptr<detail::SemaphoreState> state_;
};

} // namespace awaitlint::rt

#endif // AWAITLINT_RT_SEMAPHORE_H
