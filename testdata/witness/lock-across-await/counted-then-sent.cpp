// A lock that only a counter needs is kept while the request is on its way.
//
// RUN: %witness %s %t
// FIXED
// HARM: stuck

#include "../Inputs/program.h"

#include <mutex>

struct Client {
  rt::Task<> request() {
#ifdef FAULTY
    const std::lock_guard lock(mutex);
    ++sent;
    co_await rt::sleep(10ms); // warning
#else
    {
      const std::lock_guard lock(mutex);
      ++sent;
    }
    co_await rt::sleep(10ms);
#endif
  }

  std::mutex mutex;
  std::size_t sent = 0;
};

rt::Task<> async_main() {
  Client client;
  co_await rt::join(client.request(), client.request());
  expect("the count is", client.sent, 2);
}
