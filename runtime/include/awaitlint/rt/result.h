// A value, or the error that took its place.

#ifndef AWAITLINT_RT_RESULT_H
#define AWAITLINT_RT_RESULT_H

#include <awaitlint/rt/detail/operation.h>
#include <awaitlint/rt/errors.h>

#include <system_error>
#include <type_traits>
#include <utility>
#include <variant>

namespace awaitlint::rt {

/// The part of C++23's std::expected that the runtime needs.
template <class T, class Error = std::error_code>
class [[nodiscard]] AWAITLINT_ROLE("optional") Result {
  using Value = detail::Storable<T>;

public:
  Result()
    requires std::is_void_v<T>
  = default;
  Result(Value value) : state_(std::in_place_index<0>, std::move(value)) {}
  Result(Error error) : state_(std::in_place_index<1>, std::move(error)) {}

  bool has_value() const noexcept { return state_.index() == 0; }
  explicit operator bool() const noexcept { return has_value(); }

  /// Throws the error if there is no value: an error code as std::system_error,
  /// and any other through its `raise`.
  Value& value() & {
    raise_error();
    return std::get<0>(state_);
  }
  const Value& value() const& {
    raise_error();
    return std::get<0>(state_);
  }
  Value value() && { return std::move(value()); }

  Value& operator*() & { return value(); }
  const Value& operator*() const& { return value(); }
  Value operator*() && { return std::move(value()); }
  Value* operator->() { return &value(); }
  const Value* operator->() const { return &value(); }

  /// Throws std::bad_variant_access if there is a value.
  Error& error() & { return std::get<1>(state_); }
  const Error& error() const& { return std::get<1>(state_); }
  Error error() && { return std::move(error()); }

private:
  void raise_error() const {
    if (has_value())
      return;
    if constexpr (std::is_same_v<Error, std::error_code>)
      throw std::system_error(error());
    else
      error().raise();
  }

  std::variant<Value, Error> state_;
};

} // namespace awaitlint::rt

#endif // AWAITLINT_RT_RESULT_H
