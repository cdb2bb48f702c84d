// A helper waits on a future, whose value a task of the same thread must set.
//
// RUN: %witness %s %t
// OPTIONS: --workers=1
// HARM: stuck

#include "../Inputs/program.h"

#include <future>

rt::Task<int> read_port() {
  co_await rt::sleep(1ms);
  co_return 8080;
}

#ifdef FAULTY
rt::Task<> publish_port(std::promise<int> port) {
  port.set_value(co_await read_port());
}

int configured_port() {
  std::promise<int> promise;
  std::future<int> port = promise.get_future();
  rt::spawn(publish_port(std::move(promise)));
  return port.get();
}

rt::Task<> start() {
  expect("the port is", configured_port(), 8080); // warning
  co_return;
}
#else
rt::Task<> start() { expect("the port is", co_await read_port(), 8080); }
#endif

rt::Task<> async_main() { (co_await rt::spawn(start)).value(); }
