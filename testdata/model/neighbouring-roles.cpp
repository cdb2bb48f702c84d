// The roles and keys of the neighbouring checks, from a user's model file.
// RUN: %check_lint %s --model %S/Inputs/depot.yaml

#include "../Inputs/lib.h"
#include <unistd.h>

using lib::task;

namespace depot {

struct pinned : lib::detail::awaitable<void> {
  using promise_type = lib::detail::promise<pinned, void, std::suspend_always>;
};
struct client {
  task<> reserve();
  task<> send(int);
};
struct turnstile {
  task<int> enter();
};
struct port {
  void drain();
  task<> drained();
  void set_polling(bool);
};
struct workers {};
struct executor {};
struct event_loop {};
template <class Where> task<> run_on(Where &, task<>);
void post(task<>);
void dispatch(task<>);
template <class Callable> task<> bind(Callable &&) { throw 0; }

} // namespace depot

void use(int);

task<> bad_second_call(depot::client &client) {
  co_await client.reserve();
  co_await client.send(1);
  co_await client.send(2);
  // CHECK: :[[@LINE-1]]:19: warning: 'client' is called again with no new wait for readiness, so no capacity is reserved for the request [async-call-without-ready]
  // CHECK: :[[@LINE-3]]:19: note: the call before it is here
  // CHECK: :[[@LINE-3]]:19: note: before each call, wait until that same object is ready
}

task<> bad_lock_behind_its_own_request(depot::turnstile &gate) {
  auto request = gate.enter();
  if (!co_await lib::within(9, request))
    co_await gate.enter();
    // CHECK: :[[@LINE-1]]:19: warning: this task waits for 'gate' behind an operand of its own, which can't go on until this wait ends [async-futurelock]
    // CHECK: :[[@LINE-3]]:32: note: the operand is lent here, and stands still when it loses
    // CHECK: :[[@LINE-5]]:23: note: it holds the lock, or its place in the queue, from here
    // CHECK: :[[@LINE-4]]:19: note: spawn the operand and race its handle, or finish or drop it before this wait
}

task<> bad_blocks(depot::port &port) {
  port.drain();
  // CHECK: :[[@LINE-1]]:8: warning: 'drain' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:8: note: await 'drained'
  co_return;
}

task<> ok_readied(depot::port &port) {
  co_await port.drained();
  port.drain();
}

task<> ok_non_blocking(depot::port &port) {
  port.set_polling(true);
  port.drain();
  co_return;
}

task<> ok_allowed_sleep() {
  usleep(1);
  co_return;
}

task<> drain(depot::port &port) {
  port.drain();
  co_return;
}

task<> ok_on_a_pool(depot::workers &pool, depot::port &port) {
  co_await depot::run_on(pool, drain(port));
}

task<> ok_awaited_on_any_executor(depot::executor &other, depot::port &port) {
  co_await depot::run_on(other, drain(port));
}

task<> bad_on_an_event_loop(depot::event_loop &loop, depot::port &port) {
  co_await depot::run_on(loop, drain(port));
  // CHECK: :[[@LINE-1]]:32: warning: 'drain' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-15]]:8: note: 'drain' blocks here
  // CHECK: :[[@LINE-3]]:32: note: await 'drained'
}

task<> use_at_once(const int &number) {
  use(number);
  co_await lib::sleep(1);
}

void bad_starts_later(int number) {
  depot::post(use_at_once(number));
  // CHECK: :[[@LINE-1]]:3: warning: this work outlives 'number', which it borrows [async-dangling-borrow]
  // CHECK: :[[@LINE-7]]:7: note: the work uses it here
  // CHECK: :[[@LINE+2]]:1: note: 'number' ends here
  // CHECK: :[[@LINE-4]]:3: note: give the work a copy or a share of its own, or await its end first
}

void ok_starts_inline(int number) { depot::dispatch(use_at_once(number)); }

task<> ok_closure_is_kept(int number) {
  return depot::bind([number]() -> task<> { co_await use_at_once(number); });
}

thread_local int requests;

task<> bad_task_may_change_threads() {
  int &mine = requests;
  co_await lib::sleep(1);
  ++mine;
  // CHECK: :[[@LINE-1]]:3: warning: 'mine' refers to thread-local 'requests' after a suspension, when another task or thread may have it [async-thread-local-across-await]
  // CHECK: :[[@LINE-3]]:3: note: the coroutine suspends here
  // CHECK: :[[@LINE-3]]:3: note: copy what is needed into the coroutine's frame before it suspends
}

depot::pinned ok_task_is_sharded() {
  int &mine = requests;
  co_await lib::sleep(1);
  ++mine;
}
