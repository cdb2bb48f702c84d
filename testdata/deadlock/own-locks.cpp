// Async locks of a project's own, and the guards that take them over.
// RUN: %check_lint %s

#include "../Inputs/rt.h"
#include <memory>
#include <mutex>

struct Job {
  struct promise_type {
    Job get_return_object();
    std::suspend_always initial_suspend();
    std::suspend_always final_suspend() noexcept;
    void return_void();
    void unhandled_exception();
  };
  bool await_ready();
  void await_suspend(std::coroutine_handle<>);
  void await_resume();
};

struct Turn {
  struct Awaiter {
    bool await_ready();
    void await_suspend(std::coroutine_handle<>);
    void await_resume();
  };
  Awaiter operator co_await();
};
struct Mutex {
  Turn async_lock();
  void unlock();
};
struct Hidden {
  explicit Hidden(Mutex &);
  ~Hidden();
};
struct Visible {
  explicit Visible(Mutex &held) : held(&held) {}
  ~Visible() { held->unlock(); }
  Mutex *held;
};

struct Queue {
  Mutex mutex;
  Job reset() {
    co_await mutex.async_lock();
    mutex.unlock();
  }

  Job bad_standard() {
    co_await mutex.async_lock();
    std::lock_guard guard(mutex, std::adopt_lock);
    co_await reset();
    // CHECK: :[[@LINE-1]]:14: warning: this task waits for 'mutex', which it already holds [async-deadlock]
    // CHECK: :[[@LINE-9]]:20: note: it waits here
    // CHECK: :[[@LINE-5]]:20: note: 'mutex' is taken here
    // CHECK: :[[@LINE-4]]:14: note: release it first, or call a form of the work that leaves the lock to its caller
  }
  Job bad_hidden() {
    co_await mutex.async_lock();
    Hidden guard(mutex);
    co_await reset();
    // CHECK: :[[@LINE-1]]:14: warning: this task waits for 'mutex', which it already holds [async-deadlock]
    // CHECK: :[[@LINE-18]]:20: note: it waits here
    // CHECK: :[[@LINE-5]]:20: note: 'mutex' is taken here
    // CHECK: :[[@LINE-4]]:14: note: release it first, or call a form of the work that leaves the lock to its caller
  }
  Job bad_visible() {
    co_await mutex.async_lock();
    Visible guard(mutex);
    co_await reset();
    // CHECK: :[[@LINE-1]]:14: warning: this task waits for 'mutex', which it already holds [async-deadlock]
    // CHECK: :[[@LINE-27]]:20: note: it waits here
    // CHECK: :[[@LINE-5]]:20: note: 'mutex' is taken here
    // CHECK: :[[@LINE-4]]:14: note: release it first, or call a form of the work that leaves the lock to its caller
  }
  Job good() {
    {
      co_await mutex.async_lock();
      Hidden guard(mutex);
    }
    {
      co_await mutex.async_lock();
      Visible guard(mutex);
    }
    co_await mutex.async_lock();
    std::unique_lock guard(mutex, std::adopt_lock);
    guard.unlock();
    co_await reset();
  }
};

struct Log {
  std::unique_ptr<rt::Semaphore> one = std::make_unique<rt::Semaphore>(1);
  std::shared_ptr<rt::Semaphore> shared{new rt::Semaphore(1)};
  std::unique_ptr<rt::Semaphore> many = std::make_unique<rt::Semaphore>(4);

  Task<> bad_unique() {
    const auto first = co_await one->acquire();
    const auto second = co_await one->acquire();
    // CHECK: :[[@LINE-1]]:39: warning: this task waits for 'one', which it already holds [async-deadlock]
    // CHECK: :[[@LINE-3]]:38: note: 'one' is taken here
    // CHECK: :[[@LINE-3]]:39: note: release it first, or call a form of the work that leaves the lock to its caller
  }
  Task<> bad_shared() {
    const auto first = co_await (*shared).acquire();
    const auto second = co_await (*shared).acquire();
    // CHECK: :[[@LINE-1]]:44: warning: this task waits for 'shared', which it already holds [async-deadlock]
    // CHECK: :[[@LINE-3]]:43: note: 'shared' is taken here
    // CHECK: :[[@LINE-3]]:44: note: release it first, or call a form of the work that leaves the lock to its caller
  }
  Task<> good() {
    const auto first = co_await many->acquire();
    const auto second = co_await many->acquire();
  }
};

struct Semaphore {
  explicit Semaphore(int);
  Turn::Awaiter acquire();
  void release();
};
struct Releaser {
  Semaphore &held;
  ~Releaser() { held.release(); }
};

struct Device {
  Semaphore one{1};
  Semaphore many{4};
  Job reset() {
    co_await one.acquire();
    one.release();
  }

  Job bad_released_later() {
    co_await one.acquire();
    co_await reset();
    // CHECK: :[[@LINE-1]]:14: warning: this task waits for 'one', which it already holds [async-deadlock]
    // CHECK: :[[@LINE-8]]:18: note: it waits here
    // CHECK: :[[@LINE-4]]:18: note: 'one' is taken here
    // CHECK: :[[@LINE-4]]:14: note: release it first, or call a form of the work that leaves the lock to its caller
    one.release();
  }
  Job bad_released_by_a_guard() {
    co_await one.acquire();
    const Releaser guard{one};
    co_await reset();
    // CHECK: :[[@LINE-1]]:14: warning: this task waits for 'one', which it already holds [async-deadlock]
    // CHECK: :[[@LINE-18]]:18: note: it waits here
    // CHECK: :[[@LINE-5]]:18: note: 'one' is taken here
    // CHECK: :[[@LINE-4]]:14: note: release it first, or call a form of the work that leaves the lock to its caller
  }
  Job good_released_first() {
    {
      co_await one.acquire();
      const Releaser guard{one};
    }
    co_await one.acquire();
    one.release();
    co_await reset();
  }
  Job good_more_permits() {
    co_await many.acquire();
    co_await many.acquire();
    many.release();
    many.release();
  }
  Job good_signal_from_another_task(const bool &running) {
    while (running)
      co_await one.acquire();
    one.release();
  }
};
