// A stand-in for stdexec's completion token, over the real Asio.

#pragma once

#include "stdexec.h"
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/read.hpp>

namespace experimental::execution::asio {
namespace detail::use_sender {
template <class T> struct sender {
  using value_type = T;
};
} // namespace detail::use_sender
inline constexpr struct use_sender_t {
} use_sender;
} // namespace experimental::execution::asio

template <class T>
struct boost::asio::async_result<exec::asio::use_sender_t,
                                 void(boost::system::error_code, T)> {
  using return_type = exec::asio::detail::use_sender::sender<T>;
  template <class... Args> static return_type initiate(Args &&...) UNSEEN
};
