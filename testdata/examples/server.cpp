// A key-value server with four bugs that compile cleanly and pass a quick test.
// A request is one length byte and then that many bytes of key.

#include <array>
#include <chrono>
#include <map>
#include <mutex>
#include <string>
#include <utility>

#include <boost/asio.hpp>
#include <boost/asio/experimental/awaitable_operators.hpp>

namespace asio = boost::asio;
using namespace asio::experimental::awaitable_operators;
using namespace std::chrono_literals;
using asio::awaitable;
using asio::use_awaitable;
using asio::ip::tcp;

struct Store {
  std::mutex mutex;
  std::map<std::string, std::string> values;
};

awaitable<std::string> read_key(tcp::socket &socket) {
  std::array<unsigned char, 1> length;
  co_await async_read(socket, asio::buffer(length), use_awaitable);
  std::string key(length[0], '\0');
  co_await async_read(socket, asio::buffer(key), use_awaitable);
  co_return key;
}

awaitable<void> reply(tcp::socket &socket, Store &store, std::string key) {
  std::lock_guard lock(store.mutex);
  co_await async_write(socket, asio::buffer(store.values[key]), use_awaitable);
}

awaitable<void> session(tcp::socket socket, Store &store) {
  asio::steady_timer idle(socket.get_executor());
  for (;;) {
    idle.expires_after(30s);
    auto event = co_await (read_key(socket) || idle.async_wait(use_awaitable));
    if (event.index() == 0)
      co_await reply(socket, store, std::get<0>(event));
    else
      co_await async_write(socket, asio::buffer("PING\n", 5), use_awaitable);
  }
}

awaitable<void> announce(tcp::endpoint registry) {
  tcp::socket socket(co_await asio::this_coro::executor);
  auto connect = socket.async_connect(registry, use_awaitable);
  for (int attempt = 0; attempt < 3; ++attempt) {
    try {
      co_await std::move(connect);
      co_return;
    } catch (const boost::system::system_error &) {
      socket.close();
    }
  }
}

awaitable<void> serve(tcp::acceptor acceptor, Store &store) {
  for (;;) {
    tcp::socket socket = co_await acceptor.async_accept(use_awaitable);
    co_spawn(acceptor.get_executor(), session(std::move(socket), store),
             asio::detached);
  }
}

int main() {
  Store store;
  asio::io_context context;
  const auto loopback = asio::ip::address_v4::loopback();
  co_spawn(context, announce({loopback, 7000}), asio::detached);
  co_spawn(context, serve({context, {loopback, 7001}}, store), asio::detached);
  context.run();
}
