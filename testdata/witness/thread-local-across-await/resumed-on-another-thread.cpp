// A task moves to a worker, and counts in the thread that it came from. A
// simulation has no second thread.
//
// RUN: %witness %s %t
// SCHEDULERS: current-thread multi-thread
// HARM: harm: the counter belongs to 'another thread'

#include "../Inputs/program.h"

#include <thread>

struct Counter {
  std::thread::id owner = std::this_thread::get_id();
};

thread_local Counter counter;
rt::Runtime workers({.scheduler = rt::SchedulerKind::multi_thread, .workers = 1});

rt::Task<> count_on_a_worker() {
#ifdef FAULTY
  const Counter &mine = counter;
  co_await rt::move_to(workers.executor());
#else
  co_await rt::move_to(workers.executor());
  const Counter &mine = counter;
#endif
  const bool is_own = mine.owner == std::this_thread::get_id(); // warning
  expect("the counter belongs to", is_own ? "this thread" : "another thread",
         "this thread");
}

rt::Task<> async_main() { (co_await rt::spawn(count_on_a_worker)).value(); }
