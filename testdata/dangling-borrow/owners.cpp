// Work that outlives a local, a parameter or a temporary that it refers to.
// RUN: %check_lint %s

#include "../Inputs/rt.h"

struct Request {
  std::string path;
  int attempts = 0;
};

Request parse();
bool failed();
void log(std::string_view text);
Task<> flush();
Task<> declared(const Request &request);
Task<> by_value(Request request);

Task<> handle(const Request &request) {
  co_await flush();
  log(request.path);
}
Task<> greet(std::string_view name) {
  log(name);
  co_return;
}
Task<> ignore(const Request &) { co_await flush(); }

void bad_local() {
  const Request request = parse();
  rt::spawn(handle(request));
  // CHECK: :[[@LINE-1]]:3: warning: this work outlives 'request', which it borrows [async-dangling-borrow]
  // CHECK: :[[@LINE-12]]:3: note: the work uses it here
  // CHECK: :[[@LINE+2]]:1: note: 'request' ends here
  // CHECK: :[[@LINE-4]]:3: note: give the work a copy or a share of its own, or await its end first
}

void bad_parameter(Request request) {
  rt::spawn(declared(request));
  // CHECK: :[[@LINE-1]]:3: warning: this work outlives 'request', which it borrows [async-dangling-borrow]
  // CHECK: :[[@LINE+2]]:1: note: 'request' ends here
  // CHECK: :[[@LINE-3]]:3: note: give the work a copy or a share of its own, or await its end first
}

void bad_temporary() {
  rt::spawn(handle(parse()));
  // CHECK: :[[@LINE-1]]:3: warning: this work outlives a temporary, which it borrows [async-dangling-borrow]
  // CHECK: :[[@LINE-27]]:3: note: the work uses it here
  // CHECK: :[[@LINE-3]]:28: note: a temporary ends here
  // CHECK: :[[@LINE-4]]:3: note: give the work a copy or a share of its own, or await its end first
}

void bad_view(std::string name) {
  rt::spawn(greet(name));
  // CHECK: :[[@LINE-1]]:3: warning: this work outlives 'name', which it borrows [async-dangling-borrow]
  // CHECK: :[[@LINE-32]]:3: note: the work uses it here
  // CHECK: :[[@LINE+2]]:1: note: 'name' ends here
  // CHECK: :[[@LINE-4]]:3: note: give the work a copy or a share of its own, or await its end first
}

void good_literal() { rt::spawn(greet("world")); }
void good_view_parameter(std::string_view name) { rt::spawn(greet(name)); }
void good_reference_parameter(const Request &request) {
  rt::spawn(handle(request));
}
void good_by_value() { rt::spawn(by_value(parse())); }
void good_never_used() { rt::spawn(ignore(parse())); }
void good_static() {
  static const Request request = parse();
  rt::spawn(handle(request));
}

Task<> bad_returned() {
  const Request request = parse();
  return handle(request);
  // CHECK: :[[@LINE-1]]:10: warning: this work outlives 'request', which it borrows [async-dangling-borrow]
  // CHECK: :[[@LINE-56]]:3: note: the work uses it here
  // CHECK: :[[@LINE+2]]:1: note: 'request' ends here
  // CHECK: :[[@LINE-4]]:10: note: give the work a copy or a share of its own, or await its end first
}

Task<> bad_stored() {
  auto work = handle(parse());
  // CHECK: :[[@LINE-1]]:15: warning: this work outlives a temporary, which it borrows [async-dangling-borrow]
  // CHECK: :[[@LINE-64]]:3: note: the work uses it here
  // CHECK: :[[@LINE-3]]:29: note: a temporary ends here
  // CHECK: :[[@LINE-4]]:15: note: give the work a copy or a share of its own, or await its end first
  co_await work;
}

Task<> good_same_expression() { co_await handle(parse()); }

Task<> good_stored() {
  const Request request = parse();
  auto work = handle(request);
  co_await work;
}

Task<> bad_batch() {
  std::vector<Task<>> batch;
  for (int round = 0; round != 3; ++round) {
    const Request request = parse();
    batch.push_back(handle(request));
    // CHECK: :[[@LINE-1]]:21: warning: this work outlives 'request', which it borrows [async-dangling-borrow]
    // CHECK: :[[@LINE-84]]:3: note: the work uses it here
    // CHECK: :[[@LINE+2]]:3: note: 'request' ends here
    // CHECK: :[[@LINE-4]]:21: note: give the work a copy or a share of its own, or await its end first
  }
  for (auto &each : batch)
    co_await each;
}

