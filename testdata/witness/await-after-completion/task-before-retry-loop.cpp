// The attempt is made once, before the loop that retries it.
//
// RUN: %witness %s %t
// HARM: exception .* awaited after it has finished

#include "../Inputs/program.h"

rt::Task<bool> try_login(std::size_t &attempts) {
  co_await rt::sleep(1ms);
  co_return ++attempts == 3;
}

rt::Task<> async_main() {
  std::size_t attempts = 0;
#ifdef FAULTY
  rt::Task<bool> login = try_login(attempts);
  for (int retry = 0; retry < 5; ++retry)
    if (co_await login) // warning
      break;
#else
  for (int retry = 0; retry < 5; ++retry)
    if (co_await try_login(attempts))
      break;
#endif
  expect("the number of attempts is", attempts, 3);
}
