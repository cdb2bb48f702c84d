// Recognises a failure that a response carries as a value.

#ifndef AWAITLINT_RT_SERVICE_FAILURE_H
#define AWAITLINT_RT_SERVICE_FAILURE_H

#include <concepts>
#include <exception>
#include <system_error>
#include <type_traits>

namespace awaitlint::rt::detail {

/// A Result, or anything else that is shaped like std::expected.
template <class Response>
concept ExpectedLike = requires(const Response& response) {
  { response.has_value() } -> std::same_as<bool>;
  response.error();
};

template <class Response>
bool has_failed(const Response& response) {
  if constexpr (ExpectedLike<Response>)
    return !response.has_value();
  else
    return false;
}

/// The error of a failed response as an exception: an error code as
/// std::system_error, and any other as what its `raise` throws, or as itself.
template <ExpectedLike Response>
std::exception_ptr failure_of(const Response& response) {
  using Error = std::remove_cvref_t<decltype(response.error())>;
  try {
    if constexpr (std::same_as<Error, std::error_code>)
      throw std::system_error(response.error());
    else if constexpr (requires { response.error().raise(); })
      response.error().raise();
    else if constexpr (std::copy_constructible<Error>)
      throw response.error();
    throw std::exception();
  } catch (...) {
    return std::current_exception();
  }
}

} // namespace awaitlint::rt::detail

#endif // AWAITLINT_RT_SERVICE_FAILURE_H
