// A worker unlocks around each job, but not around its wait for more.
//
// RUN: %witness %s %t
// HARM: stuck

#include "../Inputs/program.h"

#include <mutex>

struct Queue {
  std::mutex mutex;
  int waiting = 0;
  std::size_t done = 0;
  bool closed = false;
};

rt::Task<> work(Queue &queue) {
  std::unique_lock lock(queue.mutex);
  while (queue.waiting > 0 || !queue.closed) {
    if (queue.waiting == 0) {
#ifdef FAULTY
      co_await rt::sleep(2ms); // warning
#else
      lock.unlock();
      co_await rt::sleep(2ms);
      lock.lock();
#endif
      continue;
    }
    --queue.waiting;
    lock.unlock();
    co_await rt::yield_now();
    lock.lock();
    ++queue.done;
  }
}

rt::Task<> submit(Queue &queue) {
  co_await rt::sleep(5ms);
  const std::lock_guard lock(queue.mutex);
  queue.waiting = 3;
  queue.closed = true;
}

rt::Task<> async_main() {
  Queue queue;
  co_await rt::join(rt::spawn(work(queue)), rt::spawn(work(queue)),
                    submit(queue));
  expect("the number of finished jobs is", queue.done, 3);
}
