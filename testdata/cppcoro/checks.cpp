// RUN: %check_lint %s --checks=-async-skipped-close -- -I %S/Inputs

#include <cppcoro.h>
#include <mutex>
#include <string>
#include <thread>
using namespace cppcoro;

task<> serve(net::socket);
task<> handle(char);
task<std::string> load();
shared_task<std::string> config();

// async-unbounded-spawn

task<> task_for_each_connection(io_service &io, net::socket &listener) {
  async_scope scope;
  for (;;) {
    auto client = net::socket::create_tcpv4(io);
    co_await listener.accept(client);
    scope.spawn(serve(std::move(client)));
    // CHECK: :[[@LINE-1]]:11: remark: a task is started for each connection, and nothing caps how many run at once: a group keeps track of tasks, but doesn't limit them [async-unbounded-spawn]
    // CHECK: :[[@LINE-5]]:3: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-3]]:11: note: spawn a fixed number of workers that each take input in a loop, or count the tasks in flight and await an 'async_auto_reset_event' at a limit
  }
}

task<> task_for_each_message(io_service &io, net::socket &peer,
                             async_scope &scope) {
  char byte;
  while (co_await peer.recv(&byte, 1) != 0)
    scope.spawn(schedule_on(io, handle(byte)));
    // CHECK: :[[@LINE-1]]:11: warning: a task is started for each message, and nothing caps how many run at once: a group keeps track of tasks, but doesn't limit them [async-unbounded-spawn]
    // CHECK: :[[@LINE-3]]:3: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-3]]:11: note: spawn a fixed number of workers that each take input in a loop, or count the tasks in flight and await an 'async_auto_reset_event' at a limit
}

task<> task_for_each_tick(io_service &io, async_scope &scope) {
  for (;;) {
    co_await io.schedule_after(std::chrono::seconds(1));
    scope.spawn(handle(0));
    // CHECK: :[[@LINE-1]]:11: remark: a task is started for each round of the loop, and nothing caps how many run at once: a sleep limits their rate, not their number [async-unbounded-spawn]
    // CHECK: :[[@LINE-4]]:3: note: nothing here bounds this loop
    // CHECK: :[[@LINE-4]]:17: note: the loop sleeps here
    // CHECK: :[[@LINE-4]]:11: note: spawn a fixed number of workers that each take input in a loop, or count the tasks in flight and await an 'async_auto_reset_event' at a limit
  }
}

task<> fixed_workers() {
  async_scope scope;
  for (char worker = 0; worker < 8; ++worker)
    scope.spawn(handle(worker));
  co_await scope.join();
}

task<> joins_each_round(net::socket &peer) {
  char byte;
  while (co_await peer.recv(&byte, 1) != 0) {
    async_scope scope;
    scope.spawn(handle(byte));
    co_await scope.join();
  }
}

task<> counted(char byte, int &running, async_auto_reset_event &ended) {
  auto done = on_scope_exit([&] {
    --running;
    ended.set();
  });
  co_await handle(byte);
}

task<> waits_at_a_limit(net::socket &peer, async_scope &scope, int &running,
                        async_auto_reset_event &ended) {
  char byte;
  while (co_await peer.recv(&byte, 1) != 0) {
    while (running >= 100)
      co_await ended;
    ++running;
    scope.spawn(counted(byte, running, ended));
  }
}

// async-lock-across-await

task<> thread_mutex(std::mutex &mutex) {
  std::lock_guard guard(mutex);
  co_await load();
  // CHECK: :[[@LINE-1]]:3: warning: lock 'guard' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-3]]:19: note: the lock is taken here
  // CHECK: :[[@LINE-3]]:3: note: release the lock before suspending, or use a mutex that is awaited
}

task<> awaited_mutex(async_mutex &mutex) {
  auto guard = co_await mutex.scoped_lock_async();
  co_await load();
}

// async-await-after-completion

task<> awaits_an_lvalue_twice() {
  auto pending = load();
  co_await pending;
  std::string text = co_await pending;
}

task<> moves_the_result_out() {
  auto pending = load();
  std::string first = co_await std::move(pending);
  std::string second = co_await pending;
  // CHECK: :[[@LINE-1]]:24: warning: 'pending' is awaited after it has completed, and has no result left to give [async-await-after-completion]
  // CHECK: :[[@LINE-3]]:23: note: it is first awaited here
  // CHECK: :[[@LINE-3]]:24: note: keep the first result, or make a new task
}

