// RUN: %check_lint %s -- -I %S/Inputs

#include <concurrencpp.h>
#include <mutex>
#include <thread>
using namespace concurrencpp;
using namespace std::chrono_literals;

using pool_ptr = std::shared_ptr<thread_pool_executor>;
result<int> load();
result<void> handle(int);
lazy_result<void> prepare();
void consume(int);

// async-timeout-drops-handle

result<int> race_hands_back_the_loser(pool_ptr pool) {
  auto any = co_await when_any(pool, load(), load());
  co_return co_await std::get<0>(any.results) + co_await std::get<1>(any.results);
}

// async-unbounded-spawn

result<void> drops_a_result_each_round() {
  for (;;)
    handle(co_await load());
    // CHECK: :[[@LINE-1]]:5: remark: a task is started for each round of the loop, and nothing caps how many run at once [async-unbounded-spawn]
    // CHECK: :[[@LINE-3]]:3: note: nothing here bounds this loop
    // CHECK: :[[@LINE-3]]:5: note: await a batch of limited size with 'when_all'
}

result<void> posts_without_end(pool_ptr pool) {
  for (;;)
    pool->post([job = co_await load()] { consume(job); });
    // CHECK: :[[@LINE-1]]:11: remark: a task is started for each round of the loop, and nothing caps how many run at once [async-unbounded-spawn]
    // CHECK: :[[@LINE-3]]:3: note: nothing here bounds this loop
    // CHECK: :[[@LINE-3]]:11: note: use 'submit', and await a batch of limited size with 'when_all'
}

result<void> awaits_each_round(pool_ptr pool) {
  for (;;) {
    const int job = co_await load();
    co_await pool->submit([job] { consume(job); });
  }
}

// async-lock-across-await

result<void> thread_mutex(std::mutex &mutex, pool_ptr pool) {
  std::lock_guard guard(mutex);
  co_await resume_on(pool);
  // CHECK: :[[@LINE-1]]:3: warning: lock 'guard' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-3]]:19: note: the lock is taken here
  // CHECK: :[[@LINE-3]]:3: note: release the lock before suspending, or use a mutex that is awaited
}

result<void> awaited_lock(async_lock &lock, pool_ptr pool) {
  auto guard = co_await lock.lock(pool);
  co_await load();
}

// async-await-after-completion

result<void> awaits_an_lvalue_twice() {
  auto pending = handle(0);
  co_await pending;
  co_await pending;
  // CHECK: :[[@LINE-1]]:3: warning: 'pending' is awaited after it has completed, and has no result left to give [async-await-after-completion]
  // CHECK: :[[@LINE-3]]:3: note: it is first awaited here
  // CHECK: :[[@LINE-3]]:3: note: keep the first result, or make a new task
}

result<void> awaits_after_run() {
  auto pending = prepare();
  auto running = pending.run();
  co_await pending;
  // CHECK: :[[@LINE-1]]:3: warning: 'pending' is awaited after it was moved from, and has no result left to give [async-await-after-completion]
  // CHECK: :[[@LINE-3]]:18: note: it is moved from here
  // CHECK: :[[@LINE-3]]:3: note: keep the first result, or make a new task
  co_await running;
}

result<void> shares_the_result() {
  shared_result<int> answer(load());
  co_await answer;
  co_await answer;
}

int waits_and_then_gets() {
  auto pending = load();
  pending.wait();
  return pending.get();
}

// async-blocking-call

result<int> gets_in_a_coroutine() {
  co_return load().get();
  // CHECK: :[[@LINE-1]]:20: warning: 'get' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:20: note: await the result instead
}

result<int> gets_a_resolved_result() {
  auto done = co_await load().resolve();
  co_return done.get();
}

result<int> gets_what_was_joined(pool_ptr pool) {
  auto all = co_await when_all(pool, load(), load());
  co_return std::get<0>(all).get() + std::get<1>(all).get();
}

result<int> gets_the_winner(pool_ptr pool) {
  auto any = co_await when_any(pool, load(), load());
  co_return any.index == 0 ? std::get<0>(any.results).get() : 0;
}

result<int> gets_when_ready(result<int> pending) {
  co_return pending.status() == result_status::value ? pending.get() : 0;
}

result<void> sleeps_on_a_pool(pool_ptr pool) {
  co_await pool->submit([] { std::this_thread::sleep_for(1s); });
  co_await resume_on(pool);
  std::this_thread::sleep_for(1s);
}

// async-dangling-borrow

void posted_work_borrows(pool_ptr pool, int number) {
  pool->post([&number] { consume(number); });
  // CHECK: :[[@LINE-1]]:9: warning: this work outlives 'number', which it borrows [async-dangling-borrow]
  // CHECK: :[[@LINE-2]]:34: note: the work uses it here
  // CHECK: :[[@LINE+2]]:1: note: 'number' ends here
  // CHECK: :[[@LINE-4]]:9: note: give the work a copy or a share of its own, or await its end first
}

void posted_work_copies(pool_ptr pool, int number) {
  pool->post(consume, number);
}

void waits_for_the_borrower(pool_ptr pool, int number) {
  pool->submit([&number] { consume(number); }).get();
  pool->submit([&number] { consume(number); }).wait();
}

result<void> use_later(const int &number) {
  co_await load();
  consume(number);
}

void dropping_detaches(int number) {
  use_later(number);
  // CHECK: :[[@LINE-1]]:3: warning: this work outlives 'number', which it borrows [async-dangling-borrow]
  // CHECK: :[[@LINE-6]]:11: note: the work uses it here
  // CHECK: :[[@LINE+2]]:1: note: 'number' ends here
  // CHECK: :[[@LINE-4]]:3: note: give the work a copy or a share of its own, or await its end first
}

// async-discarded-task

result<void> only_requests_the_lock(async_lock &lock, pool_ptr pool) {
  auto guard = lock.lock(pool);
  // CHECK: :[[@LINE-1]]:21: warning: the result of 'lock' is never awaited, so the code after it runs without the lock or permit [async-discarded-task]
  // CHECK: :[[@LINE-2]]:21: note: 'guard' holds only the request
  // CHECK: :[[@LINE-3]]:21: note: await it with 'co_await', and keep any guard that it returns
  co_await load();
}

void never_runs() {
  prepare();
  // CHECK: :[[@LINE-1]]:3: warning: the result of 'prepare' is never awaited, so the work never runs [async-discarded-task]
  // CHECK: :[[@LINE-2]]:3: note: await it with 'co_await', or spawn it
}

void runs() { prepare().run(); }

result<void> starts_on_its_executor(executor_tag, thread_pool_executor *) {
  std::this_thread::sleep_for(std::chrono::seconds(1));
  co_return;
}
