// RUN: %check_lint %s -- -I %S/Inputs

#include <libcoro.h>
#include <mutex>
#include <thread>
#include <vector>
using namespace coro;
using namespace std::chrono_literals;

task<> serve(net::tcp::client);
task<> handle(int);
task<std::string> load();
task<std::string> load(std::stop_token);

// async-timeout-drops-handle

task<> abandons_on_expiry(scheduler &io) {
  co_await io.schedule(load(), 1s);
  // CHECK: :[[@LINE-1]]:15: warning: when this timeout expires, the work keeps running, and nothing can stop or join it [async-timeout-drops-handle]
  // CHECK: :[[@LINE-2]]:24: note: the work starts here
  // CHECK: :[[@LINE-3]]:15: note: use the operation's own time limit, or let one lasting task do the waiting; a 'std::stop_source' helps only a task that checks its token and owns its data
}

task<> stops_on_expiry(scheduler &io) {
  std::stop_source stop;
  co_await io.schedule(stop, load(stop.get_token()), 1s);
}

task<> task_ignores_the_source(scheduler &io) {
  std::stop_source stop;
  co_await io.schedule(stop, load(), 1s);
  // CHECK: :[[@LINE-1]]:15: warning: when this timeout expires, the work keeps running, and nothing can stop or join it [async-timeout-drops-handle]
  // CHECK: :[[@LINE-2]]:30: note: the work starts here
  // CHECK: :[[@LINE-3]]:15: note: use the operation's own time limit, or let one lasting task do the waiting; a 'std::stop_source' helps only a task that checks its token and owns its data
}

task<> no_time_limit(scheduler &io) {
  co_await io.schedule();
  co_await io.schedule(load());
}

task<> abandons_the_loser(scheduler &io) {
  co_await when_any(load(), io.yield_for(1s));
  // CHECK: :[[@LINE-1]]:12: warning: the work that loses this race keeps running, and nothing can stop or join it [async-timeout-drops-handle]
  // CHECK: :[[@LINE-2]]:21: note: the work starts here
  // CHECK: :[[@LINE-3]]:12: note: use the operation's own time limit, or let one lasting task do the waiting; a 'std::stop_source' helps only a task that checks its token and owns its data
}

task<> stops_the_loser(scheduler &io) {
  std::stop_source stop;
  co_await when_any(stop, load(stop.get_token()), io.yield_for(1s));
}

task<int> at_once() { co_return 1; }

task<> loser_never_suspends() { co_await when_any(at_once(), at_once()); }

task<> stops_a_range() {
  std::stop_source stop;
  std::vector<task<std::string>> attempts;
  attempts.push_back(load(stop.get_token()));
  attempts.push_back(load(stop.get_token()));
  co_await when_any(std::move(stop), std::move(attempts));
}

task<> loser_takes_a_later_item(scheduler &io, queue<int> &jobs) {
  for (;;)
    co_await when_any(jobs.pop(), io.yield_for(1s));
    // CHECK: :[[@LINE-1]]:14: warning: the work that loses this race keeps running, and nothing can stop or join it [async-timeout-drops-handle]
    // CHECK: :[[@LINE-2]]:28: note: the work starts here
    // CHECK: :[[@LINE-3]]:14: note: the abandoned work still borrows 'jobs'
    // CHECK: :[[@LINE-5]]:3: note: abandoned attempts pile up in this loop
    // CHECK: :[[@LINE-5]]:14: note: use the operation's own time limit, or let one lasting task do the waiting; a 'std::stop_source' helps only a task that checks its token and owns its data
}

task<> abandons_a_read(scheduler &io, net::tcp::client &peer) {
  std::string header(8, 0);
  co_await io.schedule(peer.read_exact(header), 1s);
  // CHECK: :[[@LINE-1]]:15: warning: when this timeout expires, the work keeps running, and nothing can stop or join it [async-timeout-drops-handle]
  // CHECK: :[[@LINE-2]]:29: note: the work starts here
  // CHECK: :[[@LINE-3]]:15: note: the abandoned work still borrows 'peer', 'header'
  // CHECK: :[[@LINE-4]]:15: note: use the operation's own time limit, or let one lasting task do the waiting; a 'std::stop_source' helps only a task that checks its token and owns its data
}