Task<> good_batch(std::vector<Request> requests) {
  std::vector<Task<>> batch;
  for (const Request &request : requests)
    batch.push_back(handle(request));
  for (auto &each : batch)
    co_await each;
}

void bad_element(std::vector<Request> requests) {
  rt::spawn(handle(requests.front()));
  // CHECK: :[[@LINE-1]]:3: warning: this work outlives 'requests', which it borrows [async-dangling-borrow]
  // CHECK: :[[@LINE-103]]:3: note: the work uses it here
  // CHECK: :[[@LINE+2]]:1: note: 'requests' ends here
  // CHECK: :[[@LINE-4]]:3: note: give the work a copy or a share of its own, or await its end first
}

Task<> good_joined() {
  const Request request = parse();
  co_await rt::spawn(handle(request));
}

Task<> bad_early_return() {
  const Request request = parse();
  auto running = rt::spawn(handle(request));
  // CHECK: :[[@LINE-1]]:18: warning: this work outlives 'request', which it borrows [async-dangling-borrow]
  // CHECK: :[[@LINE-117]]:3: note: the work uses it here
  // CHECK: :[[@LINE+5]]:1: note: 'request' ends here
  // CHECK: :[[@LINE-4]]:18: note: give the work a copy or a share of its own, or await its end first
  if (failed())
    co_return;
  co_await running;
}

Task<> good_aborted() {
  const Request request = parse();
  auto running = rt::spawn(handle(request));
  co_await flush();
  running.abort();
}

Task<> good_group() {
  const Request request = parse();
  rt::JoinSet<> group;
  group.spawn(handle(request));
  while (co_await group.join_next()) {
  }
}

Task<> bad_group_joined_too_late() {
  rt::JoinSet<> group;
  for (int round = 0; round != 3; ++round) {
    const Request request = parse();
    group.spawn(handle(request));
    // CHECK: :[[@LINE-1]]:11: warning: this work outlives 'request', which it borrows [async-dangling-borrow]
    // CHECK: :[[@LINE-146]]:3: note: the work uses it here
    // CHECK: :[[@LINE+2]]:3: note: 'request' ends here
    // CHECK: :[[@LINE-4]]:11: note: give the work a copy or a share of its own, or await its end first
  }
  while (co_await group.join_next()) {
  }
}

Task<> good_handles() {
  const Request request = parse();
  std::vector<rt::JoinHandle<void>> handles;
  for (int round = 0; round != 3; ++round)
    handles.push_back(rt::spawn(handle(request)));
  for (auto &each : handles)
    co_await each;
}

Task<> good_endless_owner() {
  const Request request = parse();
  rt::spawn(handle(request));
  for (;;)
    co_await flush();
}

void good_block_on(rt::Runtime &runtime) {
  const Request request = parse();
  runtime.spawn(handle(request));
  runtime.block_on(flush());
}

Task<> handle_and_tell(const Request &request, rt::Notify &done) {
  co_await handle(request);
  done.notify_one();
}

Task<> good_signal() {
  const Request request = parse();
  rt::Notify done;
  rt::spawn(handle_and_tell(request, done));
  co_await done.notified();
}

Task<> good_polled_flag() {
  bool done = false;
  rt::spawn([&]() -> Task<> {
    co_await flush();
    done = true;
  });
  while (!done)
    co_await rt::sleep(1ms);
}

Task<> bad_only_a_pause() {
  const Request request = parse();
  rt::spawn(handle(request));
  // CHECK: :[[@LINE-1]]:3: warning: this work outlives 'request', which it borrows [async-dangling-borrow]
  // CHECK: :[[@LINE-202]]:3: note: the work uses it here
  // CHECK: :[[@LINE+3]]:1: note: 'request' ends here
  // CHECK: :[[@LINE-4]]:3: note: give the work a copy or a share of its own, or await its end first
  co_await rt::sleep(1s);
}

void start(const Request &request) { rt::spawn(handle(request)); }

