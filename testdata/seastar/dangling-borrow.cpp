// RUN: %check_lint %s -- -I %S/Inputs -std=c++23

#include <seastar.h>
using namespace seastar;

future<> flush();
future<> hidden(const int &);
void use(int);

future<> use_later(const int &number) {
  co_await flush();
  use(number);
}

future<> use_at_once(const int &number) {
  use(number);
  co_await flush();
}

future<> returns_a_borrower(int number) {
  return use_later(number);
  // CHECK: :[[@LINE-1]]:10: warning: this work outlives 'number', which it borrows [async-dangling-borrow]
  // CHECK: :[[@LINE-11]]:7: note: the work uses it here
  // CHECK: :[[@LINE+2]]:1: note: 'number' ends here
  // CHECK: :[[@LINE-4]]:10: note: give the work a copy or a share of its own, or await its end first
}

future<> awaits_a_borrower(int number) { co_await use_later(number); }

future<> is_done_before_it_suspends(int number) { return use_at_once(number); }

future<> may_be_done_before_it_suspends(int number) { return hidden(number); }

future<> continuation_borrows(int number) {
  return flush().then([&number] { use(number); });
  // CHECK: :[[@LINE-1]]:18: warning: this work outlives 'number', which it borrows [async-dangling-borrow]
  // CHECK: :[[@LINE-2]]:39: note: the work uses it here
  // CHECK: :[[@LINE+2]]:1: note: 'number' ends here
  // CHECK: :[[@LINE-4]]:18: note: give the work a copy or a share of its own, or await its end first
}

future<> continuation_copies(int number) {
  return flush().then([number] { use(number); });
}

future<> wrapped_closure_lasts_for_the_statement(int number) {
  co_await flush().then(coroutine::lambda([number]() -> future<> {
    co_await flush();
    use(number);
  }));
}

future<> do_with_owns(int number) {
  return do_with(std::move(number), [](int &kept) { return use_later(kept); });
}

void gate_outlives_the_owner(gate &running, int number) {
  (void)with_gate(running, [&number] { return use_later(number); });
  // CHECK: :[[@LINE-1]]:9: warning: this work outlives 'number', which it borrows [async-dangling-borrow]
  // CHECK: :[[@LINE-48]]:7: note: the work uses it here
  // CHECK: :[[@LINE+2]]:1: note: 'number' ends here
  // CHECK: :[[@LINE-4]]:9: note: give the work a copy or a share of its own, or await its end first
}

future<> gate_is_closed_first(int number) {
  gate running;
  (void)with_gate(running, [&number] { return use_later(number); });
  co_await running.close();
}

// A shard's tasks never change threads.
thread_local int requests;

future<> lends_the_state_of_its_shard() { co_await use_later(requests); }

future<> continues_in_a_coroutine_lambda(int number) {
  co_await make_ready_future().then([number]() -> future<> {
  // CHECK: :[[@LINE-1]]:32: warning: this coroutine lambda outlives its closure, which holds its captures [async-dangling-borrow]
  // CHECK: :[[@LINE-2]]:32: note: the work is made or started here
  // CHECK: :[[@LINE-68]]:7: note: the work uses it here
  // CHECK: :[[@LINE-4]]:32: note: its closure ends here
  // CHECK: :[[@LINE-5]]:32: note: pass the captures as parameters, or keep the lambda alive until its work ends
    co_await use_later(number);
  });
}

future<> keeps_the_lambda(int number) {
  co_await make_ready_future().then(coroutine::lambda([number]() -> future<> {
    co_await use_later(number);
  }));
}

future<int> copies_into_a_ready_future(int number) { return make_ready_future<int>(number); }

future<int> outlives_its_promise() {
  promise<int> broken;
  return broken.get_future();
}

future<> copies_the_lambda_into_its_frame(int number) {
  co_await make_ready_future().then([number](this auto) -> future<> { co_await use_later(number); });
}

future<> do_with_copies_an_lvalue(int number) {
  return do_with(number, [](const int &kept) { return use_later(kept); });
}

future<> awaits_work_in_a_gate(gate &running) {
  int number = 0;
  co_await with_gate(running, [&number]() -> future<> { co_await use_later(number); });
}

struct reader {
  int buffered;
  future<> fill();
  future<> next() {
    if (buffered != 0)
      return make_ready_future<>();
    return fill().then([this] { return next(); });
  }
};
future<> awaits_a_recursive_chain() {
  reader local{};
  co_await local.next();
}