task<> own_time_limit(net::tcp::client &peer) {
  std::string header(8, 0);
  co_await peer.read_exact(header, 1s);
}

// async-unbounded-spawn

task<> task_for_each_connection(scheduler &io, net::tcp::server &listener) {
  while (auto client = co_await listener.accept())
    io.spawn_detached(serve(std::move(*client)));
    // CHECK: :[[@LINE-1]]:8: remark: a task is started for each connection, and nothing caps how many run at once [async-unbounded-spawn]
    // CHECK: :[[@LINE-3]]:3: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-3]]:8: note: await 'acquire' on a 'coro::semaphore' before each spawn; in the task, catch every exception and then await 'release'
}

task<> group_is_no_cap(queue<int> &jobs, task_group<scheduler> &group) {
  while (auto job = co_await jobs.pop())
    (void)group.start(handle(*job));
    // CHECK: :[[@LINE-1]]:17: warning: a task is started for each message, and nothing caps how many run at once: a group keeps track of tasks, but doesn't limit them [async-unbounded-spawn]
    // CHECK: :[[@LINE-3]]:3: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-3]]:17: note: await 'acquire' on a 'coro::semaphore' before each spawn; in the task, catch every exception and then await 'release'
}

task<> sheds_at_group_size(queue<int> &jobs, task_group<scheduler> &group) {
  while (auto job = co_await jobs.pop())
    if (group.size() < 100)
      (void)group.start(handle(*job));
}

task<> awaits_the_group(queue<int> &jobs, task_group<scheduler> &group) {
  while (auto job = co_await jobs.pop()) {
    (void)group.start(handle(*job));
    co_await group;
  }
}

task<> keeps_join_tasks(scheduler &io, queue<int> &jobs) {
  std::vector<task<>> running;
  while (auto job = co_await jobs.pop())
    running.push_back(io.spawn_joinable(handle(*job)));
    // CHECK: :[[@LINE-1]]:26: warning: a task is started for each message, and nothing caps how many run at once [async-unbounded-spawn]
    // CHECK: :[[@LINE-3]]:3: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-3]]:26: note: await 'acquire' on a 'coro::semaphore' before each spawn; in the task, catch every exception and then await 'release'
}

task<> awaits_join_task(scheduler &io, queue<int> &jobs) {
  while (auto job = co_await jobs.pop())
    co_await io.spawn_joinable(handle(*job));
}

task<> releases(int job, semaphore<8> &limit) {
  co_await handle(job);
  co_await limit.release();
}

task<> permit_before_spawn(scheduler &io, queue<int> &jobs,
                           semaphore<8> &limit) {
  while (auto job = co_await jobs.pop()) {
    co_await limit.acquire();
    io.spawn_detached(releases(*job, limit));
  }
}

task<> acquires(int job, semaphore<8> &limit) {
  co_await limit.acquire();
  co_await releases(job, limit);
}

task<> permit_inside_task(scheduler &io, queue<int> &jobs,
                          semaphore<8> &limit) {
  while (auto job = co_await jobs.pop())
    io.spawn_detached(acquires(*job, limit));
    // CHECK: :[[@LINE-1]]:8: warning: a task is started for each message, and nothing caps how many run at once: a task that waits for its permit is already in flight [async-unbounded-spawn]
    // CHECK: :[[@LINE-3]]:3: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-3]]:23: note: through this call of 'acquires'
    // CHECK: :[[@LINE-11]]:18: note: the task takes its permit here
    // CHECK: :[[@LINE-5]]:8: note: await 'acquire' on a 'coro::semaphore' before each spawn; in the task, catch every exception and then await 'release'
}

// async-lock-across-await

task<> thread_mutex(scheduler &io, std::mutex &mutex) {
  std::scoped_lock guard(mutex);
  co_await io.schedule();
  // CHECK: :[[@LINE-1]]:3: warning: lock 'guard' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-3]]:20: note: the lock is taken here
  // CHECK: :[[@LINE-3]]:3: note: release the lock before suspending, or use a mutex that is awaited
}

