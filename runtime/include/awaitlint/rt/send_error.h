// Why a channel refused a value.

#ifndef AWAITLINT_RT_SEND_ERROR_H
#define AWAITLINT_RT_SEND_ERROR_H

#include <cstdint>
#include <stdexcept>
#include <utility>

namespace awaitlint::rt {

enum class SendFailure : std::uint8_t { closed, full };

/// Gives back the value that was not sent.
template <class T>
struct SendError {
  SendError(T unsent, SendFailure why)
      : value(std::move(unsent)), reason(why) {}

  [[noreturn]] void raise() const {
    throw std::runtime_error(reason == SendFailure::full
                                 ? "the channel is full"
                                 : "the channel is closed");
  }

  T value;
  SendFailure reason;
};

} // namespace awaitlint::rt

#endif // AWAITLINT_RT_SEND_ERROR_H
