// What the stand-ins for libraries share. Their models say how each task
// behaves, so one promise and one awaiter serve for all.

#pragma once

#include <coroutine>
#include <type_traits>

namespace stand_in {

template <class T> struct returns {
  void return_value(T);
};
template <> struct returns<void> {
  void return_void();
};

template <class Task, class T> struct promise : returns<T> {
  Task get_return_object();
  std::suspend_always initial_suspend();
  std::suspend_always final_suspend() noexcept;
  void unhandled_exception();
};

template <class T> struct awaiter {
  bool await_ready() const;
  void await_suspend(std::coroutine_handle<>) const;
  T await_resume() const;
};

/// A move-only coroutine type that yields a \p T.
template <class Task, class T> struct task : awaiter<T> {
  using promise_type = promise<Task, T>;
  using value_type = T;
  task(task &&);
  task &operator=(task &&);
  ~task();
};

template <class Awaitable>
using result_t = typename std::remove_cvref_t<Awaitable>::value_type;

} // namespace stand_in

/// The body of a template that is called with a lambda, and so needs one.
#define UNSEEN                                                                 \
  {                                                                            \
    throw 0;                                                                   \
  }
