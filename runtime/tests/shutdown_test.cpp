#include "fixture.h"
#include "probes.h"

#include <latch>
#include <thread>

namespace awaitlint::rt::test {
namespace {

SUITE_ON_EVERY_SCHEDULER(Shutdown);
SUITE_ON_REAL_SCHEDULERS(RealShutdown);

Task<int> work_then_drain(mpsc::Receiver<int> jobs, CancellationToken stop) {
  int sum = 0;
  for (;;) {
    const auto event = co_await select(stop.cancelled(), jobs.recv());
    if (event.index() == 0)
      break;
    sum += std::get<1>(event).value_or(0);
  }
  jobs.close();
  while (const auto job = co_await jobs.recv())
    sum += *job;
  co_return sum;
}

TEST_P(Shutdown, InOrderLosesNoJob) {
  Runtime runtime(options());
  runtime.block_on([]() -> Task<> {
    auto channel = mpsc::channel<int>(8);
    const CancellationToken stop;
    auto worker = spawn(work_then_drain(std::move(channel.second), stop));
    for (int job = 1; job <= 100; ++job)
      EXPECT_TRUE(co_await channel.first.send(job));
    channel.first.close();
    stop.cancel();
    EXPECT_EQ((co_await worker).value(), 5050);
  });
  EXPECT_EQ(runtime.metrics().live_tasks, 0U);
  runtime.shutdown();
  EXPECT_THROW(runtime.block_on(ready(1)), UsageError);
}

Task<int> spawn_when_destroyed(Census& census) {
  const std::shared_ptr<void> local(
      nullptr, [&](void*) { spawn(forever(census.token())); });
  co_return co_await forever(census.token());
}

TEST_P(Shutdown, CancelsTheTasksThatAreLeftAndThoseTheySpawn) {
  Census census;
  Runtime runtime(options());
  const JoinHandle<int> handle = runtime.spawn(spawn_when_destroyed(census));
  runtime.block_on([&]() -> Task<> {
    while (census.alive() == 0)
      co_await yield_now();
  });
  runtime.shutdown();
  EXPECT_EQ(census.alive(), 0);
  EXPECT_TRUE(handle.is_finished());
}

TEST_P(RealShutdown, WaitsForABlockingCallThatHasStarted) {
  bool finished = false;
  const Notify started;
  run([&]() -> Task<> {
    spawn_blocking([&] {
      started.notify_one();
      std::this_thread::sleep_for(5ms);
      finished = true;
    });
    co_await started.notified();
  });
  EXPECT_TRUE(finished);
}

TEST(Metrics, GiveLiveTasksAndTheAgeOfTheOldest) {
  simulate([]() -> Task<> {
    const Executor executor = current_executor();
    EXPECT_EQ(executor.metrics().oldest_task_age, 0ms);
    spawn(after(10ms, 0));
    EXPECT_THAT(executor.metrics().worker_queue_depths, ElementsAre(1));
    co_await sleep(4ms);
    spawn(after(10ms, 0));
    co_await sleep(3ms);
    EXPECT_EQ(executor.metrics().live_tasks, 2U);
    EXPECT_EQ(executor.metrics().oldest_task_age, 7ms);
    co_await sleep(5ms);
    EXPECT_EQ(executor.metrics().live_tasks, 1U);
    EXPECT_EQ(executor.metrics().oldest_task_age, 8ms);
  });
}

TEST(Metrics, GiveTheDepthsOfAWorkerPoolsQueues) {
  Runtime runtime({.scheduler = SchedulerKind::multi_thread, .workers = 1});
  runtime.block_on([&]() -> Task<> {
    spawn(ready(1));
    spawn(ready(2));
    std::thread([&] { runtime.spawn(ready(3)); }).join();
    EXPECT_THAT(runtime.metrics().worker_queue_depths, ElementsAre(2));
    EXPECT_EQ(runtime.metrics().shared_queue_depth, 1U);
    co_return;
  });
}

} // namespace
} // namespace awaitlint::rt::test
