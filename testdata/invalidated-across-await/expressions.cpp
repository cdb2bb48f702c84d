// Which parts of an element are used after an await in the same expression.
// RUN: %check_lint %s

#include "../Inputs/rt.h"
#include <map>
#include <mutex>

Task<int> count();
Task<std::string> line();

struct Account {
  int total = 0;
  std::string log;
  Task<> update() { total = co_await count(); }
  Task<> announce() {
    ++total;
    co_await count();
  }
};

struct Locked {
  std::unique_lock<std::mutex> guard;
  int *value;
};

struct Bank {
  std::map<int, Account> accounts;
  std::vector<int> due;
  std::mutex mutex;
  int fees = 0;

  void close(int id) { accounts.erase(id); }
  void settle() {
    std::vector<int> batch;
    batch.swap(due);
  }
  Locked locked() { return {std::unique_lock(mutex), &fees}; }

  Task<> good_right_side_comes_first(int id) {
    accounts[id].total += co_await count();
    accounts[id].total *= 2 + co_await count();
    accounts[id].log += co_await line();
    *locked().value += co_await count();
  }
  Task<> bad_reference_comes_first(int id) {
    Account &account = accounts[id];
    account.total += co_await count();
    // CHECK: :[[@LINE-1]]:22: remark: a reference into 'accounts' is used after a suspension, during which another task can invalidate it [async-invalidated-across-await]
    // CHECK: :[[@LINE-3]]:24: note: it is taken here
    // CHECK: :[[@LINE-3]]:22: note: the task suspends here
    // CHECK: :[[@LINE-19]]:33: note: 'close' erases from it here
    // CHECK: :[[@LINE-5]]:22: note: copy what is needed before the await, or look it up again afterwards
  }
  Task<> bad_member_of_a_value(int id) {
    const auto found = accounts.find(id);
    co_await found->second.update();
    // CHECK: :[[@LINE-1]]:28: remark: a reference into 'accounts' is used after a suspension, during which another task can invalidate it [async-invalidated-across-await]
    // CHECK: :[[@LINE-44]]:21: note: it is used here
    // CHECK: :[[@LINE-4]]:33: note: it is taken here
    // CHECK: :[[@LINE-4]]:5: note: the task suspends here
    // CHECK: :[[@LINE-29]]:33: note: 'close' erases from it here
    // CHECK: :[[@LINE-6]]:28: note: copy what is needed before the await, or look it up again afterwards
  }
  Task<> good_done_before_the_await(int id) {
    const auto found = accounts.find(id);
    co_await found->second.announce();
  }
  Task<> bad_swapped_away() {
    for (const int id : due)
    // CHECK: :[[@LINE-1]]:5: remark: this loop over 'due' goes on after a suspension, during which another task can invalidate its iterator [async-invalidated-across-await]
    // CHECK: :[[@LINE+3]]:7: note: the task suspends here
    // CHECK: :[[@LINE-37]]:11: note: 'settle' replaces it here
    // CHECK: :[[@LINE-4]]:5: note: loop over a copy, or take an async lock that every writer takes too
      co_await count();
  }
};
