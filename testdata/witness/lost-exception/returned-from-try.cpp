// The fallback never runs, since the task fails after its `try` has ended.
//
// RUN: %witness %s %t
// FIXED
// HARM: harm: the price is 'an exception'

#include "../Inputs/program.h"

#include <stdexcept>

rt::Task<std::string> ask_server() {
  co_await rt::sleep(1ms);
  throw std::runtime_error("the server is down");
}

rt::Task<std::string> ask_cache() { co_return "the cached one"; }

rt::Task<std::string> price() {
#ifdef FAULTY
  try {
    return ask_server(); // warning
  } catch (const std::runtime_error &) {
    return ask_cache();
  }
#else
  try {
    co_return co_await ask_server();
  } catch (const std::runtime_error &) {
  }
  co_return co_await ask_cache();
#endif
}

rt::Task<> async_main() {
  std::string answer = "an exception";
  try {
    answer = co_await price();
  } catch (const std::runtime_error &) {
  }
  expect("the price is", answer, "the cached one");
}
