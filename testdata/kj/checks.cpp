// REQUIRES: conda-kj
// RUN: %check_lint %s -- %conda_kj

#include <kj/async-io.h>
#include <kj/async-queue.h>
#include <kj/mutex.h>
#include <kj/vector.h>
using namespace kj;

using Pieces = ArrayPtr<const ArrayPtr<const byte>>;
Promise<int> load();
Promise<void> handle(int);
Promise<void> serve(Own<AsyncIoStream>);
Own<AsyncIoStream> open();

// async-cancel-unsafe-select

Promise<void> races_a_full_read(AsyncInputStream &in, Timer &timer, Duration tick,
                                ArrayPtr<byte> header) {
  for (;;)
    co_await in.read(header.begin(), header.size()).exclusiveJoin(timer.afterDelay(tick));
    // CHECK: :[[@LINE-1]]:14: warning: 'read' can be cancelled halfway, and 'in' is then used again without the part already taken [async-cancel-unsafe-select]
    // CHECK: :[[@LINE-3]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-3]]:14: note: 'fork' the promise once and race a branch of it, or close the stream when it loses
}

Promise<void> retries_a_write(AsyncOutputStream &out, Timer &timer, Duration limit,
                              Pieces reply) {
  for (;;) {
    try {
      co_await timer.timeoutAfter(limit, out.write(reply));
    // CHECK: :[[@LINE-1]]:42: warning: 'write' can be cancelled halfway, and 'out' is then used again with only a part sent [async-cancel-unsafe-select]
    // CHECK: :[[@LINE-4]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-3]]:42: note: 'fork' the promise once and give a branch of it to each timeout, or close the stream on expiry
      co_return;
    } catch (const Exception &) {
    }
  }
}

Promise<void> expiry_is_fatal(AsyncInputStream &in, Timer &timer, Duration limit,
                              ArrayPtr<byte> header) {
  for (;;)
    co_await timer.timeoutAfter(limit, in.read(header.begin(), header.size()));
}

Promise<void> races_a_branch(AsyncInputStream &in, Timer &timer, Duration tick,
                             ArrayPtr<byte> header) {
  auto reading = in.read(header.begin(), header.size()).fork();
  for (int round = 0; round < 3; ++round)
    co_await reading.addBranch().exclusiveJoin(timer.afterDelay(tick));
  co_await reading.addBranch();
}

Promise<void> one_step_against_a_timer(AsyncInputStream &in, Timer &timer,
                                       Duration tick, ArrayPtr<byte> chunk) {
  for (;;)
    co_await in.tryRead(chunk.begin(), 1, chunk.size())
        .ignoreResult()
        .exclusiveJoin(timer.afterDelay(tick));
}

Promise<void> races_two_queues(ProducerConsumerQueue<int> &urgent,
                               ProducerConsumerQueue<int> &rest) {
  for (;;)
    co_await handle(co_await urgent.pop().exclusiveJoin(rest.pop()));
    // CHECK: :[[@LINE-1]]:30: warning: 'pop' can finish and still lose, which drops what it took from 'urgent' [async-cancel-unsafe-select]
    // CHECK: :[[@LINE-3]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-3]]:30: note: 'fork' the promise once and race a branch of it, or close the stream when it loses
    // CHECK: :[[@LINE-4]]:57: warning: 'pop' can finish and still lose, which drops what it took from 'rest' [async-cancel-unsafe-select]
    // CHECK: :[[@LINE-6]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-6]]:57: note: 'fork' the promise once and race a branch of it, or close the stream when it loses
}

// async-timeout-drops-handle

Promise<int> expiry_destroys_the_work(Timer &timer, Duration limit) {
  co_return co_await timer.timeoutAfter(limit, load());
}

// async-unbounded-spawn

Promise<void> task_for_each_connection(ConnectionReceiver &port, TaskSet &tasks) {
  for (;;)
    tasks.add(serve(co_await port.accept()));
    // CHECK: :[[@LINE-1]]:11: remark: a task is started for each connection, and nothing caps how many run at once: a group keeps track of tasks, but doesn't limit them [async-unbounded-spawn]
    // CHECK: :[[@LINE-3]]:3: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-3]]:11: note: count the tasks in flight, and wait or shed work at a limit
}

