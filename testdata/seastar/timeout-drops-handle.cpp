// RUN: %check_lint %s -- -I %S/Inputs

#include <seastar.h>
using namespace seastar;
using deadline = std::chrono::steady_clock::time_point;

future<int> fetch();
future<int> fetch(abort_source &);

future<int> abandons_work(deadline limit) {
  co_return co_await with_timeout(limit, fetch());
  // CHECK: :[[@LINE-1]]:22: warning: when this timeout expires, the work keeps running, and nothing can stop or join it [async-timeout-drops-handle]
  // CHECK: :[[@LINE-2]]:42: note: the work starts here
  // CHECK: :[[@LINE-3]]:22: note: in place of 'with_timeout', await the work with its own time limit or the source of an 'abort_on_expiry'; if it takes neither, abort its queue or shut down its socket from a timer
}

future<int> aborts_work(deadline limit) {
  abort_on_expiry<std::chrono::steady_clock> expiry(limit);
  co_return co_await fetch(expiry.abort_source());
}

future<int> aborts_on_expiry(deadline limit, abort_source &stop) {
  try {
    co_return co_await with_timeout(limit, fetch(stop));
  } catch (const timed_out_error &) {
    stop.request_abort();
    throw;
  }
}

future<int> abandons_work_in_continuation_style(deadline limit) {
  return with_timeout(limit, fetch());
  // CHECK: :[[@LINE-1]]:10: warning: when this timeout expires, the work keeps running, and nothing can stop or join it [async-timeout-drops-handle]
  // CHECK: :[[@LINE-2]]:30: note: the work starts here
  // CHECK: :[[@LINE-3]]:10: note: in place of 'with_timeout', await the work with its own time limit or the source of an 'abort_on_expiry'; if it takes neither, abort its queue or shut down its socket from a timer
}

future<> abandons_a_pop(queue<int> &jobs, deadline limit) {
  for (;;)
    co_await coroutine::as_future(with_timeout(limit, jobs.pop_eventually()));
    // CHECK: :[[@LINE-1]]:35: warning: when this timeout expires, the work keeps running, and nothing can stop or join it [async-timeout-drops-handle]
    // CHECK: :[[@LINE-2]]:60: note: the work starts here
    // CHECK: :[[@LINE-3]]:35: note: the abandoned work still borrows 'jobs'
    // CHECK: :[[@LINE-5]]:3: note: abandoned attempts pile up in this loop
    // CHECK: :[[@LINE-5]]:35: note: in place of 'with_timeout', await the work with its own time limit or the source of an 'abort_on_expiry'; if it takes neither, abort its queue or shut down its socket from a timer
}

future<> abandons_a_read(input_stream<char> &in, deadline limit) {
  co_await with_timeout(limit, in.read_exactly(8));
  // CHECK: :[[@LINE-1]]:12: warning: when this timeout expires, the work keeps running, and nothing can stop or join it [async-timeout-drops-handle]
  // CHECK: :[[@LINE-2]]:35: note: the work starts here
  // CHECK: :[[@LINE-3]]:12: note: the abandoned work still borrows 'in'
  // CHECK: :[[@LINE-4]]:12: note: in place of 'with_timeout', await the work with its own time limit or the source of an 'abort_on_expiry'; if it takes neither, abort its queue or shut down its socket from a timer
}

future<bool> abandons_a_library_call(deadline limit) {
  co_return co_await with_timeout(limit, file_exists("lock"));
  // CHECK: :[[@LINE-1]]:22: remark: when this timeout expires, the work keeps running, and nothing can stop or join it [async-timeout-drops-handle]
  // CHECK: :[[@LINE-2]]:42: note: the work starts here
  // CHECK: :[[@LINE-3]]:22: note: in place of 'with_timeout', await the work with its own time limit or the source of an 'abort_on_expiry'; if it takes neither, abort its queue or shut down its socket from a timer
}

future<int> only_waits_for_a_promise(promise<int> &reply, deadline limit) {
  co_return co_await with_timeout(limit, reply.get_future());
}

future<> abandons_a_permit(semaphore &slots, deadline limit) {
  auto units = co_await with_timeout(limit, get_units(slots, 1));
  // CHECK: :[[@LINE-1]]:25: warning: when this timeout expires, the work keeps running, and nothing can stop or join it [async-timeout-drops-handle]
  // CHECK: :[[@LINE-2]]:45: note: the work starts here
  // CHECK: :[[@LINE-3]]:25: note: the abandoned work still borrows 'slots'
  // CHECK: :[[@LINE-4]]:25: note: in place of 'with_timeout', await the work with its own time limit or the source of an 'abort_on_expiry'; if it takes neither, abort its queue or shut down its socket from a timer
}

future<> own_time_limit(semaphore &slots, deadline limit) {
  auto units = co_await get_units(slots, 1, limit);
}

future<int> subscribes(shared_future<int> &config, deadline limit) {
  co_return co_await with_timeout(limit, config.get_future());
}

future<> only_a_timer(deadline limit) {
  co_await with_timeout(limit, sleep(std::chrono::seconds(1)));
}

future<int> gets_the_futures_back() {
  auto first = co_await when_any(fetch(), sleep(std::chrono::seconds(1)));
  co_return co_await std::move(std::get<0>(first.futures));
}

future<> write_everything();

future<> drops_the_futures_of_a_race() {
  co_await when_any(write_everything(), sleep(std::chrono::seconds(1)));
  // CHECK: :[[@LINE-1]]:12: warning: the work that loses this race keeps running, and nothing can stop or join it [async-timeout-drops-handle]
  // CHECK: :[[@LINE-2]]:21: note: the work starts here
  // CHECK: :[[@LINE-3]]:12: note: keep a handle, and abort the work with it when it loses
}

future<int> callee_has_the_finding(deadline limit) {
  return with_timeout(limit, fetch()).then([](int value) { return value; });
  // CHECK: :[[@LINE-1]]:10: warning: when this timeout expires, the work keeps running, and nothing can stop or join it [async-timeout-drops-handle]
  // CHECK: :[[@LINE-2]]:30: note: the work starts here
  // CHECK: :[[@LINE-3]]:10: note: in place of 'with_timeout', await the work with its own time limit or the source of an 'abort_on_expiry'; if it takes neither, abort its queue or shut down its socket from a timer
}
future<int> caller_has_none(deadline limit) {
  co_return co_await callee_has_the_finding(limit);
}
