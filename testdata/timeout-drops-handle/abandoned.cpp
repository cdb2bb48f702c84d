// Work that a timeout or race leaves running, with no handle to it.
// RUN: %check_lint %s

#include "../Inputs/lib.h"
#include <memory>

using namespace lib;

struct Database;
task<int> query(Database &);
task<int> fetch();
job<int> start();
scoped_job<int> start_scoped();
void log(const char *);
bool urgent();

task<> bad_only_handle_goes_in_by_value() {
  co_await within(9, spawn(fetch()));
  // CHECK: :[[@LINE-1]]:12: warning: when this timeout expires, the work keeps running, and nothing can stop or join it [async-timeout-drops-handle]
  // CHECK: :[[@LINE-2]]:22: note: the work starts here
  // CHECK: :[[@LINE-3]]:12: note: keep a handle, and abort the work with it when it loses
}

task<> bad_named_handle_is_moved_in() {
  auto running = start();
  co_await within(9, std::move(running));
  // CHECK: :[[@LINE-1]]:12: warning: when this timeout expires, the work keeps running, and nothing can stop or join it [async-timeout-drops-handle]
  // CHECK: :[[@LINE-3]]:18: note: the work starts here
  // CHECK: :[[@LINE-3]]:12: note: keep a handle, and abort the work with it when it loses
}

task<> bad_handle_parameter(job<int> running) {
  co_await within(9, std::move(running));
  // CHECK: :[[@LINE-1]]:12: warning: when this timeout expires, the work keeps running, and nothing can stop or join it [async-timeout-drops-handle]
  // CHECK: :[[@LINE-2]]:12: note: keep a handle, and abort the work with it when it loses
}

task<> bad_race_destroys_the_handle(event &stop) {
  co_await first(start(), stop.wait());
  // CHECK: :[[@LINE-1]]:12: warning: the work that loses this race keeps running, and nothing can stop or join it [async-timeout-drops-handle]
  // CHECK: :[[@LINE-2]]:18: note: the work starts here
  // CHECK: :[[@LINE-3]]:12: note: keep a handle, and abort the work with it when it loses
}

task<> bad_timeout_detaches_a_lazy_task() {
  co_await wait_for(9, fetch());
  // CHECK: :[[@LINE-1]]:12: warning: when this timeout expires, the work keeps running, and nothing can stop or join it [async-timeout-drops-handle]
  // CHECK: :[[@LINE-2]]:24: note: the work starts here
  // CHECK: :[[@LINE-3]]:12: note: keep a handle, and abort the work with it when it loses
}

task<> bad_hedged_request() {
  co_await any(fetch(), fetch());
  // CHECK: :[[@LINE-1]]:12: warning: the work that loses this race keeps running, and nothing can stop or join it [async-timeout-drops-handle]
  // CHECK: :[[@LINE-2]]:25: note: the work starts here
  // CHECK: :[[@LINE-3]]:12: note: keep a handle, and abort the work with it when it loses
}

task<> ok_lazy_task_is_destroyed() { co_await within(9, fetch()); }

task<> ok_cancelled_and_joined() {
  co_await timeout(9, fetch());
  co_await select(fetch(), fetch());
}

task<> ok_handle_aborts_on_drop() { co_await within(9, start_scoped()); }

task<> ok_one_subscription(shared_job<int> ready) {
  co_await wait_for(9, ready);
}

task<> ok_timer_and_readiness_wait(socket &peer) {
  co_await any(peer.readable(), sleep(9));
}

task<> nap() { co_await sleep(1000); }
task<> bad_own_coroutine_is_always_work() {
  co_await wait_for(9, nap());
  // CHECK: :[[@LINE-1]]:12: warning: when this timeout expires, the work keeps running, and nothing can stop or join it [async-timeout-drops-handle]
  // CHECK: :[[@LINE-2]]:24: note: the work starts here
  // CHECK: :[[@LINE-3]]:12: note: keep a handle, and abort the work with it when it loses
}

