// The awaiter gives the handle to a new thread, and then notes that it has. The
// thread is faster, and ends the coroutine first.
//
// RUN: %witness %s %t
// SCHEDULERS: none
// HARM: .*AddressSanitizer: heap-use-after-free

#include "../Inputs/job.h"

#include <thread>

std::thread worker;

/// Stands for a preemption that lasts until the worker has finished.
void fall_behind() { worker.join(); }

struct OnNewThread {
  bool await_ready() const noexcept { return false; }

  void await_suspend(std::coroutine_handle<> handle) {
#ifndef FAULTY
    has_moved = true;
#endif
    worker = std::thread([handle] { handle.resume(); });
    fall_behind();
#ifdef FAULTY
    has_moved = true; // warning
#endif
  }

  bool await_resume() const noexcept { return has_moved; }

  bool has_moved = false;
};

Job compress() {
  // NOLINTNEXTLINE(async-blocking-call): the staged preemption.
  const bool has_moved = co_await OnNewThread{};
  expect("the number of moves is", has_moved, 1);
}

int main() { compress(); }
