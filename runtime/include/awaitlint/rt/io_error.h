// The errors of a stream that have no errno.

#ifndef AWAITLINT_RT_IO_ERROR_H
#define AWAITLINT_RT_IO_ERROR_H

#include <cstdint>
#include <system_error>
#include <type_traits>

namespace awaitlint::rt {

enum class IoError : std::uint8_t {
  /// The stream ended between two messages.
  end_of_stream = 1,
  /// The stream ended in the middle of a message.
  truncated,
  /// A BufferedReader's limit came before the end of the message.
  too_long,
};

std::error_code make_error_code(IoError error) noexcept;

} // namespace awaitlint::rt

template <>
struct std::is_error_code_enum<awaitlint::rt::IoError> : std::true_type {};

#endif // AWAITLINT_RT_IO_ERROR_H
