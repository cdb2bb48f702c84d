// Refuses requests instead of making them wait.

#ifndef AWAITLINT_RT_SERVICE_LOAD_SHED_H
#define AWAITLINT_RT_SERVICE_LOAD_SHED_H

#include <awaitlint/rt/detail/operand.h>
#include <awaitlint/rt/service/reservation.h>
#include <awaitlint/rt/service/service.h>

#include <source_location>
#include <utility>

namespace awaitlint::rt {
namespace detail {

/// Gives whether its operand finishes with no wait, and cancels it if not.
template <Awaitable A>
class [[nodiscard]] AWAITLINT_TASK(start: lazy) PollNow final : public Future<bool> {
public:
  explicit PollNow(A&& awaitable) : operand_(std::forward<A>(awaitable)) {}

private:
  /// Enough for any stack of layers, and still an end to a busy loop.
  static constexpr int own_budget = 1024;

  bool poll(Context& context) override {
    // A task that is due to yield would make a free service look busy.
    struct Restore {
      ~Restore() { context.budget = budget; }
      Context& context;
      int budget;
    } const restore{context, std::exchange(context.budget, own_budget)};
    if (!operand_.advance(context))
      operand_.lose(context);
    return true;
  }

  bool take() override {
    if (!operand_)
      return false;
    operand_.take();
    return true;
  }

  Operand<A> operand_;
};

template <Awaitable A>
PollNow<A> poll_now(A&& awaitable) {
  return PollNow<A>(std::forward<A>(awaitable));
}

} // namespace detail

namespace service {

/// Its `ready` never waits. If that of the inner service would, it is
/// cancelled, and the response to the next call throws Overloaded.
template <Service S>
class LoadShed {
public:
  using Request = typename S::Request;
  using Response = typename S::Response;

  explicit LoadShed(S inner) : inner_(std::move(inner)) {}

  AWAITLINT_READY()
  Task<> ready() & {
    const bool has_capacity = co_await detail::poll_now(inner_.ready());
    has_capacity_.grant(has_capacity);
  }

  AWAITLINT_CALL()
  Task<Response>
  call(Request request,
       std::source_location where = std::source_location::current()) {
    if (!has_capacity_.spend(where))
      return refuse();
    return inner_.call(std::move(request));
  }

private:
  static Task<Response> refuse() {
    co_return []() -> Response { throw Overloaded(); }();
  }

  S inner_;
  Reservation<bool> has_capacity_;
};

inline auto load_shed_layer() {
  return []<Service S>(S inner) { return LoadShed<S>(std::move(inner)); };
}

} // namespace service
} // namespace awaitlint::rt

#endif // AWAITLINT_RT_SERVICE_LOAD_SHED_H
