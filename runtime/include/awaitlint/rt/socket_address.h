// An IP address and a port.

#ifndef AWAITLINT_RT_SOCKET_ADDRESS_H
#define AWAITLINT_RT_SOCKET_ADDRESS_H

#include <awaitlint/rt/result.h>

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace awaitlint::rt {

struct SocketAddress {
  /// On 127.0.0.1. Listening on port zero picks a free one.
  static SocketAddress loopback(std::uint16_t port = 0) noexcept {
    return {.host = {127, 0, 0, 1}, .port = port};
  }
  /// Reads `127.0.0.1:80` or `[::1]:80`. It resolves no names.
  static Result<SocketAddress> parse(std::string_view text);

  bool operator==(const SocketAddress&) const = default;

  /// In network order. IPv4 uses the first four bytes.
  std::array<std::uint8_t, 16> host{};
  std::uint16_t port = 0;
  bool is_v6 = false;
};

std::string to_string(const SocketAddress& address);

} // namespace awaitlint::rt

#endif // AWAITLINT_RT_SOCKET_ADDRESS_H
