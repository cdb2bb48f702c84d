// A task sleeps between its polls, and keeps a timer's task from its thread.
//
// RUN: %witness %s %t
// OPTIONS: --workers=1
// FIXED
// HARM: harm: after 100 ms a timer of 1 ms is 'waiting'

#include "../Inputs/program.h"

#include <atomic>
#include <thread>

rt::Task<> alarm(std::atomic<bool> &rang) {
  co_await rt::sleep(1ms);
  rang = true;
}

rt::Task<> poll_for_alarm() {
  std::atomic<bool> rang = false;
  auto timer = rt::spawn(alarm(rang));
  for (int round = 0; round < 20 && !rang; ++round)
#ifdef FAULTY
    std::this_thread::sleep_for(5ms); // warning
#else
    co_await rt::sleep(5ms);
#endif
  expect("after 100 ms a timer of 1 ms is", rang ? "done" : "waiting", "done");
  (co_await timer).value();
}

rt::Task<> async_main() { (co_await rt::spawn(poll_for_alarm)).value(); }
