// Something that wraps a service in another.

#ifndef AWAITLINT_RT_SERVICE_LAYER_H
#define AWAITLINT_RT_SERVICE_LAYER_H

#include <awaitlint/rt/service/service.h>

#include <type_traits>

namespace awaitlint::rt::service {

/// A function from the service S to the service around it.
template <class L, class S>
concept Layer = Service<S> && Service<std::invoke_result_t<const L&, S>>;

} // namespace awaitlint::rt::service

#endif // AWAITLINT_RT_SERVICE_LAYER_H
