// Makes a service from a function.

#ifndef AWAITLINT_RT_SERVICE_SERVICE_FN_H
#define AWAITLINT_RT_SERVICE_SERVICE_FN_H

#include <awaitlint/rt/service/reservation.h>
#include <awaitlint/rt/service/service.h>

#include <functional>
#include <memory>
#include <source_location>
#include <type_traits>
#include <utility>

namespace awaitlint::rt {
namespace detail {

/// Only for `decltype`.
template <class Output, class Parameter>
std::remove_cvref_t<Parameter> parameter_of(std::function<Output(Parameter)>);

template <class F>
using ParameterOf =
    decltype(detail::parameter_of(std::function(std::declval<F>())));

} // namespace detail

namespace service {

/// Always has capacity, but needs its `ready` like any other service.
template <class R, class F>
  requires Awaitable<std::invoke_result_t<const F&, R>>
class ServiceFn {
public:
  using Request = R;
  using Response = OutputOf<std::invoke_result_t<const F&, R>>;

  explicit ServiceFn(F function)
      : function_(std::make_shared<const F>(std::move(function))) {}

  AWAITLINT_READY()
  Task<> ready() & {
    reservation_.grant();
    co_return;
  }

  AWAITLINT_CALL()
  Task<Response>
  call(Request request,
       std::source_location where = std::source_location::current()) {
    reservation_.spend(where);
    return respond(function_, std::move(request));
  }

private:
  static Task<Response> respond(std::shared_ptr<const F> function,
                                Request request) {
    co_return co_await (*function)(std::move(request));
  }

  std::shared_ptr<const F> function_;
  Reservation<> reservation_;
};

/// `function` takes a request and returns an awaitable. It runs when a response
/// is first awaited, perhaps on several threads at once. The response keeps the
/// function and the request alive, so a coroutine lambda may capture, and may
/// take the request by reference.
template <class F>
ServiceFn<detail::ParameterOf<F>, F> service_fn(F function) {
  return ServiceFn<detail::ParameterOf<F>, F>(std::move(function));
}

} // namespace service
} // namespace awaitlint::rt

#endif // AWAITLINT_RT_SERVICE_SERVICE_FN_H
