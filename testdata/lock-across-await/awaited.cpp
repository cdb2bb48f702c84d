// A lock that a task takes by awaiting blocks no thread.
// RUN: %exits 1 %awaitlint %s -- | FileCheck %s --implicit-check-not=warning:

#include "../Inputs/lib.h"
#include <atomic>
#include <mutex>

using lib::task;

struct DualLock {
  std::atomic<bool> held;
  void lock() {
    while (held.exchange(true))
      ;
  }
  void unlock() { held = false; }
  task<> take();
};

task<> good_taken_by_awaiting(DualLock &lock) {
  co_await lock.take();
  std::unique_lock guard(lock, std::adopt_lock);
  co_await lib::sleep(1);
}

task<> bad_taken_by_spinning(DualLock &lock) {
  std::unique_lock guard(lock);
  co_await lib::sleep(1);
  // CHECK: :[[@LINE-1]]:3: warning: lock 'guard' is held
}

task<> good_same_comparison(std::mutex &mutex, int left, int right) {
  if (left < right)
    mutex.lock();
  if (left < right)
    mutex.unlock();
  co_await lib::sleep(1);
}

task<> attempt(auto work) { co_await work(); }

task<> bad_only_captured(std::mutex &mutex) {
  std::unique_lock guard(mutex);
  co_await attempt([&]() -> task<> {
    // CHECK: :[[@LINE-1]]:3: warning: lock 'guard' is held
    co_await lib::sleep(1);
    guard.unlock();
  });
}

struct Turnstile {
  task<std::unique_lock<std::mutex>> enter() {
    for (;; co_await freed.wait())
      if (std::unique_lock guard(mutex, std::try_to_lock); guard)
        co_return std::move(guard);
  }
  std::mutex mutex;
  lib::event freed;
};

task<> good_waiters_suspend(Turnstile &gate) {
  auto guard = co_await gate.enter();
  co_await lib::sleep(1);
}

task<> bad_tried_in_place(Turnstile &gate) {
  if (std::unique_lock guard(gate.mutex, std::try_to_lock); guard)
    co_await lib::sleep(1);
  // CHECK: :[[@LINE-1]]:5: warning: lock 'guard' is held
}
