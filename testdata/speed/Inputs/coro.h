// Coroutines and locks with no standard header, so that a parse is instant.
#pragma once

#include <awaitlint/annotations.h>

namespace std {
template <class Result, class...> struct coroutine_traits : Result {};
template <class = void> struct coroutine_handle {
  static coroutine_handle from_address(void *) noexcept;
  template <class Other> operator coroutine_handle<Other>() noexcept;
};
} // namespace std

struct pause {
  bool await_ready() noexcept;
  void await_suspend(std::coroutine_handle<>) noexcept;
  void await_resume() noexcept;
};

struct AWAITLINT_TASK(start: lazy) task : pause {
  struct promise_type {
    task get_return_object();
    pause initial_suspend();
    pause final_suspend() noexcept;
    void return_void();
    void unhandled_exception();
  };
};

struct AWAITLINT_MUTEX() mutex {
  void lock();
  void unlock();
};

struct AWAITLINT_GUARD() guard {
  explicit guard(mutex &);
  ~guard();
};

AWAITLINT_SPAWN(work: 0) void spawn(task);
task flush();
extern mutex Mutex;
