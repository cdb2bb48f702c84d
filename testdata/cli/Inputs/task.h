// The least that it takes to hold a lock across an await.
#pragma once

#include <coroutine>
#include <mutex>

struct task {
  struct promise_type {
    task get_return_object();
    std::suspend_always initial_suspend();
    std::suspend_always final_suspend() noexcept;
    void return_void();
    void unhandled_exception();
  };

  bool await_ready();
  void await_suspend(std::coroutine_handle<>);
  void await_resume();
};

task flush();

inline std::mutex Mutex;
