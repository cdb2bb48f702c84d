// Code that doesn't compile is an error, and the rest of its function is read.
// RUN: %exits 2 %awaitlint %s -- -I%S/../speed/Inputs | FileCheck %s

#include <coro.h>

struct Three {
  int first, second, third;
};

task too_few_names(Three all) {
  auto [first, second] = all;
  // CHECK: :[[@LINE-1]]:8: error: type 'Three' binds to 3 elements
  Mutex.lock();
  co_await flush();
  // CHECK: :[[@LINE-1]]:3: warning: lock 'Mutex' is held
}
