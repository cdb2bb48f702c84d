// A task that threw has finished too, and the fallback awaits it again.
//
// RUN: %witness %s %t
// HARM: exception .* awaited after it has finished

#include "../Inputs/program.h"

#include <stdexcept>

rt::Task<std::string> query(bool &warm) {
  co_await rt::sleep(1ms);
  if (!std::exchange(warm, true))
    throw std::runtime_error("the database is starting");
  co_return "row";
}

rt::Task<std::string> query_twice(bool &warm) {
  rt::Task<std::string> request = query(warm);
  try {
    co_return co_await request;
  } catch (const std::runtime_error &) {
#ifndef FAULTY
    request = query(warm);
#endif
  }
  co_return co_await request; // warning
}

rt::Task<> async_main() {
  bool warm = false;
  expect("the result is", co_await query_twice(warm), "row");
}
