// The permit limits the work, but not the tasks that wait for it.
//
// RUN: %witness %s %t

#include "../Inputs/backend.h"

rt::Task<> async_main() {
  const auto backend = std::make_shared<Backend>();
  const rt::Semaphore limit(4);
  auto requests = burst_of_requests();
  while (co_await requests.recv()) {
#ifdef FAULTY
    rt::spawn([backend, limit]() -> rt::Task<> { // warning
      const rt::Permit permit = co_await limit.acquire();
      co_await backend->serve();
    });
#else
    rt::Permit permit = co_await limit.acquire();
    rt::spawn([backend, permit = std::move(permit)]() -> rt::Task<> {
      co_await backend->serve();
    });
#endif
  }
  co_await backend->wait_until_served(rt::harness::input_size());
}
