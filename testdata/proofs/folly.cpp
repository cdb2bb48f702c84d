// Each finding on folly is a harm that happens, and each fix prevents it.
//
// REQUIRES: conda-folly
// RUN: %exits 1 %awaitlint %s -- %conda_folly | FileCheck %s --implicit-check-not=warning:
// RUN: %cxx %s %conda_folly -lfolly -lglog -lfmt -lboost_context -o %t
// RUN: %t queues queues-mended lock lock-mended spawn spawn-mended retry-mended \
// RUN:   timeout timeout-mended cancelled-mended \
// RUN:   | FileCheck %s --check-prefix=HARM --match-full-lines
// RUN: not --crash %t retry
// RUN: not --crash %t cancelled

#include "Inputs/experiment.h"
#include <folly/Singleton.h>
#include <folly/coro/AsyncScope.h>
#include <folly/coro/Baton.h>
#include <folly/coro/BlockingWait.h>
#include <folly/coro/Collect.h>
#include <folly/coro/Sleep.h>
#include <folly/coro/TimedWait.h>
#include <folly/coro/Timeout.h>
#include <folly/coro/UnboundedQueue.h>
#include <folly/coro/WithCancellation.h>
#include <folly/fibers/Semaphore.h>

namespace coro = folly::coro;
using namespace std::chrono_literals;
using task = coro::Task<void>;
using queue = coro::UnboundedQueue<int>;

struct feeds {
  queue left, right;
  feeds() {
    for (int item : {1, 2}) {
      left.enqueue(item);
      right.enqueue(item);
    }
  }
};

// HARM: queues: 2 of 4
task queues() {
  feeds both;
  int seen = 0;
  for (; !both.left.empty(); ++seen)
    co_await coro::collectAny(both.left.dequeue(), both.right.dequeue());
  // CHECK: :[[@LINE-1]]:31: warning: {{.*}}[async-cancel-unsafe-select]
  // CHECK: :[[@LINE-2]]:52: warning: {{.*}}[async-cancel-unsafe-select]
  std::printf(" %zu of 4", seen + both.right.size());
}

// HARM: queues-mended: 4 of 4
task queues_mended() {
  feeds both;
  int seen = 0;
  while (!both.left.empty()) {
    auto [left, right] = co_await coro::collectAnyNoDiscard(both.left.dequeue(), both.right.dequeue());
    seen += left.hasValue() + right.hasValue();
  }
  std::printf(" %zu of 4", seen + both.right.size());
}

folly::Synchronized<int, std::timed_mutex> counter;

task contend() {
  std::printf(counter.lock(20ms) ? " free" : " stuck");
  co_return;
}

task update() {
  auto locked = counter.lock();
  ++*locked;
  co_await coro::co_reschedule_on_current_executor;
  // CHECK: :[[@LINE-1]]:3: warning: {{.*}}[async-lock-across-await]
}

// HARM: lock: stuck
task lock() { co_await coro::collectAll(update(), contend()); }

task update_mended() {
  ++*counter.lock();
  co_await coro::co_reschedule_on_current_executor;
}

// HARM: lock-mended: free
task lock_mended() { co_await coro::collectAll(update_mended(), contend()); }

gauge load;

task serve() {
  load.enter();
  for (int step = 0; step < 500; ++step)
    co_await coro::co_reschedule_on_current_executor;
  load.leave();
}

void fill(queue &requests) {
  load = {};
  for (int left = 40; left >= 0; --left)
    requests.enqueue(left);
}

// HARM: spawn: peak 40
task spawn() {
  queue requests;
  fill(requests);
  coro::AsyncScope scope;
  while (co_await requests.dequeue() != 0)
    // CHECK: :[[@LINE-1]]:10: remark: {{.*}}[async-skipped-close]
    scope.add(co_withExecutor(co_await coro::co_current_executor, serve()));
  // CHECK: :[[@LINE-1]]:11: warning: {{.*}}[async-unbounded-spawn]
  co_await scope.joinAsync();
  std::printf(" peak %d", load.peak);
}

