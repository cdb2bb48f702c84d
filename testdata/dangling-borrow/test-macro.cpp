// GoogleTest's macros always run their statement.
// RUN: %check_lint %s

#include "../Inputs/rt.h"

namespace testing::internal {
bool AlwaysTrue();
}
bool maybe();
Task<> fill(int &count);

Task<> good_joined_in_macro() {
  int count = 0;
  auto running = rt::spawn(fill(count));
  if (testing::internal::AlwaysTrue())
    co_await running;
}

Task<> bad_joined_at_times() {
  int count = 0;
  auto running = rt::spawn(fill(count));
  // CHECK: :[[@LINE-1]]:18: warning: this work outlives 'count', which it borrows [async-dangling-borrow]
  // CHECK: :[[@LINE+4]]:1: note: 'count' ends here
  // CHECK: :[[@LINE-3]]:18: note: give the work a copy or a share of its own, or await its end first
  if (maybe())
    co_await running;
}
