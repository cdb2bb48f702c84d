// Work that only closes, cancels, locks or signals what it refers to.
// REQUIRES: boost
// RUN: %check_lint %s

#include "../Inputs/asio.h"

awaitable<void> work();

awaitable<void> hang_up(tcp::socket &peer) {
  co_await work();
  peer.close();
}
awaitable<void> signal(channel<int> &done) {
  co_await work();
  done.try_send(error_code(), 1);
}

awaitable<void> bad_closed_late(tcp::socket peer) {
  co_spawn(peer.get_executor(), hang_up(peer), detached);
  // CHECK: :[[@LINE-1]]:3: warning: this work outlives 'peer', which it borrows [async-dangling-borrow]
  // CHECK: :[[@LINE-10]]:8: note: the work uses it here
  // CHECK: :[[@LINE+3]]:1: note: 'peer' ends here
  // CHECK: :[[@LINE-4]]:3: note: give the work a copy or a share of its own, or await its end first
  co_await work();
}
awaitable<void> bad_signalled_late(asio::any_io_executor on) {
  channel<int> done(on);
  co_spawn(on, signal(done), detached);
  // CHECK: :[[@LINE-1]]:3: warning: this work outlives 'done', which it borrows [async-dangling-borrow]
  // CHECK: :[[@LINE-15]]:8: note: the work uses it here
  // CHECK: :[[@LINE+3]]:1: note: 'done' ends here
  // CHECK: :[[@LINE-4]]:3: note: give the work a copy or a share of its own, or await its end first
  co_await work();
}

awaitable<void> touch(std::mutex &mutex) {
  co_await work();
  const std::lock_guard guard(mutex);
}
void bad_locked_late(asio::any_io_executor on) {
  std::mutex mutex;
  co_spawn(on, touch(mutex), detached);
  // CHECK: :[[@LINE-1]]:3: warning: this work outlives 'mutex', which it borrows [async-dangling-borrow]
  // CHECK: :[[@LINE-6]]:25: note: the work uses it here
  // CHECK: :[[@LINE+2]]:1: note: 'mutex' ends here
  // CHECK: :[[@LINE-4]]:3: note: give the work a copy or a share of its own, or await its end first
}

awaitable<void> watch(std::shared_ptr<steady_timer> limit, tcp::socket &peer) {
  if (const auto [error] = co_await limit->async_wait(nothrow); !error)
    peer.close();
}
awaitable<void> good_called_off(tcp::socket peer, std::shared_ptr<steady_timer> limit) {
  co_spawn(peer.get_executor(), watch(limit, peer), detached);
  co_await peer.async_wait(tcp::socket::wait_read, nothrow);
  limit->cancel();
}

struct Session : std::enable_shared_from_this<Session> {
  tcp::socket peer;
  steady_timer idle;

  awaitable<void> bad_ignores_the_status() {
    error_code error;
    co_await idle.async_wait(redirect_error(use_awaitable, error));
    peer.close();
    // CHECK: :[[@LINE-1]]:10: remark: this work uses its object after a suspension, when the object may be gone [async-this-after-await]
    // CHECK: :[[@LINE-3]]:5: note: the work suspends here
    // CHECK: :[[@LINE+23]]:5: note: it starts here, and nothing joins it
    // CHECK: :[[@LINE+21]]:26: note: other work of this class guards the object here
    // CHECK: :[[@LINE-5]]:10: note: give this work such a pointer too, from the moment that it starts
  }
  awaitable<void> bad_waits_again() {
    if (const auto [error] = co_await idle.async_wait(nothrow); error)
      co_return;
    co_await work();
    peer.cancel();
    // CHECK: :[[@LINE-1]]:10: remark: this work uses its object after a suspension, when the object may be gone [async-this-after-await]
    // CHECK: :[[@LINE-3]]:5: note: the work suspends here
    // CHECK: :[[@LINE+13]]:5: note: it starts here, and nothing joins it
    // CHECK: :[[@LINE+10]]:26: note: other work of this class guards the object here
    // CHECK: :[[@LINE-5]]:10: note: give this work such a pointer too, from the moment that it starts
  }
  awaitable<void> good_heeds_the_status() {
    error_code error;
    co_await idle.async_wait(redirect_error(use_awaitable, error));
    if (error != asio::error::operation_aborted)
      peer.close();
  }
  void start(asio::any_io_executor on) {
    co_spawn(on, [self = shared_from_this()] { return work(); }, detached);
    co_spawn(on, bad_ignores_the_status(), detached);
    co_spawn(on, bad_waits_again(), detached);
    co_spawn(on, good_heeds_the_status(), detached);
  }
};
