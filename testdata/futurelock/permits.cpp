// A semaphore that is made with several permits has one to spare.
// RUN: %exits 1 %awaitlint %s --checks=async-futurelock -- | FileCheck %s --implicit-check-not=warning:

#include "../Inputs/rt.h"

Task<> good_two_permits() {
  rt::Semaphore slots(2);
  auto request = slots.acquire();
  if (!co_await rt::timeout(1ms, request))
    co_await slots.acquire();
}

Task<> bad_one_permit() {
  rt::Semaphore slots(1);
  auto request = slots.acquire();
  if (!co_await rt::timeout(1ms, request))
    co_await slots.acquire();
  // CHECK: :[[@LINE-1]]:20: warning: this task waits for 'slots'
}
