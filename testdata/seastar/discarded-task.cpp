// RUN: %check_lint %s -- -I %S/Inputs

#include <seastar.h>
using namespace seastar;

future<> save();

future<> only_requests_units(semaphore &limit) {
  auto units = get_units(limit, 1);
  // CHECK: :[[@LINE-1]]:16: warning: the result of 'get_units' is never awaited, so the code after it runs without the lock or permit [async-discarded-task]
  // CHECK: :[[@LINE-2]]:16: note: 'units' holds only the request
  // CHECK: :[[@LINE-3]]:16: note: await it with 'co_await'
  co_await save();
}

future<> only_requests_the_lock(shared_mutex &mutex) {
  auto guard = get_unique_lock(mutex);
  // CHECK: :[[@LINE-1]]:16: warning: the result of 'get_unique_lock' is never awaited, so the code after it runs without the lock or permit [async-discarded-task]
  // CHECK: :[[@LINE-2]]:16: note: 'guard' holds only the request
  // CHECK: :[[@LINE-3]]:16: note: await it with 'co_await'
  co_await save();
}

future<> awaits_units_later(semaphore &limit) {
  auto request = get_units(limit, 1);
  auto units = co_await std::move(request);
  co_await save();
}

void future_runs_by_itself() { (void)save(); }
