// Calls that can't wait, and joins that are only remarks.
// RUN: %exits 1 %awaitlint %s -- | FileCheck %s --implicit-check-not='{{warning|remark}}:'

#include "../Inputs/lib.h"
#include <future>
#include <memory>
#include <semaphore>
#include <thread>

using lib::task;

struct Limit {
  explicit Limit(int spare) : permits(64) {
    for (int taken = 0; taken < spare; ++taken)
      permits.acquire();
  }
  std::counting_semaphore<> permits;
};

task<> good_fresh_semaphore() {
  auto limit = std::make_shared<Limit>(8);
  co_return;
}

task<> bad_semaphore_that_others_have() {
  std::counting_semaphore<> permits(4);
  std::thread([&] { permits.acquire(); }).detach();
  permits.acquire();
  // CHECK: :[[@LINE-1]]:11: warning: 'acquire' blocks
  co_return;
}

task<> bad_empty_semaphore() {
  std::counting_semaphore<> permits(0);
  permits.acquire();
  // CHECK: :[[@LINE-1]]:11: warning: 'acquire' blocks
  co_return;
}

struct Service {
  std::thread worker;
  bool stopping = false;

  task<> shut_down() {
    stopping = true;
    worker.join();
    // CHECK: :[[@LINE-1]]:12: remark: 'join' blocks
    co_return;
  }

  task<> offload() {
    stopping = false;
    worker = std::thread([] {});
    worker.join();
    // CHECK: :[[@LINE-1]]:12: warning: 'join' blocks
    co_return;
  }
};

// One caller far above that never gets here doesn't move the finding.
task<> inner(bool waits) {
  if (waits)
    std::this_thread::sleep_for(std::chrono::seconds(1));
  // CHECK: :[[@LINE-1]]:5: warning: 'sleep_for' blocks
  co_return;
}
task<> middle(bool waits) { co_await inner(waits); }
task<> patient() { co_await middle(true); }
task<> hasty() { co_await middle(false); }

struct Transfer {
  ~Transfer() { std::this_thread::sleep_for(std::chrono::seconds(1)); }
};
struct Box {
  std::unique_ptr<Transfer> inner = std::make_unique<Transfer>();
};

task<> bad_ends_in_a_function_try_block() try {
  Transfer transfer;
  co_return;
} catch (...) {
}
// CHECK: :[[@LINE-1]]:1: warning: the code that runs here blocks

task<> good_moved_into_a_library(std::promise<Box> &result) {
  Box box{std::make_unique<Transfer>()};
  result.set_value(std::move(box));
  co_return;
}