Promise<void> detaches_for_each_message(ProducerConsumerQueue<int> &jobs) {
  for (;;)
    handle(co_await jobs.pop()).detach([](Exception &&) {});
    // CHECK: :[[@LINE-1]]:33: warning: a task is started for each message, and nothing caps how many run at once [async-unbounded-spawn]
    // CHECK: :[[@LINE-3]]:3: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-3]]:33: note: count the tasks in flight, and wait or shed work at a limit
}

Promise<void> waits_for_the_set(ProducerConsumerQueue<int> &jobs, TaskSet &tasks) {
  for (;;) {
    tasks.add(handle(co_await jobs.pop()));
    co_await tasks.onEmpty();
  }
}

// async-lock-across-await

Promise<void> holds_a_lock(MutexGuarded<int> &count) {
  auto locked = count.lockExclusive();
  co_await handle(*locked);
  // CHECK: :[[@LINE-1]]:3: warning: lock 'locked' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-3]]:23: note: the lock is taken here
  // CHECK: :[[@LINE-3]]:3: note: release the lock before suspending, or use a mutex that is awaited
}

Promise<void> releases_first(MutexGuarded<int> &count) {
  auto locked = count.lockExclusive();
  const int copy = *locked;
  locked.release();
  co_await handle(copy);
}

// async-await-after-completion

Promise<void> awaits_an_lvalue_twice() {
  auto pending = handle(0);
  co_await pending;
  co_await pending;
  // CHECK: :[[@LINE-1]]:3: warning: 'pending' is awaited after it has completed, and has no result left to give [async-await-after-completion]
  // CHECK: :[[@LINE-3]]:3: note: it is first awaited here
  // CHECK: :[[@LINE-3]]:3: note: keep the first result, or make a new task
}

Promise<void> awaits_after_a_race(Timer &timer, Duration tick) {
  auto pending = handle(0);
  co_await pending.exclusiveJoin(timer.afterDelay(tick));
  co_await pending;
  // CHECK: :[[@LINE-1]]:3: warning: 'pending' is awaited after it was moved from, and has no result left to give [async-await-after-completion]
  // CHECK: :[[@LINE-3]]:12: note: it is moved from here
  // CHECK: :[[@LINE-3]]:3: note: keep the first result, or make a new task
}

Promise<void> replaces_the_promise(Timer &timer, Duration tick) {
  auto pending = handle(0);
  pending = pending.exclusiveJoin(timer.afterDelay(tick));
  pending = pending.then([] { return handle(1); });
  pending = pending.eagerlyEvaluate(nullptr);
  co_await pending;
}

// async-blocking-call

Promise<int> waits_in_a_coroutine(AsyncIoContext &io) {
  co_await load();
  co_return load().wait(io.waitScope);
  // CHECK: :[[@LINE-1]]:20: warning: 'wait' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:20: note: await the promise instead
}

int polls_and_waits_outside(WaitScope &scope) {
  auto pending = load();
  pending.poll(scope);
  return pending.wait(scope);
}

// async-dangling-borrow

Promise<void> use_later(const int &number) {
  co_await load();
  co_await handle(number);
}

Promise<void> stream_ends_first(Pieces reply) {
  auto stream = open();
  return stream->write(reply);
  // CHECK: :[[@LINE-1]]:18: warning: this work outlives 'stream', which it borrows [async-dangling-borrow]
  // CHECK: :[[@LINE+2]]:1: note: 'stream' ends here
  // CHECK: :[[@LINE-3]]:18: note: give the work a copy or a share of its own, or await its end first
}

Promise<void> attaches_the_stream(Pieces reply) {
  auto stream = open();
  auto writing = stream->write(reply);
  return writing.attach(mv(stream));
}

Promise<size_t> buffer_ends_first(AsyncInputStream &in) {
  auto chunk = heapArray<byte>(64);
  return in.tryRead(chunk.begin(), 1, chunk.size());
  // CHECK: :[[@LINE-1]]:13: warning: this work outlives 'chunk', which it borrows [async-dangling-borrow]
  // CHECK: :[[@LINE+2]]:1: note: 'chunk' ends here
  // CHECK: :[[@LINE-3]]:13: note: give the work a copy or a share of its own, or await its end first
}

Promise<size_t> attaches_the_buffer(AsyncInputStream &in) {
  auto chunk = heapArray<byte>(64);
  auto reading = in.tryRead(chunk.begin(), 1, chunk.size());
  return reading.attach(mv(chunk));
}