void bad_spawn_in_a_helper() {
  start(parse());
  // CHECK: :[[@LINE-1]]:3: warning: this work outlives a temporary, which it borrows [async-dangling-borrow]
  // CHECK: :[[@LINE-5]]:38: note: the work is made or started here
  // CHECK: :[[@LINE-214]]:3: note: the work uses it here
  // CHECK: :[[@LINE-4]]:16: note: a temporary ends here
  // CHECK: :[[@LINE-5]]:3: note: give the work a copy or a share of its own, or await its end first
}

void bad_capture_by_reference() {
  const Request request = parse();
  rt::spawn([&]() -> Task<> { co_await handle(request); });
  // CHECK: :[[@LINE-1]]:3: warning: this work outlives 'request', which it borrows [async-dangling-borrow]
  // CHECK: :[[@LINE-223]]:3: note: the work uses it here
  // CHECK: :[[@LINE+2]]:1: note: 'request' ends here
  // CHECK: :[[@LINE-4]]:3: note: give the work a copy or a share of its own, or await its end first
}

void good_capture_by_value() {
  rt::spawn([request = parse()]() -> Task<> { co_await handle(request); });
}

void bad_closure_is_called() {
  rt::spawn([request = parse()]() -> Task<> { co_await handle(request); }());
  // CHECK: :[[@LINE-1]]:3: warning: this coroutine lambda outlives its closure, which holds its captures [async-dangling-borrow]
  // CHECK: :[[@LINE-235]]:3: note: the work uses it here
  // CHECK: :[[@LINE-3]]:76: note: its closure ends here
  // CHECK: :[[@LINE-4]]:3: note: pass the captures as parameters, or keep the lambda alive until its work ends
}

void good_closure_has_no_captures() {
  rt::spawn([](Request request) -> Task<> { co_await handle(request); }(parse()));
}

Task<> good_named_closure() {
  const auto work = [request = parse()]() -> Task<> {
    co_await handle(request);
  };
  co_await work();
}

struct Session : std::enable_shared_from_this<Session> {
  Task<> run() {
    const auto self = shared_from_this();
    co_await handle(request);
  }
  void start_late() { rt::spawn(run()); }
  void start() {
    rt::spawn([self = shared_from_this()] { return self->run(); });
  }
  Request request;
};

void bad_this_on_the_stack() {
  Session session;
  rt::spawn(session.run());
  // CHECK: :[[@LINE-1]]:3: warning: this work outlives 'session', which it borrows [async-dangling-borrow]
  // CHECK: :[[@LINE-267]]:3: note: the work uses it here
  // CHECK: :[[@LINE+2]]:1: note: 'session' ends here
  // CHECK: :[[@LINE-4]]:3: note: give the work a copy or a share of its own, or await its end first
}

void bad_share_comes_too_late() {
  std::make_shared<Session>()->start_late();
  // CHECK: :[[@LINE-1]]:32: warning: this work outlives a temporary, which it borrows [async-dangling-borrow]
  // CHECK: :[[@LINE-19]]:23: note: the work is made or started here
  // CHECK: :[[@LINE-276]]:3: note: the work uses it here
  // CHECK: :[[@LINE-4]]:43: note: a temporary ends here
  // CHECK: :[[@LINE-5]]:32: note: give the work a copy or a share of its own, or await its end first
}

void good_share_from_the_start() { std::make_shared<Session>()->start(); }

void good_shared_elsewhere(std::vector<std::shared_ptr<Session>> &all) {
  const auto session = std::make_shared<Session>();
  rt::spawn(session->run());
  all.push_back(session);
}

void good_shared_parameter(std::shared_ptr<Session> session) {
  rt::spawn(session->run());
}

void good_owner_moves_on(std::vector<std::unique_ptr<Request>> &all) {
  auto request = std::make_unique<Request>();
  rt::spawn(handle(*request));
  all.push_back(std::move(request));
}

Task<> bad_owner_is_reset() {
  auto request = std::make_unique<Request>();
  auto running = rt::spawn(handle(*request));
  // CHECK: :[[@LINE-1]]:18: warning: this work outlives 'request', which it borrows [async-dangling-borrow]
  // CHECK: :[[@LINE-303]]:3: note: the work uses it here
  // CHECK: :[[@LINE+2]]:11: note: 'request' ends here
  // CHECK: :[[@LINE-4]]:18: note: give the work a copy or a share of its own, or await its end first
  request.reset();
  co_await running;
}

