// Timeouts that a project builds from a spawn and a timer.
// RUN: %check_lint %s

#include "../Inputs/lib.h"
#include <memory>

using namespace lib;

struct timer {
  AWAITLINT_OPERATION(family: timer, sleeps: true) task<> wait();
  AWAITLINT_CLOSE() void cancel();
};
task<int> fetch();

task<> fetch_and_wake(std::shared_ptr<timer> deadline) {
  co_await fetch();
  deadline->cancel();
}

task<> bad_returns_on_expiry() {
  auto deadline = std::make_shared<timer>();
  spawn(fetch_and_wake(deadline));
  // CHECK: :[[@LINE-1]]:3: warning: when the timer that waits for this work expires, the work keeps running, and nothing can stop or join it [async-timeout-drops-handle]
  // CHECK: :[[@LINE+2]]:22: note: the function returns once this wait has ended
  // CHECK: :[[@LINE-3]]:3: note: race the work against the timer, or cancel it on expiry and await its end
  co_await deadline->wait();
}

task<> good_aborts_on_expiry() {
  auto deadline = std::make_shared<timer>();
  auto running = spawn(fetch_and_wake(deadline));
  co_await deadline->wait();
  running.abort();
}

task<> good_timer_is_unrelated() {
  timer pause;
  spawn(fetch());
  co_await pause.wait();
}
