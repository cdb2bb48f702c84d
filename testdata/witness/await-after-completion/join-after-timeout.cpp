// The clean-up joins a handle even when the timeout has already done so.
//
// RUN: %witness %s %t
// HARM: exception .* awaited after it has finished

#include "../Inputs/program.h"

rt::Task<std::size_t> compute() {
  co_await rt::sleep(1ms);
  co_return 42;
}

rt::Task<> async_main() {
  rt::JoinHandle<std::size_t> job = rt::spawn(compute());
  std::size_t answer = 0;
  if (const auto outcome = co_await rt::timeout(1h, job)) {
    answer = outcome->value();
  } else {
    job.abort();
#ifndef FAULTY
    (void)co_await job;
#endif
  }
#ifdef FAULTY
  (void)co_await job; // warning
#endif
  expect("the answer is", answer, 42);
}