task<> awaited_mutex(scheduler &io, coro::mutex &mutex) {
  auto guard = co_await mutex.scoped_lock();
  co_await io.schedule();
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

// async-blocking-call

task<std::string> waits_in_a_coroutine() {
  co_return sync_wait(load());
  // CHECK: :[[@LINE-1]]:13: warning: 'sync_wait' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:13: note: await the work instead
}

std::string waits_outside() { return sync_wait(load()); }

task<> sleeps_on_the_scheduler(scheduler &io) {
  co_await io.schedule();
  std::this_thread::sleep_for(1s);
  // CHECK: :[[@LINE-1]]:3: warning: 'sleep_for' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:3: note: await a timer
}

task<> sleeps_on_a_pool(thread_pool &pool) {
  co_await pool.schedule();
  std::this_thread::sleep_for(1s);
}

// async-dangling-borrow

task<> use_later(const int &number) {
  co_await load();
  co_await handle(number);
}

void detached_task_borrows(scheduler &io, int number) {
  io.spawn_detached(use_later(number));
  // CHECK: :[[@LINE-1]]:6: warning: this work outlives 'number', which it borrows [async-dangling-borrow]
  // CHECK: :[[@LINE-6]]:19: note: the work uses it here
  // CHECK: :[[@LINE+2]]:1: note: 'number' ends here
  // CHECK: :[[@LINE-4]]:6: note: give the work a copy or a share of its own, or await its end first
}

task<> joinable_task_is_awaited(scheduler &io, int number) {
  auto running = io.spawn_joinable(use_later(number));
  co_await running;
}

task<> group_is_awaited(task_group<scheduler> &group, int number) {
  (void)group.start(use_later(number));
  co_await group;
}

// async-discarded-task

task<> only_requests_the_lock(coro::mutex &mutex) {
  auto guard = mutex.scoped_lock();
  // CHECK: :[[@LINE-1]]:22: warning: the result of 'scoped_lock' is never awaited, so the code after it runs without the lock or permit [async-discarded-task]
  // CHECK: :[[@LINE-2]]:22: note: 'guard' holds only the request
  // CHECK: :[[@LINE-3]]:22: note: await it with 'co_await'
  co_await load();
}

void release_is_a_task(semaphore<8> &limit) {
  (void)limit.release();
  // CHECK: :[[@LINE-1]]:15: warning: the result of 'release' is never awaited, so the work never runs [async-discarded-task]
  // CHECK: :[[@LINE-2]]:15: note: await it with 'co_await', or spawn it
}

void joinable_task_has_started(scheduler &io) {
  (void)io.spawn_joinable(handle(0));
}

// async-thread-local-across-await

thread_local int depth;

task<> lends_a_thread_local() {
  co_await use_later(depth);
  // CHECK: :[[@LINE-1]]:12: warning: the awaited work uses thread-local 'depth' after a suspension, when another task or thread may have it [async-thread-local-across-await]
  // CHECK: :[[@LINE-48]]:19: note: it is used here
  // CHECK: :[[@LINE-50]]:3: note: the coroutine suspends here
  // CHECK: :[[@LINE-4]]:12: note: copy what is needed into the coroutine's frame before it suspends
}

task<> lends_a_copy() {
  const int copy = depth;
  co_await use_later(copy);
}

void shuts_down_first(scheduler &pool, int number) {
  pool.spawn_detached(use_later(number));
  pool.shutdown();
}

// The destructor of a group sleeps until the group is empty.

task<> ends_a_busy_group(scheduler &io) {
  task_group<scheduler> group(&io);
  (void)group.start(handle(0));
  co_return;
}
// CHECK: :[[@LINE-1]]:1: warning: the code that runs here blocks the thread, and with it every task that runs there [async-blocking-call]
// CHECK: :[[@LINE-5]]:25: note: '~task_group' blocks here
// CHECK: :[[@LINE-3]]:1: note: await the group before it ends

task<> ends_an_awaited_group(scheduler &io) {
  task_group<scheduler> group(&io);
  (void)group.start(handle(0));
  co_await group;
}
