// RUN: %check_lint %s -- %conda_boost
// REQUIRES: conda-boost, openssl

#include <boost/asio/detached.hpp>
#include <boost/asio/read.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/cobalt.hpp>
#include <boost/cobalt/io.hpp>
#include <boost/cobalt/io/ssl.hpp>
#include <list>

namespace cobalt = boost::cobalt;
namespace io = cobalt::io;
using namespace std::chrono_literals;
using task = cobalt::task<void>;
using channel = cobalt::channel<int>;

cobalt::promise<void> session(io::stream_socket);
cobalt::detached forgotten(io::stream_socket);
cobalt::promise<int> start();
cobalt::promise<void> signalled();
cobalt::task<int> compute();
void use(int);
extern io::steady_timer tick;

task bad_two_channels(channel &left, channel &right) {
  for (;;)
    co_await cobalt::race(left.read(),
    // CHECK: :[[@LINE-1]]:27: warning: 'read' can finish and still lose, which drops what it took from 'left' [async-cancel-unsafe-select]
    // CHECK: :[[@LINE-3]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-3]]:27: note: race a named promise, and replace it only when it wins; before leaving, 'cancel' it and await it with 'as_result'
                          right.read());
                          // CHECK: :[[@LINE-1]]:27: warning: 'read' can finish and still lose, which drops what it took from 'right' [async-cancel-unsafe-select]
                          // CHECK: :[[@LINE-7]]:3: note: this loop comes round again
                          // CHECK: :[[@LINE-3]]:27: note: race a named promise, and replace it only when it wins; before leaving, 'cancel' it and await it with 'as_result'
}

task ok_channel_against_a_timer(channel &inbox) {
  for (;;)
    co_await cobalt::race(inbox.read(), tick.wait());
}

task ok_two_single_reads(io::stream_socket &left, io::stream_socket &right, std::span<char> into) {
  for (;;)
    co_await cobalt::race(left.read_some(io::buffer(into)), right.read_some(io::buffer(into)));
}

task bad_whole_read_against_a_timer(io::stream_socket &peer, std::span<char> into) {
  for (;;)
    co_await cobalt::race(io::read(peer, io::buffer(into)), tick.wait());
    // CHECK: :[[@LINE-1]]:27: warning: 'read' can be cancelled halfway, and 'peer' is then used again without the part already taken [async-cancel-unsafe-select]
    // CHECK: :[[@LINE-3]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-3]]:27: note: race a named promise, and replace it only when it wins; before leaving, 'cancel' it and await it with 'as_result'
}

task ok_expiry_ends_the_loop(io::stream_socket &peer, std::span<char> into) {
  while ((co_await cobalt::race(io::read(peer, io::buffer(into)), tick.wait())).index() == 0)
    use(into[0]);
}

task ok_generator_is_lent(cobalt::generator<int> &numbers) {
  while (numbers)
    co_await cobalt::race(numbers, tick.wait());
}

task bad_named_task_is_raced_again() {
  auto work = compute();
  while ((co_await cobalt::race(work, tick.wait())).index() == 1)
  // CHECK: :[[@LINE-1]]:33: warning: 'work' is awaited after it was cut short by a race, and has no result left to give [async-await-after-completion]
  // CHECK: :[[@LINE-2]]:33: note: it loses here
  // CHECK: :[[@LINE-3]]:3: note: this loop comes round again
  // CHECK: :[[@LINE-4]]:33: note: make a new task for each round, or leave the loop once it has completed
    use(0);
}

task ok_named_promise_is_raced_again() {
  auto work = start();
  while ((co_await cobalt::race(work, tick.wait())).index() == 1)
    use(0);
}

task ok_void_promise_is_awaited_twice() {
  auto done = signalled();
  co_await done;
  co_await done;
}

task bad_void_promise_wins_for_ever() {
  auto done = signalled();
  for (;;)
    co_await cobalt::race(done, tick.wait());
    // CHECK: :[[@LINE-1]]:27: warning: 'done' is awaited after it has completed, and has no result left to give [async-await-after-completion]
    // CHECK: :[[@LINE-2]]:27: note: it was awaited here in an earlier round
    // CHECK: :[[@LINE-4]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-4]]:27: note: make a new task for each round, or leave the loop once it has completed
}