Task<> good_owner_is_assigned() {
  Request request;
  auto running = rt::spawn(handle(request));
  request = parse();
  co_await running;
}

void serve();

int main() {
  const Request request = parse();
  rt::spawn(handle(request));
  serve();
}

// A signal that is awaited lives on, and tells of the end of the work.
struct Latch {
  Latch(int count);
  bool await_ready();
  void await_suspend(std::coroutine_handle<>);
  void await_resume();
};
Task<> count_down(Latch &done);

struct Plain {
  struct promise_type {
    Plain get_return_object();
    std::suspend_never initial_suspend();
    std::suspend_never final_suspend() noexcept;
    void return_void();
    void unhandled_exception();
  };
};

Plain ok_signal_awaited() {
  Latch done(1);
  rt::spawn(count_down(done));
  co_await done;
}

// A member that is out of sight may run the work to its end.
struct Loop {
  void run();
  bool idle() const;
};
Task<> quit(Loop &loop, const Request &request);

void ok_hidden_member_may_wait(Loop &loop) {
  const Request request = parse();
  rt::spawn(quit(loop, request));
  loop.run();
}

void bad_const_member_does_not(Loop &loop) {
  const Request request = parse();
  rt::spawn(quit(loop, request));
  // CHECK: :[[@LINE-1]]:3: warning: this work outlives 'request', which it borrows [async-dangling-borrow]
  // CHECK: :[[@LINE+3]]:1: note: 'request' ends here
  // CHECK: :[[@LINE-3]]:3: note: give the work a copy or a share of its own, or await its end first
  loop.idle();
}

Task<> bad_coroutine_does_not(Loop &loop) {
  const Request request = parse();
  rt::spawn(quit(loop, request));
  // CHECK: :[[@LINE-1]]:3: warning: this work outlives 'request', which it borrows [async-dangling-borrow]
  // CHECK: :[[@LINE+4]]:1: note: 'request' ends here
  // CHECK: :[[@LINE-3]]:3: note: give the work a copy or a share of its own, or await its end first
  loop.run();
  co_return;
}

// Work ends with the pool that it was given to.
struct Pool {
  AWAITLINT_SPAWN(work: 0) void start(Task<>);
};

void ok_pool_ends_first() {
  const Request request = parse();
  Pool pool;
  pool.start(handle(request));
}

void bad_pool_ends_last() {
  Pool pool;
  const Request request = parse();
  pool.start(handle(request));
  // CHECK: :[[@LINE-1]]:8: warning: this work outlives 'request', which it borrows [async-dangling-borrow]
  // CHECK: :[[@LINE-398]]:3: note: the work uses it here
  // CHECK: :[[@LINE+2]]:1: note: 'request' ends here
  // CHECK: :[[@LINE-4]]:8: note: give the work a copy or a share of its own, or await its end first
}

// Only a body can show that a constructor keeps its argument.
struct Listener : Latch {
  explicit Listener(const Request &);
};

Plain ok_constructor_copies() {
  Listener listener(parse());
  co_await listener;
}

void ok_function_pointer(Task<> (*make)()) { rt::spawn(make()); }

// The condition of a loop that waits may be how the work tells of its end.
Task<> fill(std::vector<int> &numbers);
Task<> ok_polled_through_a_library(const std::vector<int> &wanted) {
  std::vector<int> numbers;
  rt::spawn(fill(numbers));
  while (numbers != wanted)
    co_await flush();
}

Task<> ok_invoked_without_captures() {
  auto numbers = std::invoke([]() -> rt::Generator<int> { co_yield 1; });
  co_await numbers.next();
}

rt::Generator<int> relay(rt::Generator<int> numbers);

Task<> ok_relayed_without_captures() {
  auto numbers = relay([]() -> rt::Generator<int> { co_yield 1; }());
  co_await numbers.next();
}

// A wait inside a callee ends all the borrows of the work that signals.
struct Finish {
  rt::Notify signal;
  Task<> wait() { co_await signal.notified(); }
};
Task<> handle_and_finish(const Request &request, Finish &finish);

Task<> ok_signal_awaited_in_a_callee() {
  const Request request = parse();
  Finish finish;
  rt::spawn(handle_and_finish(request, finish));
  co_await finish.wait();
}

Request *good_owner_is_released() {
  auto request = std::make_unique<Request>();
  rt::spawn(handle(*request));
  return request.release();
}
