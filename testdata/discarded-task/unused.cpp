// Lazy work that no path awaits, starts or hands on.
// RUN: %check_lint %s

#include "../Inputs/rt.h"
#include <coroutine>

Task<> flush();
Task<int> load();
bool dirty();
void enqueue(Task<> work);
void inspect(Task<> &work);

Task<> bad_dropped() {
  flush();
  // CHECK: :[[@LINE-1]]:3: warning: the result of 'flush' is never awaited, so the work never runs [async-discarded-task]
  // CHECK: :[[@LINE-2]]:3: note: await it with 'co_await', or spawn it
  co_return;
}

void bad_cast_in_a_plain_function() {
  (void)flush();
  // CHECK: :[[@LINE-1]]:9: warning: the result of 'flush' is never awaited, so the work never runs [async-discarded-task]
  // CHECK: :[[@LINE-2]]:9: note: await it with 'co_await', or spawn it
}

Task<> bad_parked_lock(rt::Mutex &mutex) {
  auto guard = mutex.lock();
  // CHECK: :[[@LINE-1]]:22: warning: the result of 'lock' is never awaited, so the code after it runs without the lock or permit [async-discarded-task]
  // CHECK: :[[@LINE-2]]:22: note: 'guard' holds only the request
  // CHECK: :[[@LINE-3]]:22: note: await it with 'co_await'
  co_await flush();
}

Task<> good_lock(rt::Mutex &mutex) {
  auto guard = co_await mutex.lock();
  co_await flush();
}

Task<> bad_bound_to_a_reference() {
  auto &&pause = rt::sleep(1s);
  // CHECK: :[[@LINE-1]]:18: warning: the result of 'sleep' is never awaited, so the work never runs [async-discarded-task]
  // CHECK: :[[@LINE-2]]:18: note: 'pause' holds the work, but doesn't start it
  // CHECK: :[[@LINE-3]]:18: note: await it with 'co_await', or spawn it
  co_await flush();
}

Task<> good_bound_to_a_reference() {
  auto &&pause = rt::sleep(1s);
  co_await pause;
}

Task<int> bad_overwritten() {
  auto value = load();
  // CHECK: :[[@LINE-1]]:16: warning: the result of 'load' is never awaited, so the work never runs [async-discarded-task]
  // CHECK: :[[@LINE-2]]:16: note: 'value' holds the work, but doesn't start it
  // CHECK: :[[@LINE-3]]:16: note: await it with 'co_await', or spawn it
  value = load();
  co_return co_await value;
}

Task<int> good_overwritten_on_one_path() {
  auto value = load();
  if (dirty())
    value = load();
  co_return co_await value;
}

Task<> bad_moved_and_forgotten() {
  auto first = flush();
  // CHECK: :[[@LINE-1]]:16: warning: the result of 'flush' is never awaited, so the work never runs [async-discarded-task]
  // CHECK: :[[@LINE-2]]:16: note: 'second' holds the work, but doesn't start it
  // CHECK: :[[@LINE-3]]:16: note: await it with 'co_await', or spawn it
  auto second = std::move(first);
  co_return;
}

Task<> bad_stored_and_forgotten() {
  std::vector<Task<>> batch;
  for (int round = 0; round != 3; ++round)
    batch.push_back(flush());
    // CHECK: :[[@LINE-1]]:21: warning: the result of 'flush' is never awaited, so the work never runs [async-discarded-task]
    // CHECK: :[[@LINE-2]]:21: note: 'batch' holds the work, but doesn't start it
    // CHECK: :[[@LINE-3]]:21: note: await it with 'co_await', or spawn it
  co_return;
}

Task<> good_stored_and_awaited() {
  std::vector<Task<>> batch;
  for (int round = 0; round != 3; ++round)
    batch.push_back(flush());
  for (auto &each : batch)
    co_await each;
}

Task<> bad_combinator() {
  rt::timeout(1s, flush());
  // CHECK: :[[@LINE-1]]:3: warning: the result of 'timeout' is never awaited, so the work never runs [async-discarded-task]
  // CHECK: :[[@LINE-2]]:3: note: await it with 'co_await', or spawn it
  co_return;
}

Task<> wrapped() { return flush(); }

Task<> bad_through_a_wrapper() {
  wrapped();
  // CHECK: :[[@LINE-1]]:3: warning: the result of 'wrapped' is never awaited, so the work never runs [async-discarded-task]
  // CHECK: :[[@LINE-2]]:3: note: await it with 'co_await', or spawn it
  co_return;
}

Task<> bad_lambda() {
  const auto save = []() -> Task<> { co_await flush(); };
  save();
  // CHECK: :[[@LINE-1]]:3: warning: the result of 'save' is never awaited, so the work never runs [async-discarded-task]
  // CHECK: :[[@LINE-2]]:3: note: await it with 'co_await', or spawn it
  co_return;
}

Task<> good_awaited_on_one_path() {
  auto work = flush();
  if (dirty())
    co_await work;
}

Task<> good_awaited_next_round() {
  auto work = flush();
  while (dirty()) {
    co_await work;
    work = flush();
  }
}

void good_used_in_a_handler() {
  auto fallback = flush();
  try {
    dirty();
  } catch (...) {
    enqueue(std::move(fallback));
  }
}

void good_spawned() { rt::spawn(flush()); }

void good_handed_on() {
  enqueue(flush());
  auto work = flush();
  inspect(work);
}

Task<> good_returned() {
  auto work = flush();
  return work;
}

struct Holder {
  void good_member() { pending = flush(); }
  std::optional<Task<>> pending;
};

Task<> good_through_an_alias() {
  std::optional<Task<>> work;
  const auto finish = [&]() -> Task<> { co_await *work; };
  work = flush();
  co_await finish();
}

Task<> good_either() { co_await (dirty() ? flush() : wrapped()); }

template <class Start> struct Own {
  struct promise_type {
    Own get_return_object();
    Start initial_suspend();
    std::suspend_always final_suspend() noexcept;
    void return_void();
    void unhandled_exception();
  };
  bool await_ready();
  void await_suspend(std::coroutine_handle<>);
  void await_resume();
};

void schedule(std::coroutine_handle<>);
struct Scheduled : std::suspend_always {
  void await_suspend(std::coroutine_handle<> self) { schedule(self); }
};

Own<std::suspend_always> lazy() { co_return; }
Own<std::suspend_never> eager() { co_return; }
Own<Scheduled> scheduled() { co_return; }

void bad_type_with_no_model() {
  lazy();
  // CHECK: :[[@LINE-1]]:3: warning: the result of 'lazy' is never awaited, so the work never runs [async-discarded-task]
  // CHECK: :[[@LINE-2]]:3: note: await it with 'co_await', or spawn it
}

void good_types_that_start_themselves() {
  eager();
  scheduled();
}

void bad_assigned_to_ignore() {
  std::ignore = flush();
  // CHECK: :[[@LINE-1]]:17: warning: the result of 'flush' is never awaited, so the work never runs [async-discarded-task]
  // CHECK: :[[@LINE-2]]:17: note: await it with 'co_await', or spawn it
}