task ok_promise_is_tested() {
  auto work = start();
  while (work)
    co_await cobalt::race(work, tick.wait());
}

task bad_joined_and_then_awaited() {
  auto first = start();
  auto second = start();
  co_await cobalt::gather(first, second);
  use(co_await first);
  // CHECK: :[[@LINE-1]]:7: warning: 'first' is awaited after it has completed, and has no result left to give [async-await-after-completion]
  // CHECK: :[[@LINE-3]]:27: note: it is first awaited here
  // CHECK: :[[@LINE-3]]:7: note: keep the first result, or make a new task
}

task bad_detached_for_each_connection(io::acceptor &door) {
  for (;;)
    forgotten(co_await door.accept());
    // CHECK: :[[@LINE-1]]:5: remark: a task is started for each connection, and nothing caps how many run at once [async-unbounded-spawn]
    // CHECK: :[[@LINE-3]]:3: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-3]]:5: note: return a promise, keep it in a wait_group, and await 'wait_one' at a limit; let no exception leave a promise
}

task bad_promises_are_collected(io::acceptor &door) {
  std::list<cobalt::promise<void>> sessions;
  for (;;)
    sessions.push_back(session(co_await door.accept()));
    // CHECK: :[[@LINE-1]]:24: remark: a task is started for each connection, and nothing caps how many run at once [async-unbounded-spawn]
    // CHECK: :[[@LINE-3]]:3: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-3]]:24: note: keep the promises in a wait_group, and await 'wait_one' at a limit; let no exception leave a promise
}

task ok_promise_is_replaced(io::acceptor &door) {
  auto current = session(co_await door.accept());
  for (;;)
    current = session(co_await door.accept());
}

cobalt::promise<void> ok_group_waits_at_its_limit(cobalt::wait_group &workers, io::acceptor &door) {
  for (;;) {
    if (workers.size() == 10)
      co_await workers.wait_one();
    else
      workers.push_back(session(co_await door.accept()));
  }
}

task ok_executor_under_a_lock(std::mutex &mutex) {
  std::lock_guard guard(mutex);
  co_await cobalt::this_coro::executor;
  co_await cobalt::this_coro::cancelled;
}

task bad_nested_run() {
  use(cobalt::run(compute()));
  // CHECK: :[[@LINE-1]]:7: warning: 'run' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:7: note: await the work instead
  co_return;
}

void ok_run_outside_a_coroutine() { use(cobalt::run(compute())); }

task bad_thread_is_joined(cobalt::thread &worker) {
  worker.join();
  // CHECK: :[[@LINE-1]]:10: warning: 'join' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:10: note: await the thread instead
  co_return;
}

task ok_thread_is_awaited(cobalt::thread &worker) { co_await worker; }

task ok_result_of_a_ready_promise() {
  auto work = start();
  if (work.ready())
    use(work.get());
  co_return;
}

cobalt::detached use_later(const int &number) {
  co_await io::sleep(1s);
  use(number);
}

cobalt::detached use_at_once(const int &number) {
  use(number);
  co_await io::sleep(1s);
}

task use_when_awaited(const int &number) {
  use(number);
  co_return;
}

void bad_detached_borrows_a_parameter(int number) {
  use_later(number);
  // CHECK: :[[@LINE-1]]:3: warning: this work outlives 'number', which it borrows [async-dangling-borrow]
  // CHECK: :[[@LINE-16]]:7: note: the work uses it here
  // CHECK: :[[@LINE+2]]:1: note: 'number' ends here
  // CHECK: :[[@LINE-4]]:3: note: give the work a copy or a share of its own, or await its end first
}

void ok_detached_is_done_with_it(int number) { use_at_once(number); }