task<> moves_the_task_away() {
  auto pending = load();
  co_await when_all_ready(std::move(pending), handle(0));
  co_await pending;
  // CHECK: :[[@LINE-1]]:3: warning: 'pending' is awaited after it was moved from, and has no result left to give [async-await-after-completion]
  // CHECK: :[[@LINE-3]]:27: note: it is moved from here
  // CHECK: :[[@LINE-3]]:3: note: keep the first result, or make a new task
}

task<> awaits_a_shared_task_twice() {
  auto shared = config();
  std::string first = co_await shared;
  std::string second = co_await shared;
}

// async-blocking-call

task<std::string> waits_in_a_coroutine() {
  co_return sync_wait(load());
  // CHECK: :[[@LINE-1]]:13: warning: 'sync_wait' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:13: note: await the work instead
}

std::string waits_outside() { return sync_wait(load()); }

task<> sleeps_on_a_pool_and_off_it(static_thread_pool &pool, io_service &io) {
  co_await pool.schedule();
  std::this_thread::sleep_for(std::chrono::seconds(1));
  co_await io.schedule_after(std::chrono::seconds(1));
  std::this_thread::sleep_for(std::chrono::seconds(1));
  // CHECK: :[[@LINE-1]]:3: warning: 'sleep_for' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:3: note: await a timer
}

// async-dangling-borrow

task<> use_later(const int &number) {
  co_await load();
  co_await handle(number);
}

task<> use_at_once(const int &number) { co_await handle(number); }

void scope_outlives_the_owner(async_scope &scope, int number) {
  scope.spawn(use_later(number));
  // CHECK: :[[@LINE-1]]:9: warning: this work outlives 'number', which it borrows [async-dangling-borrow]
  // CHECK: :[[@LINE-8]]:19: note: the work uses it here
  // CHECK: :[[@LINE+2]]:1: note: 'number' ends here
  // CHECK: :[[@LINE-4]]:9: note: give the work a copy or a share of its own, or await its end first
}

void spawn_runs_to_the_first_suspension(async_scope &scope, int number) {
  scope.spawn(use_at_once(number));
}

task<> scope_is_joined_first(int number) {
  async_scope scope;
  scope.spawn(use_later(number));
  co_await scope.join();
}

// async-discarded-task

task<> only_requests_the_lock(async_mutex &mutex) {
  auto guard = mutex.scoped_lock_async();
  // CHECK: :[[@LINE-1]]:22: warning: the result of 'scoped_lock_async' is never awaited, so the code after it runs without the lock or permit [async-discarded-task]
  // CHECK: :[[@LINE-2]]:22: note: 'guard' holds only the request
  // CHECK: :[[@LINE-3]]:22: note: await it with 'co_await'
  co_await load();
}

task<> drops_a_task(async_scope &scope) {
  (void)handle(0);
  // CHECK: :[[@LINE-1]]:9: warning: the result of 'handle' is never awaited, so the work never runs [async-discarded-task]
  // CHECK: :[[@LINE-2]]:9: note: await it with 'co_await', or spawn it
  co_await scope.join();
}

// async-thread-local-across-await

thread_local int depth;

task<> lends_a_thread_local() {
  co_await use_later(depth);
  // CHECK: :[[@LINE-1]]:12: warning: the awaited work uses thread-local 'depth' after a suspension, when another task or thread may have it [async-thread-local-across-await]
  // CHECK: :[[@LINE-47]]:19: note: it is used here
  // CHECK: :[[@LINE-49]]:3: note: the coroutine suspends here
  // CHECK: :[[@LINE-4]]:12: note: copy what is needed into the coroutine's frame before it suspends
}

task<> lends_a_copy() {
  const int copy = depth;
  co_await use_later(copy);
}

// Pipes and moves to a pool

task<> sleeps_on_the_pool() {
  std::this_thread::sleep_for(std::chrono::seconds(1));
  co_return;
}

task<> sleeps_on_the_service() {
  std::this_thread::sleep_for(std::chrono::seconds(1));
  // CHECK: :[[@LINE-1]]:3: warning: 'sleep_for' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:3: note: await a timer
  co_return;
}

task<> pipes_both(static_thread_pool &pool, io_service &io) {
  co_await (sleeps_on_the_service() | schedule_on(io));
  co_await (sleeps_on_the_pool() | schedule_on(pool));
}

task<> resumes_on_the_pool(static_thread_pool &pool) {
  co_await resume_on(pool, load());
  std::this_thread::sleep_for(std::chrono::seconds(1));
}
