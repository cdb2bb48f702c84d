// A ledger enters its strand before each change, and is not on it afterwards.
//
// REQUIRES: boost
// RUN: %witness %s %t
// SCHEDULERS: none
// HARM: harm: the balance changes 'off the strand'

#include "../Inputs/asio.h"

#include <boost/asio/dispatch.hpp>
#include <boost/asio/strand.hpp>
#include <boost/asio/thread_pool.hpp>

class Ledger {
public:
  explicit Ledger(asio::thread_pool &pool) : strand_(pool.get_executor()) {}

  awaitable<void> deposit(std::size_t amount) {
#ifdef FAULTY
    co_await asio::dispatch(strand_, use_awaitable); // warning
    co_await add(amount);
#else
    co_await asio::co_spawn(strand_, add(amount), use_awaitable);
#endif
  }

  std::size_t balance() const { return balance_; }

private:
  awaitable<void> add(std::size_t amount) {
    const bool is_safe = strand_.running_in_this_thread();
    expect("the balance changes", is_safe ? "on the strand" : "off the strand",
           "on the strand");
    balance_ += amount;
    co_return;
  }

  asio::strand<asio::thread_pool::executor_type> strand_;
  std::size_t balance_ = 0;
};

int main() {
  asio::io_context io;
  asio::thread_pool pool(1);
  Ledger ledger(pool);
  asio::co_spawn(io, ledger.deposit(40), asio::detached);
  io.run();
  pool.join();
  expect("the balance is", ledger.balance(), 40);
}
