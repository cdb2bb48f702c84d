// One wait for readiness is made to serve a whole batch.
//
// RUN: %witness %s %t
// HARM: exception .* a service is called with no 'ready' since its last call

#include "../Inputs/doubler.h"

rt::Task<> async_main() {
  Doubler doubler = make_doubler();
  std::size_t sum = 0;
#ifdef FAULTY
  co_await doubler.ready();
  for (int number = 1; number <= 3; ++number)
    sum += co_await doubler.call(number); // warning
#else
  for (int number = 1; number <= 3; ++number) {
    co_await doubler.ready();
    sum += co_await doubler.call(number);
  }
#endif
  expect("the sum is", sum, 12);
}