void bad_task_starts_too_late(cobalt::executor loop, int number) {
  cobalt::spawn(loop, use_when_awaited(number), boost::asio::detached);
  // CHECK: :[[@LINE-1]]:3: warning: this work outlives 'number', which it borrows [async-dangling-borrow]
  // CHECK: :[[@LINE-17]]:7: note: the work uses it here
  // CHECK: :[[@LINE+2]]:1: note: 'number' ends here
  // CHECK: :[[@LINE-4]]:3: note: give the work a copy or a share of its own, or await its end first
}

void ok_run_ends_first(int number) { cobalt::run(use_when_awaited(number)); }

task bad_lazy_work_is_dropped(channel &outbox) {
  (void)compute();
  // CHECK: :[[@LINE-1]]:9: warning: the result of 'compute' is never awaited, so the work never runs [async-discarded-task]
  // CHECK: :[[@LINE-2]]:9: note: await it with 'co_await', or spawn it
  (void)outbox.write(1);
  // CHECK: :[[@LINE-1]]:16: warning: the result of 'write' is never awaited, so the work never runs [async-discarded-task]
  // CHECK: :[[@LINE-2]]:16: note: await it with 'co_await', or spawn it
  co_return;
}

task ok_promise_runs_by_itself() {
  +signalled();
  co_return;
}

thread_local std::array<char, 64> scratch;

task bad_read_into_scratch(io::stream_socket &peer) {
  co_await peer.read_some(io::buffer(scratch));
  // CHECK: :[[@LINE-1]]:3: warning: the awaited work uses thread-local 'scratch' after a suspension, when another task or thread may have it [async-thread-local-across-await]
  // CHECK: :[[@LINE-2]]:3: note: copy what is needed into the coroutine's frame before it suspends
}

task ok_read_into_the_frame(io::stream_socket &peer) {
  auto copy = scratch;
  co_await peer.read_some(io::buffer(copy));
}

task send(io::ssl::stream &peer, std::string text) {
  co_await peer.write_some(io::buffer(text));
}

task bad_tls_write_is_raced(io::ssl::stream &peer) {
  for (;;)
    co_await cobalt::race(send(peer, "ping"), signalled());
    // CHECK: :[[@LINE-1]]:27: warning: cancelling 'send' ruins 'peer', which is then used again [async-cancel-unsafe-select]
    // CHECK: :[[@LINE-7]]:17: note: 'write_some' is the step that loses
    // CHECK: :[[@LINE-4]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-4]]:27: note: race a named promise, and replace it only when it wins; before leaving, 'cancel' it and await it with 'as_result'
}

task fill(io::readable_pipe &pipe) {
  std::array<char, 8> frame;
  co_await io::read(pipe, io::buffer(frame));
}

task ok_pipe_is_closed_when_it_loses(io::readable_pipe &pipe) {
  for (;;)
    if (co_await cobalt::race(fill(pipe), signalled()) == 1)
      (void)pipe.close();
}

task bad_winner_stays_in_the_range(std::vector<cobalt::promise<int>> pending) {
  for (int left = 3; left > 0; --left)
    use((co_await cobalt::race(pending)).second);
    // CHECK: :[[@LINE-1]]:32: warning: 'pending' is awaited after it has completed, and has no result left to give [async-await-after-completion]
    // CHECK: :[[@LINE-2]]:32: note: it was awaited here in an earlier round
    // CHECK: :[[@LINE-4]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-4]]:32: note: make a new task for each round, or leave the loop once it has completed
}

task ok_winner_is_erased(std::vector<cobalt::promise<int>> pending) {
  while (!pending.empty()) {
    auto [index, value] = co_await cobalt::race(pending);
    pending.erase(pending.begin() + index);
  }
}

task bad_error_as_a_value(channel &jobs) {
  for (;;) {
    const auto job = co_await cobalt::as_result(jobs.read());
    if (!job)
      continue;
      // CHECK: :[[@LINE-1]]:7: warning: this loop tries 'read' again at once after an error, and spins as long as the error lasts [async-busy-loop]
      // CHECK: :[[@LINE-4]]:54: note: it fails here
      // CHECK: :[[@LINE-3]]:7: note: await a timer before the next attempt, or leave the loop
    use(*job);
  }
}
