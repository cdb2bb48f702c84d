// A post to a pool comes back at once, so the hashing runs on the I/O thread.
//
// REQUIRES: boost
// RUN: %witness %s %t
// SCHEDULERS: none
// FIXED
// HARM: harm: the hash is computed on 'the I/O thread'

#include "../Inputs/asio.h"

#include <boost/asio/bind_executor.hpp>
#include <boost/asio/thread_pool.hpp>

#include <thread>

const std::thread::id io_thread = std::this_thread::get_id();

std::size_t slow_hash(const std::string &password) {
  const bool is_io = std::this_thread::get_id() == io_thread;
  expect("the hash is computed on", is_io ? "the I/O thread" : "the pool",
         "the pool");
  return std::hash<std::string>()(password);
}

awaitable<void> sign_up(asio::thread_pool &pool, std::string password) {
#ifdef FAULTY
  co_await asio::post(pool, use_awaitable); // warning
#else
  co_await asio::post(asio::bind_executor(pool, use_awaitable));
#endif
  std::printf("stored %zx\n", slow_hash(password));
}

int main() {
  asio::io_context io;
  asio::thread_pool pool(1);
  asio::co_spawn(io, sign_up(pool, "sesame"), asio::detached);
  io.run();
  pool.join();
}