task serve_with(folly::fibers::Semaphore &permits) {
  SCOPE_EXIT { permits.signal(); };
  co_await serve();
}

// HARM: spawn-mended: peak 4
task spawn_mended() {
  queue requests;
  fill(requests);
  coro::AsyncScope scope;
  folly::fibers::Semaphore permits(4);
  while (requests.try_dequeue().value_or(0) != 0) {
    co_await permits.co_wait();
    scope.add(co_withExecutor(co_await coro::co_current_executor, serve_with(permits)));
  }
  co_await scope.joinAsync();
  std::printf(" peak %d", load.peak);
}

task retry() {
  task attempt = serve();
  for (int round = 0; round < 2; ++round)
    co_await std::move(attempt);
  // CHECK: :[[@LINE-1]]:5: warning: {{.*}}[async-await-after-completion]
}

// HARM: retry-mended: done
task retry_mended() {
  for (int round = 0; round < 2; ++round)
    co_await serve();
  std::printf(" done");
}

// Writes once it is let go, unless it has been cancelled by then.
struct slow_write {
  queue go;
  coro::Baton ended;
  bool written = false;

  coro::Task<int> run() {
    SCOPE_EXIT { ended.post(); };
    co_await go.dequeue();
    written = true;
    co_return 0;
  }
  task finish() {
    go.enqueue(0);
    co_await ended;
    std::printf(written ? " written after expiry" : " stopped");
  }
};

// HARM: timeout: written after expiry
task timeout() {
  slow_write write;
  auto running = co_withExecutor(co_await coro::co_current_executor, write.run()).start();
  co_await coro::co_awaitTry(std::move(running).within(10ms));
  // CHECK: :[[@LINE-1]]:49: warning: {{.*}}[async-timeout-drops-handle]
  co_await write.finish();
}

// HARM: timeout-mended: stopped
task timeout_mended() {
  slow_write write;
  co_await coro::co_awaitTry(coro::timeout(write.run(), 10ms));
  co_await write.finish();
}

task cancelled() {
  queue requests;
  coro::AsyncScope scope;
  scope.add(co_withExecutor(co_await coro::co_current_executor, serve()));
  co_await requests.dequeue();
  // CHECK: :[[@LINE-1]]:3: remark: {{.*}}[async-skipped-close]
  co_await scope.joinAsync();
}

// HARM: cancelled-mended: joined
task cancelled_mended() {
  queue requests;
  coro::AsyncScope scope;
  scope.add(co_withExecutor(co_await coro::co_current_executor, serve()));
  const auto request = co_await coro::co_awaitTry(requests.dequeue());
  co_await scope.joinAsync();
  std::printf(request.hasException() ? " joined" : " served");
}

std::function<void()> cancelling(task (*body)()) {
  return [=] {
    folly::CancellationSource source;
    source.requestCancellation();
    coro::blockingWait(coro::co_awaitTry(coro::co_withCancellation(source.getToken(), body())));
  };
}

std::function<void()> running(task (*body)()) {
  return [=] { coro::blockingWait(body()); };
}

int main(int argc, char **argv) {
  folly::SingletonVault::singleton()->registrationComplete();
  return run_named(argc, argv,
                   {{"queues", running(queues)}, {"queues-mended", running(queues_mended)},
                    {"lock", running(lock)}, {"lock-mended", running(lock_mended)},
                    {"spawn", running(spawn)}, {"spawn-mended", running(spawn_mended)},
                    {"retry", running(retry)}, {"retry-mended", running(retry_mended)},
                    {"timeout", running(timeout)}, {"timeout-mended", running(timeout_mended)},
                    {"cancelled", cancelling(cancelled)},
                    {"cancelled-mended", cancelling(cancelled_mended)}});
}
