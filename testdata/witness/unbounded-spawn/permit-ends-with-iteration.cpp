// The permit is taken before the spawn, but stays in the loop's body.
//
// RUN: %witness %s %t

#include "../Inputs/backend.h"

rt::Generator<int> events() {
  auto requests = burst_of_requests();
  while (const auto request = co_await requests.recv())
    co_yield *request;
}

rt::Task<> handle(SharedBackend backend) { co_await backend->serve(); }

rt::Task<> holding(rt::Permit, rt::Task<> work) { co_await work; }

rt::Task<> async_main() {
  const auto backend = std::make_shared<Backend>();
  const rt::Semaphore limit(4);
  for (auto stream = events(); co_await stream.next();) {
    rt::Permit permit = co_await limit.acquire();
#ifdef FAULTY
    rt::spawn(handle(backend)); // warning
#else
    rt::spawn(holding(std::move(permit), handle(backend)));
#endif
  }
  co_await backend->wait_until_served(rt::harness::input_size());
}
