// The lock hides in an accessor object that a function returns.
//
// RUN: %witness %s %t
// HARM: stuck

#include "../Inputs/program.h"

#include <mutex>

#ifdef FAULTY
class Account {
public:
  struct Access {
    std::unique_lock<std::mutex> lock;
    std::size_t &balance;
  };
  Access open() { return {std::unique_lock(mutex_), balance_}; }

private:
  std::mutex mutex_;
  std::size_t balance_ = 0;
};

rt::Task<std::size_t> deposit(Account &account, std::size_t amount) {
  const auto access = account.open();
  const std::size_t before = access.balance;
  co_await rt::sleep(5ms); // warning
  co_return access.balance = before + amount;
}
#else
struct Account {
  rt::Mutex mutex;
  std::size_t balance = 0;
};

rt::Task<std::size_t> deposit(Account &account, std::size_t amount) {
  const rt::MutexGuard guard = co_await account.mutex.lock();
  const std::size_t before = account.balance;
  co_await rt::sleep(5ms);
  co_return account.balance = before + amount;
}
#endif

rt::Task<> async_main() {
  Account account;
  co_await rt::join(rt::spawn(deposit(account, 1)),
                    rt::spawn(deposit(account, 2)),
                    rt::spawn(deposit(account, 3)),
                    rt::spawn(deposit(account, 4)));
  expect("the balance is", co_await deposit(account, 0), 10);
}
