// RUN: %check_lint %s

#include "../Inputs/rt.h"

Task<> flush();

class Store {
  rt::Mutex mutex;
  rt::Semaphore one{1}, many{4};

  Task<> save(bool locks) {
    if (locks)
      const auto turn = co_await mutex.lock();
  }

public:
  Task<> bad_in_callee() {
    const auto turn = co_await mutex.lock();
    co_await save(true);
    // CHECK: :[[@LINE-1]]:14: warning: this task waits for 'mutex', which it already holds [async-deadlock]
    // CHECK: :[[@LINE-8]]:40: note: it waits here
    // CHECK: :[[@LINE-4]]:38: note: 'mutex' is taken here
    // CHECK: :[[@LINE-4]]:14: note: release it first, or call a form of the work that leaves the lock to its caller
  }
  Task<> bad_only_permit() {
    const auto first = co_await one.acquire();
    const auto second = co_await one.acquire();
    // CHECK: :[[@LINE-1]]:38: warning: this task waits for 'one', which it already holds [async-deadlock]
    // CHECK: :[[@LINE-3]]:37: note: 'one' is taken here
    // CHECK: :[[@LINE-3]]:38: note: release it first, or call a form of the work that leaves the lock to its caller
  }
  Task<> good(Store &other) {
    {
      const auto turn = co_await mutex.lock();
      co_await save(false);
      co_await other.save(true);
      co_await rt::timeout(1s, save(true));
      rt::AbortOnDrop later(rt::spawn(save(true)));
    }
    for (int round = 0; round != 2; ++round)
      const auto turn = co_await mutex.lock();
    const auto first = co_await many.acquire();
    const auto second = co_await many.acquire();
  }
};

struct Bank {
  rt::Mutex accounts, journal;
  rt::Mutex outer, left, right;

  Task<> bad_post() {
    const auto first = co_await accounts.lock();
    const auto second = co_await journal.lock();
    // CHECK: :[[@LINE-1]]:42: warning: this task waits for 'journal' while it holds 'accounts', and another takes them in the opposite order [async-deadlock]
    // CHECK: :[[@LINE-3]]:42: note: 'accounts' is taken here
    // CHECK: :[[@LINE+5]]:43: note: the other waits for 'accounts' here, while it holds 'journal'
    // CHECK: :[[@LINE-4]]:42: note: take the two locks in one order everywhere
  }
  Task<> bad_audit() {
    const auto first = co_await journal.lock();
    const auto second = co_await accounts.lock();
    // CHECK: :[[@LINE-1]]:43: warning: this task waits for 'accounts' while it holds 'journal', and another takes them in the opposite order [async-deadlock]
    // CHECK: :[[@LINE-3]]:41: note: 'journal' is taken here
    // CHECK: :[[@LINE-11]]:42: note: the other waits for 'journal' here, while it holds 'accounts'
    // CHECK: :[[@LINE-4]]:43: note: take the two locks in one order everywhere
  }
  Task<> good_under_outer_lock() {
    const auto all = co_await outer.lock();
    const auto first = co_await left.lock();
    const auto second = co_await right.lock();
  }
  Task<> good_under_it_too() {
    const auto all = co_await outer.lock();
    const auto first = co_await right.lock();
    const auto second = co_await left.lock();
  }
};

class Mailbox {
  rt::Mutex mutex;
  rt::Notify filled, drained;

public:
  Task<> put() {
    {
      const auto turn = co_await mutex.lock();
      filled.notify_one();
    }
    drained.notify_one();
  }
  Task<> bad_take() {
    const auto turn = co_await mutex.lock();
    co_await filled.notified();
    // CHECK: :[[@LINE-1]]:21: warning: this task waits for 'filled' while it holds 'mutex', which every signal needs [async-deadlock]
    // CHECK: :[[@LINE-3]]:38: note: 'mutex' is taken here
    // CHECK: :[[@LINE-9]]:14: note: it is signalled here, under that lock
    // CHECK: :[[@LINE-4]]:21: note: release the lock for the time of the wait
  }
  Task<> good_signalled_outside() {
    const auto turn = co_await mutex.lock();
    co_await drained.notified();
  }
};
