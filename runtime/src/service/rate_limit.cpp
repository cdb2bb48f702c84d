#include <awaitlint/rt/service/rate_limit.h>

#include "time/after.h"

#include <awaitlint/rt/sleep.h>

#include <functional>
#include <mutex>
#include <queue>
#include <vector>

namespace awaitlint::rt::detail {

struct Ticket::Pool {
  Pool(std::size_t calls, Duration window)
      : window(window), permits(calls),
        valid_from({}, std::vector(calls, Instant::min())) {}

  const Duration window;
  /// One for each entry of `valid_from`.
  const Semaphore permits;
  std::mutex mutex;
  /// Never grows beyond its first size, so returning a ticket cannot throw.
  std::priority_queue<Instant, std::vector<Instant>, std::greater<>> valid_from;
};

std::shared_ptr<Ticket::Pool> Ticket::make_pool(std::size_t calls,
                                                Duration window) {
  if (calls == 0 || window <= Duration::zero())
    throw UsageError("the calls and the window of a rate must be positive");
  return std::make_shared<Pool>(calls, window);
}

Task<Ticket> Ticket::draw(std::shared_ptr<Pool> pool) {
  Permit permit = co_await pool->permits.acquire();
  Ticket ticket(std::move(pool), std::move(permit));
  co_await sleep_until(ticket.valid_from_);
  co_return std::move(ticket);
}

Ticket::Ticket(std::shared_ptr<Pool> pool, Permit permit)
    : pool_(std::move(pool)), permit_(std::move(permit)) {
  const std::lock_guard lock(pool_->mutex);
  valid_from_ = pool_->valid_from.top();
  pool_->valid_from.pop();
}

Ticket& Ticket::operator=(Ticket other) noexcept {
  std::swap(pool_, other.pool_);
  std::swap(permit_, other.permit_);
  std::swap(valid_from_, other.valid_from_);
  return *this;
}

Ticket::~Ticket() {
  if (!pool_)
    return;
  const std::lock_guard lock(pool_->mutex);
  pool_->valid_from.push(valid_from_);
}

void Ticket::punch() noexcept { valid_from_ = after(now(), pool_->window); }

} // namespace awaitlint::rt::detail
