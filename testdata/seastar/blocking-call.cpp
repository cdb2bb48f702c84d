// RUN: %check_lint %s -- -I %S/Inputs

#include <seastar.h>
#include <thread>
#include <vector>
using namespace seastar;

future<int> load();
void use(int);

future<> gets_a_pending_future() {
  use(load().get());
  // CHECK: :[[@LINE-1]]:14: warning: 'get' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:14: note: await the future instead
  co_return;
}

future<> waits_for_a_pending_future() {
  auto pending = load();
  pending.wait();
  // CHECK: :[[@LINE-1]]:11: warning: 'wait' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:11: note: await the future instead
  use(pending.get());
  co_return;
}

future<> gets_an_awaited_future() {
  auto done = co_await coroutine::as_future(load());
  use(done.get());
}

future<> asks_first() {
  auto pending = load();
  if (pending.available())
    use(pending.get());
  else
    use(co_await std::move(pending));
}

future<> gets_in_a_continuation() {
  co_await load().then_wrapped([](future<int> done) { use(done.get()); });
}

future<> gets_on_a_stack_of_its_own() {
  co_await async([] { use(load().get()); });
}

future<> gets_what_an_await_returned() {
  auto done = co_await coroutine::as_future(make_ready_future<int>(1));
  use(done.get());
}

future<int> constant() { co_return 1; }
future<> gets_what_never_suspends() { co_return use(constant().get()); }

future<> sleeps_on_a_stack_of_its_own() {
  co_await async([] { std::this_thread::sleep_for(std::chrono::seconds(1)); });
  // CHECK: :[[@LINE-1]]:23: warning: 'sleep_for' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:23: note: await a timer
}

future<> gets_a_future_that_was_made_ready() {
  use(make_ready_future<int>(1).get());
  co_return;
}

future<int> ready_as_it_was_asked_if_it_failed(std::vector<future<int>> all) {
  auto &first = all.front();
  if (first.failed())
    co_return 0;
  co_return first.get();
}
