#include <awaitlint/rt/socket_address.h>

#include <charconv>

#include <arpa/inet.h>

namespace awaitlint::rt {

Result<SocketAddress> SocketAddress::parse(std::string_view text) {
  const std::error_code invalid =
      std::make_error_code(std::errc::invalid_argument);
  const std::size_t colon = text.rfind(':');
  if (colon == std::string_view::npos ||
      text.find('\0') != std::string_view::npos)
    return invalid;

  SocketAddress address;
  const char* const end = text.data() + text.size();
  const auto port = std::from_chars(text.data() + colon + 1, end, address.port);
  if (port.ec != std::errc() || port.ptr != end)
    return invalid;

  std::string_view host = text.substr(0, colon);
  address.is_v6 = host.starts_with('[') && host.ends_with(']');
  if (address.is_v6)
    host = host.substr(1, host.size() - 2);
  if (inet_pton(address.is_v6 ? AF_INET6 : AF_INET, std::string(host).c_str(),
                address.host.data()) != 1)
    return invalid;
  return address;
}

std::string to_string(const SocketAddress& address) {
  std::array<char, INET6_ADDRSTRLEN> buffer{};
  const std::string host =
      inet_ntop(address.is_v6 ? AF_INET6 : AF_INET, address.host.data(),
                buffer.data(), buffer.size());
  return (address.is_v6 ? '[' + host + ']' : host) + ':' +
         std::to_string(address.port);
}

} // namespace awaitlint::rt
