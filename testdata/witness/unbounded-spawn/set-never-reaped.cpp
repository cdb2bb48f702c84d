// A permit caps the running tasks, but the set keeps the finished ones.
//
// RUN: %witness %s %t

#include "../Inputs/backend.h"

class Dispatcher {
public:
  rt::Task<> run(rt::mpsc::Receiver<int> requests) {
    while (co_await requests.recv()) {
#ifndef FAULTY
      while (tasks_.size() >= 8)
        co_await tasks_.join_next();
#endif
      rt::Permit permit = co_await limit_.acquire();
      tasks_.spawn(handle(std::move(permit))); // warning
    }
    co_await backend_.wait_until_served(rt::harness::input_size());
    co_await tasks_.shutdown();
  }

private:
  rt::Task<> handle(rt::Permit) { co_await backend_.serve(); }

  Backend backend_;
  rt::Semaphore limit_{4};
  rt::JoinSet<> tasks_;
};

rt::Task<> async_main() {
  Dispatcher dispatcher;
  co_await dispatcher.run(burst_of_requests());
}