task<> ok_timeout_is_never_awaited() {
  auto unused = wait_for(9, fetch());
  // CHECK: :[[@LINE-1]]:17: warning: the result of 'wait_for' is never awaited, so the work never runs [async-discarded-task]
  // CHECK: :[[@LINE-2]]:17: note: 'unused' holds the work, but doesn't start it
  // CHECK: :[[@LINE-3]]:17: note: await it with 'co_await', or spawn it
  co_return;
}

task<> bad_borrows_a_local(Database &database) {
  char buffer[64];
  auto fill = [](Database &, std::span<char>) -> task<> { co_await fetch(); };
  co_await wait_for(9, fill(database, buffer));
  // CHECK: :[[@LINE-1]]:12: warning: when this timeout expires, the work keeps running, and nothing can stop or join it [async-timeout-drops-handle]
  // CHECK: :[[@LINE-2]]:24: note: the work starts here
  // CHECK: :[[@LINE-3]]:12: note: the abandoned work still borrows 'database', 'buffer'
  // CHECK: :[[@LINE-4]]:12: note: keep a handle, and abort the work with it when it loses
}

task<> bad_attempts_pile_up(Database &database) {
  while (!co_await within(9, spawn(query(database))))
  // CHECK: :[[@LINE-1]]:20: warning: when this timeout expires, the work keeps running, and nothing can stop or join it [async-timeout-drops-handle]
  // CHECK: :[[@LINE-2]]:30: note: the work starts here
  // CHECK: :[[@LINE-3]]:20: note: the abandoned work still borrows 'database'
  // CHECK: :[[@LINE-4]]:3: note: abandoned attempts pile up in this loop
  // CHECK: :[[@LINE-5]]:20: note: keep a handle, and abort the work with it when it loses
    log("retrying");
}

task<> bad_abandoned_read_is_not_reported_twice(channel<int> &jobs) {
  co_await wait_for(9, jobs.receive());
  // CHECK: :[[@LINE-1]]:12: warning: when this timeout expires, the work keeps running, and nothing can stop or join it [async-timeout-drops-handle]
  // CHECK: :[[@LINE-2]]:29: note: the work starts here
  // CHECK: :[[@LINE-3]]:12: note: the abandoned work still borrows 'jobs'
  // CHECK: :[[@LINE-4]]:12: note: keep a handle, and abort the work with it when it loses
}

task<> bad_lent_and_dropped() {
  auto running = start();
  if (!co_await within(9, running))
  // CHECK: :[[@LINE-1]]:17: warning: when this timeout expires, the work keeps running, and nothing can stop or join it [async-timeout-drops-handle]
  // CHECK: :[[@LINE-3]]:18: note: the work starts here
  // CHECK: :[[@LINE+3]]:1: note: 'running' is dropped here, with no abort, join or detach
  // CHECK: :[[@LINE-4]]:17: note: abort the work when it loses, and await its end
    log("too slow");
}

task<> bad_lent_and_dropped_by_a_throw() {
  auto running = start();
  if (!co_await within(9, running))
  // CHECK: :[[@LINE-1]]:17: warning: when this timeout expires, the work keeps running, and nothing can stop or join it [async-timeout-drops-handle]
  // CHECK: :[[@LINE-3]]:18: note: the work starts here
  // CHECK: :[[@LINE+3]]:1: note: 'running' is dropped here, with no abort, join or detach
  // CHECK: :[[@LINE-4]]:17: note: abort the work when it loses, and await its end
    throw timed_out{};
}

task<> bad_lent_and_overwritten(job<int> &running) {
  while (!co_await within(9, running))
  // CHECK: :[[@LINE-1]]:20: warning: when this timeout expires, the work keeps running, and nothing can stop or join it [async-timeout-drops-handle]
  // CHECK: :[[@LINE+4]]:15: note: the work starts here
  // CHECK: :[[@LINE+3]]:5: note: 'running' is dropped here, with no abort, join or detach
  // CHECK: :[[@LINE-4]]:3: note: abandoned attempts pile up in this loop
  // CHECK: :[[@LINE-5]]:20: note: abort the work when it loses, and await its end
    running = start();
}

