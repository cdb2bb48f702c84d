// A future that has failed must be asked for its exception.
// RUN: %check_lint %s -- -I %S/Inputs

#include <seastar.h>
using namespace seastar;

future<int> load();
void log(std::exception_ptr);

future<int> bad_only_tested() {
  auto loaded = co_await coroutine::as_future(load());
  // CHECK: :[[@LINE-1]]:17: warning: 'loaded' can end with a failure that nothing has taken [async-lost-exception]
  // CHECK: :[[@LINE+3]]:7: note: it is known to have failed here
  // CHECK: :[[@LINE+5]]:1: note: it ends here
  // CHECK: :[[@LINE-4]]:17: note: take its exception on that path, or ignore it explicitly
  if (loaded.failed())
    co_return 0;
  co_return loaded.get();
}

future<> bad_in_continuation() {
  return load().then_wrapped([](future<int> loaded) {
    if (loaded.failed())
    // CHECK: :[[@LINE-1]]:9: warning: 'loaded' can end with a failure that nothing has taken [async-lost-exception]
    // CHECK: :[[@LINE+4]]:3: note: it ends here
    // CHECK: :[[@LINE-3]]:9: note: take its exception on that path, or ignore it explicitly
      return;
    loaded.get();
  });
}

future<int> good_taken(bool quiet) {
  auto loaded = co_await coroutine::as_future(load());
  if (!loaded.failed())
    co_return loaded.get();
  if (quiet)
    loaded.ignore_ready_future();
  else
    log(loaded.get_exception());
  co_return 0;
}

future<int> good_passed_on(int &failures) {
  auto loaded = co_await coroutine::as_future(load());
  if (loaded.failed())
    ++failures;
  co_return co_await std::move(loaded);
}
