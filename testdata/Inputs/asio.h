// Boost.Asio, with the names that most programs bring in.

#include <array>
#include <chrono>
#include <deque>
#include <iostream>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include <boost/asio.hpp>
#include <boost/asio/experimental/awaitable_operators.hpp>
#include <boost/asio/experimental/channel.hpp>
#include <boost/asio/experimental/concurrent_channel.hpp>
#include <boost/asio/experimental/parallel_group.hpp>

namespace asio = boost::asio;
namespace experimental = asio::experimental;
using namespace experimental::awaitable_operators;
using namespace std::chrono_literals;
using asio::awaitable;
using asio::buffer;
using asio::detached;
using asio::steady_timer;
using asio::use_awaitable;
using asio::ip::tcp;
using asio::ip::udp;
using boost::system::error_code;

inline constexpr auto nothrow = asio::as_tuple(use_awaitable);
template <class T> using channel = experimental::channel<void(error_code, T)>;