task<> bad_aborted_on_one_path() {
  auto running = start();
  if (!co_await within(9, running) && urgent())
  // CHECK: :[[@LINE-1]]:17: warning: when this timeout expires, the work keeps running, and nothing can stop or join it [async-timeout-drops-handle]
  // CHECK: :[[@LINE-3]]:18: note: the work starts here
  // CHECK: :[[@LINE+3]]:1: note: 'running' is dropped here, with no abort, join or detach
  // CHECK: :[[@LINE-4]]:17: note: abort the work when it loses, and await its end
    running.abort();
}

task<> bad_the_other_handle_is_aborted(job<int> &other) {
  auto running = start();
  if (!co_await within(9, running))
  // CHECK: :[[@LINE-1]]:17: warning: when this timeout expires, the work keeps running, and nothing can stop or join it [async-timeout-drops-handle]
  // CHECK: :[[@LINE-3]]:18: note: the work starts here
  // CHECK: :[[@LINE+3]]:1: note: 'running' is dropped here, with no abort, join or detach
  // CHECK: :[[@LINE-4]]:17: note: abort the work when it loses, and await its end
    other.abort();
}

task<> bad_aborted_on_the_wrong_branch() {
  auto running = start();
  if (co_await within(9, running))
  // CHECK: :[[@LINE-1]]:16: warning: when this timeout expires, the work keeps running, and nothing can stop or join it [async-timeout-drops-handle]
  // CHECK: :[[@LINE-3]]:18: note: the work starts here
  // CHECK: :[[@LINE+3]]:1: note: 'running' is dropped here, with no abort, join or detach
  // CHECK: :[[@LINE-4]]:16: note: abort the work when it loses, and await its end
    running.abort();
}

task<> bad_only_one_loser_is_aborted() {
  auto primary = start(), backup = start();
  if ((co_await first(primary, backup)).index() == 0)
  // CHECK: :[[@LINE-1]]:17: warning: the work that loses this race keeps running, and nothing can stop or join it [async-timeout-drops-handle]
  // CHECK: :[[@LINE-3]]:18: note: the work starts here
  // CHECK: :[[@LINE+3]]:1: note: 'primary' is dropped here, with no abort, join or detach
  // CHECK: :[[@LINE-4]]:17: note: abort the work when it loses, and await its end
    backup.abort();
}

task<> bad_optional_handle_is_reset(std::optional<job<int>> &running) {
  if (!co_await within(9, *running))
  // CHECK: :[[@LINE-1]]:17: warning: when this timeout expires, the work keeps running, and nothing can stop or join it [async-timeout-drops-handle]
  // CHECK: :[[@LINE+2]]:13: note: 'running' is dropped here, with no abort, join or detach
  // CHECK: :[[@LINE-3]]:17: note: abort the work when it loses, and await its end
    running.reset();
}

task<> bad_handle_on_the_heap() {
  auto running = std::make_unique<job<int>>(start());
  co_await within(9, *running);
  // CHECK: :[[@LINE-1]]:12: warning: when this timeout expires, the work keeps running, and nothing can stop or join it [async-timeout-drops-handle]
  // CHECK: :[[@LINE-3]]:45: note: the work starts here
  // CHECK: :[[@LINE+2]]:1: note: 'running' is dropped here, with no abort, join or detach
  // CHECK: :[[@LINE-4]]:12: note: abort the work when it loses, and await its end
}

task<> bad_gives_up_after_three_waits() {
  auto running = start();
  for (int wait = 0; wait < 3; ++wait)
    if (co_await within(9, running))
    // CHECK: :[[@LINE-1]]:18: warning: when this timeout expires, the work keeps running, and nothing can stop or join it [async-timeout-drops-handle]
    // CHECK: :[[@LINE-4]]:18: note: the work starts here
    // CHECK: :[[@LINE+3]]:1: note: 'running' is dropped here, with no abort, join or detach
    // CHECK: :[[@LINE-4]]:18: note: abort the work when it loses, and await its end
      co_return;
}

