// A fail-fast join cancels a read when its sibling throws, and the handler
// reads again.
//
// RUN: %witness %s %t
// HARM: harm: the request is

#include "../Inputs/slow_peer.h"

#include <stdexcept>

rt::Task<> refresh_cache() {
  co_await rt::sleep(5ms);
  throw std::runtime_error("the cache is down");
}

rt::Task<> fill(rt::Reader &in, std::string &request) {
  (void)co_await in.read_exact(request);
}

rt::Task<std::string> read_request(rt::Reader in) {
  std::string request(8, '-');
#ifdef FAULTY
  try {
    co_await rt::try_join(fill(in, request), refresh_cache()); // warning
    co_return request;
  } catch (const std::runtime_error &) {
  }
  co_await fill(in, request);
#else
  try {
    co_await rt::join(fill(in, request), refresh_cache());
  } catch (const std::runtime_error &) {
  }
#endif
  co_return request;
}

rt::Task<> async_main() {
  auto [in, out] = co_await rt::harness::open_stream();
  rt::spawn(send_slowly(std::move(out), "GET /abc", 4));
  expect("the request is", co_await read_request(std::move(in)), "GET /abc");
}
