// RUN: %check_lint %s --checks=-async-lost-exception -- -I %S/Inputs

#include <seastar.h>
using namespace seastar;

future<int> fetch();

future<int> retries_one_future() {
  auto attempt = fetch();
  for (;;) {
    try {
      co_return co_await std::move(attempt);
      // CHECK: :[[@LINE-1]]:17: warning: 'attempt' is awaited after it has completed, and has no result left to give [async-await-after-completion]
      // CHECK: :[[@LINE-2]]:17: note: it was awaited here in an earlier round
      // CHECK: :[[@LINE-5]]:3: note: this loop comes round again
      // CHECK: :[[@LINE-4]]:17: note: make a new task for each round, or leave the loop once it has completed
    } catch (...) {
    }
  }
}

future<int> retries_the_call() {
  for (;;) {
    try {
      co_return co_await fetch();
    } catch (...) {
    }
  }
}

future<int> awaits_after_as_future() {
  auto pending = fetch();
  auto done = co_await coroutine::as_future(std::move(pending));
  co_return co_await std::move(pending);
  // CHECK: :[[@LINE-1]]:13: warning: 'pending' is awaited after it was moved from, and has no result left to give [async-await-after-completion]
  // CHECK: :[[@LINE-3]]:45: note: it is moved from here
  // CHECK: :[[@LINE-3]]:13: note: keep the first result, or make a new task
}

future<int> awaits_what_as_future_returns() {
  auto pending = fetch();
  pending = co_await coroutine::as_future(std::move(pending));
  if (pending.failed())
    co_return 0;
  co_return co_await std::move(pending);
}

future<int> awaits_after_get() {
  auto done = co_await coroutine::as_future(fetch());
  int first = done.get();
  co_return first + co_await std::move(done);
  // CHECK: :[[@LINE-1]]:21: warning: 'done' is awaited after it has completed, and has no result left to give [async-await-after-completion]
  // CHECK: :[[@LINE-3]]:15: note: it is first awaited here
  // CHECK: :[[@LINE-3]]:21: note: keep the first result, or make a new task
}

future<int> subscribes_twice(shared_future<int> &config) {
  co_return co_await config.get_future() + co_await config.get_future();
}

future<int> ends_at_the_awaited_exception(std::exception_ptr failure) {
  auto attempt = fetch();
  if (failure) {
    co_await std::move(attempt);
    co_await coroutine::return_exception_ptr(failure);
  }
  co_return co_await std::move(attempt);
}
