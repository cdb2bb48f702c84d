// A thread that has said that it is done is joined at once.
// RUN: %check_lint %s

#include "../Inputs/rt.h"
#include <thread>

struct Latch {
  void open();
  Task<> opened();
};
void compress();

Task<> good_join() {
  Latch done;
  std::thread worker([&] {
    compress();
    done.open();
  });
  co_await done.opened();
  worker.join();
}

Task<> bad_join(Latch &unrelated) {
  std::thread worker([] { compress(); });
  co_await unrelated.opened();
  worker.join();
  // CHECK: :[[@LINE-1]]:10: warning: 'join' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:10: note: await an asynchronous form of the call, or run it on a pool for blocking work
}