task<> ok_waits_until_it_ends() {
  auto running = start();
  while (!co_await within(9, running))
    log("still waiting");
}

task<> ok_aborted() {
  auto running = start();
  if (!co_await within(9, running))
    running.abort();
}

task<> ok_aborted_whoever_won() {
  auto running = start();
  co_await within(9, running);
  running.abort();
}

task<> ok_joined() {
  auto running = start();
  if (!co_await within(9, running)) {
    log("slow");
    co_await running;
  }
}

task<> ok_detached_on_purpose() {
  auto running = start();
  if (!co_await within(9, running))
    running.detach();
}

task<> ok_each_loser_is_aborted() {
  auto primary = start(), backup = start();
  const auto got = co_await first(primary, backup);
  (got.index() == 0 ? backup : primary).abort();
}

task<> ok_handed_to_a_container(std::vector<job<int>> &stragglers) {
  auto running = start();
  if (!co_await within(9, running))
    stragglers.push_back(std::move(running));
}

task<std::optional<job<int>>> ok_handed_to_the_caller() {
  auto running = start();
  if (co_await within(9, running))
    co_return std::nullopt;
  co_return std::move(running);
}

task<> reap(job<int> running) { co_await running; }
task<> ok_handed_to_a_reaper(scope &background) {
  auto running = start();
  if (!co_await within(9, running))
    background.spawn(reap(std::move(running)));
}

void adopt(job<int> &);
task<> ok_handed_to_a_hidden_function() {
  auto running = start();
  if (!co_await within(9, running))
    adopt(running);
}

void describe(const job<int> &);
task<> bad_hidden_function_only_looks() {
  auto running = start();
  if (!co_await within(9, running))
  // CHECK: :[[@LINE-1]]:17: warning: when this timeout expires, the work keeps running, and nothing can stop or join it [async-timeout-drops-handle]
  // CHECK: :[[@LINE-3]]:18: note: the work starts here
  // CHECK: :[[@LINE+3]]:1: note: 'running' is dropped here, with no abort, join or detach
  // CHECK: :[[@LINE-4]]:17: note: abort the work when it loses, and await its end
    describe(running);
}

void forget(job<int>) {}
task<> bad_helper_drops_it() {
  auto running = start();
  if (!co_await within(9, running))
  // CHECK: :[[@LINE-1]]:17: warning: when this timeout expires, the work keeps running, and nothing can stop or join it [async-timeout-drops-handle]
  // CHECK: :[[@LINE-3]]:18: note: the work starts here
  // CHECK: :[[@LINE+3]]:5: note: through this call of 'forget'
  // CHECK: :[[@LINE-7]]:24: note: its handle is dropped here, with no abort, join or detach
  // CHECK: :[[@LINE-5]]:17: note: abort the work when it loses, and await its end
    forget(std::move(running));
}

void stop(job<int> &running) { running.abort(); }
task<> ok_helper_aborts() {
  auto running = start();
  if (!co_await within(9, running))
    stop(running);
}

struct AbortOnExit {
  ~AbortOnExit() { running.abort(); }
  job<int> &running;
};
task<> ok_guard_aborts() {
  auto running = start();
  AbortOnExit guard{running};
  co_await within(9, running);
}

struct Owner {
  ~Owner() { running.abort(); }
  job<int> running;
};
task<> ok_owner_aborts() {
  Owner owner{start()};
  co_await within(9, owner.running);
}

task<> ok_abort_handle_is_used() {
  auto running = start();
  aborter remote = running.abort_handle();
  if (!co_await within(9, std::move(running)))
    remote.abort();
}

task<> ok_abort_handle_outlives_the_call(aborter &remote) {
  auto running = start();
  remote = running.abort_handle();
  co_await within(9, std::move(running));
}

