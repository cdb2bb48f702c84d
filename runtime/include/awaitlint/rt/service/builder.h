// Stacks layers on a service.

#ifndef AWAITLINT_RT_SERVICE_BUILDER_H
#define AWAITLINT_RT_SERVICE_BUILDER_H

#include <awaitlint/rt/service/layer.h>

#include <functional>
#include <utility>

namespace awaitlint::rt::service {

/// The layer that is added first is outermost, and sees a request first. A
/// builder is a layer itself.
template <class Outer = std::identity>
class [[nodiscard]] ServiceBuilder {
public:
  ServiceBuilder() = default;
  explicit ServiceBuilder(Outer outer) : outer_(std::move(outer)) {}

  /// A builder with `inner` below the layers of this one.
  template <class L>
  auto layer(L inner) const {
    auto both = [outer = outer_, inner = std::move(inner)]<Service S>(S leaf) {
      static_assert(Layer<L, S>, "this layer cannot wrap the service below it");
      return outer(inner(std::move(leaf)));
    };
    return ServiceBuilder<decltype(both)>(std::move(both));
  }

  /// Each stack that is built has limits of its own.
  template <Service S>
  [[nodiscard]] auto build(S leaf) const {
    return outer_(std::move(leaf));
  }

  template <Service S>
  [[nodiscard]] auto operator()(S leaf) const {
    return build(std::move(leaf));
  }

private:
  Outer outer_{};
};

} // namespace awaitlint::rt::service

#endif // AWAITLINT_RT_SERVICE_BUILDER_H
