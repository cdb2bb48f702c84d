// An abort handle that ends with the losing frame is no help, also when a callee
// does the waiting.
// RUN: %check_lint %s

#include "../../Inputs/rt.h"

Task<> job();

Task<> wait_for(rt::JoinHandle<> &handle) { (void)co_await handle; }

Task<> keep_to_itself() {
  rt::JoinHandle<> handle = rt::spawn(job());
  rt::AbortHandle stopper = handle.abort_handle();
  co_await wait_for(handle);
  stopper.abort();
}

Task<> hand_out(std::optional<rt::AbortHandle> &stopper) {
  rt::JoinHandle<> handle = rt::spawn(job());
  stopper = handle.abort_handle();
  co_await wait_for(handle);
}

Task<> bad_both_handles_end() {
  co_await rt::timeout(1s, keep_to_itself());
  // CHECK: :[[@LINE-1]]:12: warning: when this timeout expires, the work keeps running, and nothing can stop or join it [async-timeout-drops-handle]
  // CHECK: :[[@LINE-2]]:28: note: through this call of 'keep_to_itself'
  // CHECK: :[[@LINE-16]]:29: note: the work starts here
  // CHECK: :[[@LINE-4]]:12: note: keep it in a variable and pass that, so that it survives the expiry; then await it again, or 'abort' a handle
}

Task<> ok_caller_has_the_abort_handle() {
  std::optional<rt::AbortHandle> stopper;
  if (!co_await rt::timeout(1s, hand_out(stopper)) && stopper)
    stopper->abort();
}
