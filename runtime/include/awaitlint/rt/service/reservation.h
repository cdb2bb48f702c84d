// What a service keeps between `ready` and `call`.

#ifndef AWAITLINT_RT_SERVICE_RESERVATION_H
#define AWAITLINT_RT_SERVICE_RESERVATION_H

#include <awaitlint/rt/service/errors.h>

#include <optional>
#include <source_location>
#include <utility>
#include <variant>

namespace awaitlint::rt {
namespace detail {
/// Tells the monitor, and throws CallWithoutReady.
[[noreturn]] void reject_call(std::source_location where);
} // namespace detail

namespace service {

/// The right to one call, with a T that stands for the capacity. A copy is
/// empty, so a service with this as a member can default its own copy and move.
template <class T = std::monostate>
class Reservation {
public:
  Reservation() = default;
  Reservation(const Reservation& /*other*/) noexcept {}
  Reservation(Reservation&& other) noexcept { held_.swap(other.held_); }
  Reservation& operator=(Reservation other) noexcept {
    held_.swap(other.held_);
    return *this;
  }
  ~Reservation() = default;

  explicit operator bool() const noexcept { return held_.has_value(); }

  /// The last step of `ready`.
  void grant(T capacity = {}) { held_.emplace(std::move(capacity)); }

  /// The first step of `call`, which passes on the location of its caller.
  /// Throws CallWithoutReady if nothing is reserved.
  T spend(std::source_location where) {
    if (!held_)
      detail::reject_call(where);
    T capacity = std::move(*held_);
    held_.reset();
    return capacity;
  }

private:
  std::optional<T> held_;
};

} // namespace service
} // namespace awaitlint::rt

#endif // AWAITLINT_RT_SERVICE_RESERVATION_H
