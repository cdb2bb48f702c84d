// An abort handle helps only on the paths that call it.
// RUN: %check_lint %s

#include "../../Inputs/rt.h"

Task<> job();
void keep(rt::AbortHandle aborter);

Task<> bad_aborted_sometimes(bool strict) {
  rt::JoinHandle<> handle = rt::spawn(job());
  auto aborter = handle.abort_handle();
  if (!co_await rt::timeout(1s, handle) && strict)
  // CHECK: :[[@LINE-1]]:17: warning: when this timeout expires, the work keeps running, and nothing can stop or join it [async-timeout-drops-handle]
  // CHECK: :[[@LINE-4]]:29: note: the work starts here
  // CHECK: :[[@LINE+3]]:1: note: 'handle' is dropped here, with no abort, join or detach
  // CHECK: :[[@LINE-4]]:17: note: abort the work when it loses, and await its end
    aborter.abort();
}

Task<> ok_aborted_after_the_handle_ends() {
  std::optional<rt::JoinHandle<>> handle = rt::spawn(job());
  auto aborter = handle->abort_handle();
  co_await rt::timeout(1s, *handle);
  handle.reset();
  aborter.abort();
}

Task<> ok_aborted_beforehand() {
  rt::JoinHandle<> handle = rt::spawn(job());
  auto aborter = handle.abort_handle();
  aborter.abort();
  co_await rt::timeout(1s, std::move(handle));
}

Task<> ok_handed_on() {
  rt::JoinHandle<> handle = rt::spawn(job());
  auto aborter = handle.abort_handle();
  co_await rt::timeout(1s, handle);
  keep(aborter);
}
