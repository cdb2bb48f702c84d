// Declarations for code that has nothing to do with the program around it.
#pragma once

#include <awaitlint/annotations.h>
#include <coroutine>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

namespace unrelated {

bool flag() noexcept;
int number() noexcept;
void use(int) noexcept;
extern std::mutex mutex;

struct AWAITLINT_TASK(start: lazy) task {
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

AWAITLINT_SPAWN(work: 0) void spawn(task) noexcept;
task work() noexcept;

struct counter {
  int total = 0;
  bool is_open = false;
  ~counter() { use(total); }
  void add(int amount) noexcept {
    if (is_open)
      total += amount;
    is_open = flag();
  }
};

} // namespace unrelated