Promise<void> attaches_in_one_expression(AsyncOutputStream &out, Array<ArrayPtr<const byte>> reply) {
  return out.write(reply).attach(mv(reply));
}

Promise<void> continuation_owns_the_stream(Pieces reply) {
  auto stream = open();
  auto writing = stream->write(reply);
  return writing.then([stream = mv(stream)] {});
}

Promise<void> continuation_borrows(int number) {
  return load().then([&number](int) { return handle(number); });
  // CHECK: :[[@LINE-1]]:17: warning: this work outlives 'number', which it borrows [async-dangling-borrow]
  // CHECK: :[[@LINE-2]]:53: note: the work uses it here
  // CHECK: :[[@LINE+2]]:1: note: 'number' ends here
  // CHECK: :[[@LINE-4]]:17: note: give the work a copy or a share of its own, or await its end first
}

Promise<void> closure_ends_first(int number) {
  return load().then([number](int) -> Promise<void> {
  // CHECK: :[[@LINE-1]]:17: warning: this coroutine lambda outlives its closure, which holds its captures [async-dangling-borrow]
  // CHECK: :[[@LINE-2]]:17: note: the work is made or started here
  // CHECK: :[[@LINE+4]]:21: note: the work uses it here
  // CHECK: :[[@LINE-4]]:17: note: its closure ends here
  // CHECK: :[[@LINE-5]]:17: note: pass the captures as parameters, or keep the lambda alive until its work ends
    co_await load();
    co_await handle(number);
  });
}

Promise<void> closure_is_kept(int number) {
  return load().then(coCapture([number](int) -> Promise<void> {
    co_await load();
    co_await handle(number);
  }));
}

void dropping_cancels(int number) { auto pending = use_later(number); }

void set_outlives_the_borrow(TaskSet &tasks, int number) {
  tasks.add(use_later(number));
  // CHECK: :[[@LINE-1]]:13: warning: this work outlives 'number', which it borrows [async-dangling-borrow]
  // CHECK: :[[@LINE-73]]:19: note: the work uses it here
  // CHECK: :[[@LINE+2]]:1: note: 'number' ends here
  // CHECK: :[[@LINE-4]]:13: note: give the work a copy or a share of its own, or await its end first
}

void set_cancels_its_tasks(TaskSet::ErrorHandler &handler, int number) {
  TaskSet tasks(handler);
  tasks.add(use_later(number));
}

// async-thread-local-across-await

thread_local int depth;

Promise<void> stays_on_its_thread() { co_await use_later(depth); }

// Chains and arrays of promises.

Promise<void> awaits_what_a_chain_took() {
  auto first = load();
  auto second = first.then([](int number) { return number + 1; });
  co_await second;
  co_await first;
  // CHECK: :[[@LINE-1]]:3: warning: 'first' is awaited after it was moved from, and has no result left to give [async-await-after-completion]
  // CHECK: :[[@LINE-4]]:17: note: it is moved from here
  // CHECK: :[[@LINE-3]]:3: note: keep the first result, or make a new task
}

Promise<void> replaces_what_a_chain_took() {
  auto pending = load();
  pending = pending.then([](int number) { return number + 1; });
  co_await pending;
}

Promise<void> joins_a_vector(int number) {
  Vector<Promise<void>> all;
  all.add(use_later(number));
  co_await joinPromises(all.releaseAsArray());
}

Promise<void> joins_a_built_array(int number) {
  auto all = heapArrayBuilder<Promise<void>>(1);
  all.add(use_later(number));
  co_await joinPromises(all.finish());
}

Promise<void> vector_outlives_the_borrow() {
  Vector<Promise<void>> all;
  for (int round = 0; round != 3; ++round) {
    const int number = round;
    all.add(use_later(number));
    // CHECK: :[[@LINE-1]]:13: warning: this work outlives 'number', which it borrows [async-dangling-borrow]
    // CHECK: :[[@LINE-125]]:19: note: the work uses it here
    // CHECK: :[[@LINE+2]]:3: note: 'number' ends here
    // CHECK: :[[@LINE-4]]:13: note: give the work a copy or a share of its own, or await its end first
  }
  co_await joinPromises(all.releaseAsArray());
}
