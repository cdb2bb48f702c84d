// A losing coroutine drops a handle that it has lent to a callee.
// RUN: %check_lint %s

#include "../../Inputs/rt.h"

Task<> job();

Task<> settle(rt::JoinHandle<> &handle) {
  co_await rt::sleep(1s);
  handle.abort();
}

Task<> supervise() {
  rt::JoinHandle<> handle = rt::spawn(job());
  co_await settle(handle);
}

Task<> pause(rt::JoinHandle<> &) { co_await rt::sleep(1s); }

Task<> lend() {
  rt::JoinHandle<> handle = rt::spawn(job());
  co_await pause(handle);
}

Task<> bad_supervisor_times_out() {
  co_await rt::timeout(1s, supervise());
  // CHECK: :[[@LINE-1]]:12: warning: when this timeout expires, the work keeps running, and nothing can stop or join it [async-timeout-drops-handle]
  // CHECK: :[[@LINE-2]]:28: note: through this call of 'supervise'
  // CHECK: :[[@LINE-15]]:29: note: the work starts here
  // CHECK: :[[@LINE-4]]:12: note: keep it in a variable and pass that, so that it survives the expiry; then await it again, or 'abort' a handle
}

Task<> bad_lender_times_out() {
  co_await rt::timeout(1s, lend());
  // CHECK: :[[@LINE-1]]:12: warning: when this timeout expires, the work keeps running, and nothing can stop or join it [async-timeout-drops-handle]
  // CHECK: :[[@LINE-2]]:28: note: through this call of 'lend'
  // CHECK: :[[@LINE-16]]:29: note: the work starts here
  // CHECK: :[[@LINE-4]]:12: note: keep it in a variable and pass that, so that it survives the expiry; then await it again, or 'abort' a handle
}
