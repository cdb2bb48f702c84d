// The guard is only a request for the lock, so two deposits overlap.
//
// RUN: %witness %s %t
// FIXED
// HARM: harm: the balance is 10, not 20

#include "../Inputs/program.h"

struct Account {
  rt::Mutex mutex;
  std::size_t balance = 0;
};

rt::Task<> deposit(Account &account, std::size_t amount) {
#ifdef FAULTY
  const auto guard = account.mutex.lock(); // warning
#else
  const auto guard = co_await account.mutex.lock();
#endif
  const std::size_t before = account.balance;
  co_await rt::yield_now();
  account.balance = before + amount;
}

rt::Task<> async_main() {
  Account account;
  co_await rt::join(deposit(account, 10), deposit(account, 10));
  expect("the balance is", account.balance, 20);
}
