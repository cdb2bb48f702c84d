// A withdrawal holds the account's mutex, and calls a getter that takes it too.
//
// RUN: %witness %s %t
// HARM: stuck|exception deadlock

#include "../Inputs/program.h"

class Account {
public:
  rt::Task<std::size_t> balance() {
    const rt::MutexGuard guard = co_await mutex_.lock();
    co_return balance_;
  }

  rt::Task<> withdraw(std::size_t amount) {
    const rt::MutexGuard guard = co_await mutex_.lock();
#ifdef FAULTY
    const std::size_t available = co_await balance(); // warning
#else
    const std::size_t available = balance_;
#endif
    if (amount <= available)
      balance_ -= amount;
  }

private:
  rt::Mutex mutex_;
  std::size_t balance_ = 100;
};

rt::Task<> async_main() {
  Account account;
  co_await account.withdraw(30);
  expect("the balance is", co_await account.balance(), 70);
}
