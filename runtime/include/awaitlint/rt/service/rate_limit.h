// Limits how many calls are made in a window of time.

#ifndef AWAITLINT_RT_SERVICE_RATE_LIMIT_H
#define AWAITLINT_RT_SERVICE_RATE_LIMIT_H

#include <awaitlint/rt/clock.h>
#include <awaitlint/rt/semaphore.h>
#include <awaitlint/rt/service/reservation.h>
#include <awaitlint/rt/service/service.h>

#include <cstddef>
#include <memory>
#include <source_location>
#include <utility>

namespace awaitlint::rt {
namespace detail {

/// There is one ticket for each call of a window. Each goes back to its pool
/// when it is destroyed, and can be used again a window after its last use.
class [[nodiscard]] AWAITLINT_PERMIT() Ticket {
public:
  struct Pool;

  static std::shared_ptr<Pool> make_pool(std::size_t calls, Duration window);

  /// Takes the ticket that is valid soonest, and waits until it is.
  ///
  /// Cancel safety: takes nothing, but loses its place in the queue.
  AWAITLINT_OPERATION(grade: consuming, takes: permit)
  static Task<Ticket> draw(std::shared_ptr<Pool> pool);

  Ticket(Ticket&&) noexcept = default;
  Ticket& operator=(Ticket other) noexcept;
  ~Ticket();

  /// Uses it, as of now.
  void punch() noexcept;

private:
  Ticket(std::shared_ptr<Pool> pool, Permit permit);

  std::shared_ptr<Pool> pool_;
  Permit permit_;
  Instant valid_from_;
};

} // namespace detail

namespace service {

/// At most `calls` calls in any span of `window`, wherever that begins. `ready`
/// waits for its turn, in fair order. A reservation counts from the moment of
/// its call, however late, and is given back if it is dropped.
template <Service S>
class RateLimit {
public:
  using Request = typename S::Request;
  using Response = typename S::Response;

  /// Throws UsageError unless `calls` and `window` are positive.
  RateLimit(S inner, std::size_t calls, ClampedDuration window)
      : inner_(std::move(inner)),
        tickets_(detail::Ticket::make_pool(calls, window)) {}

  AWAITLINT_READY()
  Task<> ready() & {
    if (reservation_)
      co_return;
    detail::Ticket ticket = co_await detail::Ticket::draw(tickets_);
    co_await inner_.ready();
    reservation_.grant(std::move(ticket));
  }

  AWAITLINT_CALL()
  Task<Response>
  call(Request request,
       std::source_location where = std::source_location::current()) {
    reservation_.spend(where).punch();
    return inner_.call(std::move(request));
  }

private:
  S inner_;
  std::shared_ptr<detail::Ticket::Pool> tickets_;
  Reservation<detail::Ticket> reservation_;
};

inline auto rate_limit_layer(std::size_t calls, ClampedDuration window) {
  return [calls, window]<Service S>(S inner) {
    return RateLimit<S>(std::move(inner), calls, window);
  };
}

} // namespace service
} // namespace awaitlint::rt

#endif // AWAITLINT_RT_SERVICE_RATE_LIMIT_H
