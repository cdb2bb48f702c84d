// `||` waits for the first success, so a login that is refused at once ends as
// a timeout, and the handler for the refusal never runs.
//
// REQUIRES: boost
// RUN: %witness %s %t
// SCHEDULERS: none
// HARM: harm: the user is told 'timed out'

#include "../Inputs/asio.h"

#include <boost/asio/experimental/awaitable_operators.hpp>
#include <boost/asio/steady_timer.hpp>

#include <stdexcept>

using namespace asio::experimental::awaitable_operators;
using namespace std::chrono_literals;

struct Refused : std::runtime_error {
  using std::runtime_error::runtime_error;
};

awaitable<void> log_in(std::string password) {
  if (password != "sesame")
    throw Refused("wrong password");
  co_return;
}

awaitable<void> expiry() {
  asio::steady_timer timer(co_await asio::this_coro::executor, 200ms);
  co_await timer.async_wait(use_awaitable);
}

#ifdef FAULTY
awaitable<std::string> answer(std::string password) {
  try {
    const auto first = co_await (log_in(password) || expiry()); // warning
    co_return first.index() == 0 ? "welcome" : "timed out";
  } catch (const Refused &refusal) {
    co_return refusal.what();
  }
}
#else
awaitable<std::string> try_log_in(std::string password) {
  try {
    co_await log_in(password);
    co_return "welcome";
  } catch (const Refused &refusal) {
    co_return refusal.what();
  }
}

awaitable<std::string> answer(std::string password) {
  const auto first = co_await (try_log_in(password) || expiry());
  co_return first.index() == 0 ? std::get<0>(first) : "timed out";
}
#endif

int main() {
  asio::io_context io;
  std::string told;
  asio::co_spawn(io, answer("barley"),
                 [&](std::exception_ptr failure, std::string text) {
                   if (failure)
                     std::rethrow_exception(failure);
                   told = std::move(text);
                 });
  io.run();
  expect("the user is told", told, "wrong password");
}