task<> bad_abort_handle_is_never_used() {
  auto running = start();
  aborter remote = running.abort_handle();
  co_await within(9, std::move(running));
  // CHECK: :[[@LINE-1]]:12: warning: when this timeout expires, the work keeps running, and nothing can stop or join it [async-timeout-drops-handle]
  // CHECK: :[[@LINE-4]]:18: note: the work starts here
  // CHECK: :[[@LINE+2]]:1: note: 'remote' is dropped here, with no abort, join or detach
  // CHECK: :[[@LINE-4]]:12: note: abort the work when it loses, and await its end
}

task<bool> ok_callers_handle(job<int> &running) {
  co_return (co_await within(9, running)).has_value();
}
task<> bad_caller_lends_and_drops() {
  auto running = start();
  co_await ok_callers_handle(running);
  // CHECK: :[[@LINE-1]]:12: warning: when this timeout expires, the work keeps running, and nothing can stop or join it [async-timeout-drops-handle]
  // CHECK: :[[@LINE-6]]:23: note: it loses here
  // CHECK: :[[@LINE-4]]:18: note: the work starts here
  // CHECK: :[[@LINE+2]]:1: note: 'running' is dropped here, with no abort, join or detach
  // CHECK: :[[@LINE-5]]:12: note: abort the work when it loses, and await its end
}

task<> ok_caller_lends_and_aborts() {
  auto running = start();
  if (!co_await ok_callers_handle(running))
    running.abort();
}

template <class Work> task<bool> in_time(Work work) {
  co_return (co_await within(9, std::move(work))).has_value();
}
task<> bad_caller_supplies_the_handle() {
  co_await in_time(start());
  // CHECK: :[[@LINE-1]]:12: warning: when this timeout expires, the work keeps running, and nothing can stop or join it [async-timeout-drops-handle]
  // CHECK: :[[@LINE-5]]:23: note: it loses here
  // CHECK: :[[@LINE-3]]:20: note: the work starts here
  // CHECK: :[[@LINE-4]]:12: note: keep a handle, and abort the work with it when it loses
}

task<> ok_caller_supplies_a_lazy_task() { co_await in_time(fetch()); }

template <class T> task<> bad_once_for_all_instantiations(task<T> work) {
  co_await within(9, spawn(std::move(work)));
  // CHECK: :[[@LINE-1]]:12: warning: when this timeout expires, the work keeps running, and nothing can stop or join it [async-timeout-drops-handle]
  // CHECK: :[[@LINE-2]]:22: note: the work starts here
  // CHECK: :[[@LINE-3]]:12: note: in 'bad_once_for_all_instantiations<int>'
  // CHECK: :[[@LINE-4]]:12: note: keep a handle, and abort the work with it when it loses
}
task<> instantiate() {
  co_await bad_once_for_all_instantiations(fetch());
  co_await bad_once_for_all_instantiations(nap());
}

template <class T> task<> bad_uninstantiated(T) {
  co_await within(9, start());
  // CHECK: :[[@LINE-1]]:12: warning: when this timeout expires, the work keeps running, and nothing can stop or join it [async-timeout-drops-handle]
  // CHECK: :[[@LINE-2]]:22: note: the work starts here
  // CHECK: :[[@LINE-3]]:12: note: keep a handle, and abort the work with it when it loses
}

task<> bad_stored_before_it_is_awaited() {
  auto limited = wait_for(9, on(1, fetch()));
  // CHECK: :[[@LINE-1]]:18: warning: when this timeout expires, the work keeps running, and nothing can stop or join it [async-timeout-drops-handle]
  // CHECK: :[[@LINE-2]]:36: note: the work starts here
  // CHECK: :[[@LINE-3]]:18: note: keep a handle, and abort the work with it when it loses
  co_await attempt(std::move(limited));
}

