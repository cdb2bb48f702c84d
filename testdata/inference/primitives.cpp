// A mutex, a pool and a task that a project has written itself.
// RUN: %check_lint %s

#include "../Inputs/rt.h"
#include <thread>

struct Mutex {
  Task<> Lock();
  void Unlock();
};
class Guard {
public:
  static Task<Guard> Create(Mutex *);
  Guard(Guard &&);
  ~Guard();

private:
  Mutex *mutex;
};

struct Store {
  Mutex mutex;
  Task<> load() {
    auto held = co_await Guard::Create(&mutex);
    co_await rt::sleep(1s);
  }
  Task<> bad_guard() {
    auto held = co_await Guard::Create(&mutex);
    co_await load();
    // CHECK: :[[@LINE-1]]:14: warning: this task waits for 'mutex', which it already holds [async-deadlock]
    // CHECK: :[[@LINE-7]]:26: note: it waits here
    // CHECK: :[[@LINE-4]]:26: note: 'mutex' is taken here
    // CHECK: :[[@LINE-4]]:14: note: release it first, or call a form of the work that leaves the lock to its caller
  }
  Task<> bad_bare() {
    co_await mutex.Lock();
    co_await load();
    // CHECK: :[[@LINE-1]]:14: warning: this task waits for 'mutex', which it already holds [async-deadlock]
    // CHECK: :[[@LINE-15]]:26: note: it waits here
    // CHECK: :[[@LINE-4]]:20: note: 'mutex' is taken here
    // CHECK: :[[@LINE-4]]:14: note: release it first, or call a form of the work that leaves the lock to its caller
    mutex.Unlock();
  }
  Task<> good() {
    co_await mutex.Lock();
    mutex.Unlock();
    co_await load();
  }
};

template <class Threads> struct Runner {
  Threads threads;
  Task<> enter();
  template <class Job> Task<> run(Job job) {
    co_await enter();
    job();
    // CHECK: :[[@LINE-1]]:5: warning: 'job' blocks the thread, and with it every task that runs there [async-blocking-call]
    // CHECK: :[[@LINE+9]]:28: note: 'sleep_for' blocks here
    // CHECK: :[[@LINE-3]]:5: note: in 'Runner<int>::run<{{.*}}>'
    // CHECK: :[[@LINE-4]]:5: note: await a timer
  }
};
Task<> good_pool(Runner<std::vector<std::thread>> &pool) {
  co_await pool.run([] { std::this_thread::sleep_for(1s); });
}
Task<> bad_no_pool(Runner<int> &runner) {
  co_await runner.run([] { std::this_thread::sleep_for(1s); });
}

// It may be awaited again, and then gives the same result.
struct Cached {
  struct promise_type {
    Cached get_return_object();
    std::suspend_always initial_suspend();
    std::suspend_always final_suspend() noexcept;
    void return_void();
    void unhandled_exception();
  };
  bool await_ready();
  void await_suspend(std::coroutine_handle<>);
  void await_resume();
};
Cached fetch(bool fails) {
  if (fails)
    throw 1;
  co_return;
}
Cached bad_retry(bool fails) {
  auto attempt = fetch(fails);
  for (;;)
    try {
      co_return co_await attempt;
      // CHECK: :[[@LINE-1]]:17: warning: 'attempt' is awaited after it has failed, and has no result left to give [async-await-after-completion]
      // CHECK: :[[@LINE-2]]:17: note: it was awaited here in an earlier round
      // CHECK: :[[@LINE-5]]:3: note: this loop comes round again
      // CHECK: :[[@LINE-4]]:17: note: make a new task for each round, or leave the loop once it has completed
    } catch (int) {
    }
}
Cached good_twice(bool fails) {
  auto attempt = fetch(fails);
  try {
    co_await attempt;
  } catch (int) {
  }
  co_await attempt;
}
