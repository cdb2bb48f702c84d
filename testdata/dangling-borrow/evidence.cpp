// What it takes to say that work borrows, and that its owner ends.
// RUN: %exits 1 %awaitlint %s -- | FileCheck %s --implicit-check-not='{{warning:|exception}}'

#include "../Inputs/lib.h"

using namespace lib;

struct reply {
  bool await_ready();
  void await_suspend(std::coroutine_handle<>);
  int await_resume();
};
reply post(const std::string &text);
task<> send(const std::string &text);

task<> good_awaitable_of_unknown_make() {
  reply first = post("one");
  co_await first;
}

task<> bad_lazy_task() {
  task<> first = send("one");
  // CHECK: :[[@LINE-1]]:18: warning: this work outlives a temporary
  co_await first;
}

template <class Callable> job<> after(int delay, Callable &callable) {
  co_await sleep(delay);
  callable();
}

void use(int);
job<> bad_plain_lambda(int id) {
  auto report = [id] { use(id); };
  after(1, report).detach();
  // CHECK: :[[@LINE-1]]:3: warning: this work outlives the lambda 'report', whose captures it uses
  co_return;
}

task<> bad_failure_skips_the_join(socket &peer) {
  const std::string text = "one";
  job<> sending = spawn(send(text));
  // CHECK: :[[@LINE-1]]:19: warning: this work outlives 'text'
  co_await peer.write_all(text);
  // CHECK: :[[@LINE-1]]:17: note: an exception can leave from here
  co_await sending;
}

// An adapter around running work adds no borrow of its own.
template <class T> AWAITLINT_ADAPTER() job<T> logged(job<T>);
template <class Callable> job<> call_now(Callable &&callable) {
  callable();
  co_await sleep(1);
}
job<> good_used_before_the_first_suspension(int id) {
  return logged(call_now([&] { use(id); }));
}
job<> bad_used_after_it(int id) {
  auto report = [&] { use(id); };
  return logged(after(1, report));
  // CHECK: :[[@LINE-1]]:17: warning: this work outlives
}

task<> join_all(std::vector<job<>> batch);
job<> count_into(const int &total) {
  co_await send("one");
  co_await send(std::to_string(total));
}
task<> good_last_batch_is_joined(int count) {
  int total = 0;
  std::vector<job<>> batch;
  for (int next = 0; next != count; ++next) {
    batch.push_back(count_into(total));
    if (batch.size() == 8 || next + 1 == count)
      co_await join_all(std::exchange(batch, {}));
  }
}
task<> bad_last_batch_is_forgotten(int count) {
  int total = 0;
  std::vector<job<>> batch;
  for (int next = 0; next != count; ++next) {
    batch.push_back(count_into(total));
    // CHECK: :[[@LINE-1]]:21: warning: this work outlives 'total'
    if (batch.size() == 8)
      co_await join_all(std::exchange(batch, {}));
  }
}
