// A backend that serves one request at a time, more slowly than they arrive.

#pragma once

#include "program.h"

class Backend {
public:
  rt::Task<> serve() {
    const rt::MutexGuard turn = co_await mutex_.lock();
    co_await rt::sleep(1ms);
    served_.add_permits(1);
  }

  rt::Task<> wait_until_served(std::size_t requests) {
    const rt::Permit all = co_await served_.acquire(requests);
  }

private:
  rt::Mutex mutex_;
  rt::Semaphore served_{0};
};

/// Lives as long as the tasks that use it.
using SharedBackend = std::shared_ptr<Backend>;

/// A channel that already holds the whole input.
inline rt::mpsc::Receiver<int> burst_of_requests() {
  const std::size_t size = rt::harness::input_size();
  auto [sender, receiver] = rt::mpsc::channel<int>(size);
  for (std::size_t request = 0; request < size; ++request)
    sender.try_send(static_cast<int>(request)).value();
  return std::move(receiver);
}