job<int> start_query(Database &database) { return spawn(query(database)); }
task<> bad_handle_from_a_helper(Database &database) {
  co_await within(9, start_query(database));
  // CHECK: :[[@LINE-1]]:12: warning: when this timeout expires, the work keeps running, and nothing can stop or join it [async-timeout-drops-handle]
  // CHECK: :[[@LINE-2]]:22: note: through this call of 'start_query'
  // CHECK: :[[@LINE-5]]:51: note: the work starts here
  // CHECK: :[[@LINE-4]]:12: note: the abandoned work still borrows 'database'
  // CHECK: :[[@LINE-5]]:12: note: keep a handle, and abort the work with it when it loses
}

task<> bad_wrapper_owns_the_only_handle() {
  co_await within(9, reap(start()));
  // CHECK: :[[@LINE-1]]:12: warning: when this timeout expires, the work keeps running, and nothing can stop or join it [async-timeout-drops-handle]
  // CHECK: :[[@LINE-2]]:27: note: the work starts here
  // CHECK: :[[@LINE-3]]:12: note: keep a handle, and abort the work with it when it loses
}

#define WITH_DEADLINE(work) co_await wait_for(9, work)
void bad_macro_in_a_lambda() {
  spawn([]() -> task<> {
    WITH_DEADLINE(fetch());
    // CHECK: :[[@LINE-1]]:5: warning: when this timeout expires, the work keeps running, and nothing can stop or join it [async-timeout-drops-handle]
    // CHECK: :[[@LINE-5]]:38: note: expanded from macro 'WITH_DEADLINE'
    // CHECK: :[[@LINE-3]]:19: note: the work starts here
    // CHECK: :[[@LINE-4]]:5: note: keep a handle, and abort the work with it when it loses
    // CHECK: :[[@LINE-8]]:38: note: expanded from macro 'WITH_DEADLINE'
  });
}

task<> ok_handed_to_the_callers_variable(job<int> &kept) {
  auto running = start();
  if (!co_await within(9, running))
    kept = std::move(running);
}

task<> ok_aborted_before_the_throw() {
  auto running = start();
  if (co_await within(9, running))
    co_return;
  running.abort();
  throw timed_out{};
}

task<> ok_each_attempt_is_aborted() {
  for (int attempt = 0; attempt < 3; ++attempt) {
    auto running = start();
    if (co_await within(9, running))
      break;
    running.abort();
  }
}

task<> ok_switch_aborts_for_each_rival(event &stop) {
  auto running = start();
  switch ((co_await first(running, stop.wait(), sleep(9))).index()) {
  case 0:
    break;
  default:
    running.abort();
  }
}

task<> ok_both_are_joined_after_the_race() {
  auto primary = start(), backup = start();
  if ((co_await first(primary, backup)).index() == 0)
    co_await backup;
  else
    co_await primary;
}

task<> ok_lambda_aborts() {
  auto running = start();
  auto give_up = [&] { running.abort(); };
  if (!co_await within(9, running))
    give_up();
}

task<> ok_lent_handle_aborts_on_drop() {
  auto running = start_scoped();
  if (!co_await within(9, running))
    log("too slow");
}

task<> ok_timeout_inside_the_spawned_task() {
  co_await spawn(within(9, fetch()));
}

task<> ok_callers_container_keeps_the_handles(std::vector<job<int>> &jobs) {
  for (job<int> &running : jobs)
    co_await within(9, running);
}

task<> ok_dropped_with_no_timeout() {
  start();
  co_await within(9, sleep(100));
}

class Poller {
public:
  task<> ok_member_keeps_the_handle() {
    running = start();
    co_await within(9, running);
  }

  task<> bad_member_coroutine_is_abandoned() {
    co_await wait_for(9, refresh());
    // CHECK: :[[@LINE-1]]:14: warning: when this timeout expires, the work keeps running, and nothing can stop or join it [async-timeout-drops-handle]
    // CHECK: :[[@LINE-2]]:26: note: the work starts here
    // CHECK: :[[@LINE-3]]:14: note: the abandoned work still borrows 'this'
    // CHECK: :[[@LINE-4]]:14: note: keep a handle, and abort the work with it when it loses
  }

private:
  task<> refresh() { value = co_await fetch(); }
  job<int> running;
  int value = 0;
};
