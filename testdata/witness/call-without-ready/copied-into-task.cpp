// The service is readied, and the task that calls it gets a copy.
//
// RUN: %witness %s %t
// HARM: exception .* a service is called with no 'ready' since its last call

#include "../Inputs/doubler.h"

rt::Task<> async_main() {
  Doubler doubler = make_doubler();
  co_await doubler.ready();
#ifdef FAULTY
  auto answer = rt::spawn([doubler]() mutable { return doubler.call(21); }); // warning
#else
  auto answer = rt::spawn(
      [doubler = std::move(doubler)]() mutable { return doubler.call(21); });
#endif
  expect("the answer is", (co_await answer).value(), 42);
}
