#include "fixture.h"
#include "probes.h"

#include <vector>

namespace awaitlint::rt::test {
namespace {

SUITE_ON_EVERY_SCHEDULER(Spawn);

Task<> send_later(oneshot::Sender<int> sender) {
  co_await sleep(1ms);
  sender.send(9).value();
}

TEST_P(Spawn, ADroppedHandleDetaches) {
  run([]() -> Task<> {
    auto channel = oneshot::channel<int>();
    spawn(send_later(std::move(channel.first)));
    EXPECT_EQ(co_await channel.second, 9);
  });
}

TEST_P(Spawn, KeepsACoroutineLambdasCaptures) {
  run([]() -> Task<> {
    auto handle = spawn([text = std::string(100, 'x')]() -> Task<std::size_t> {
      co_await yield_now();
      co_return text.size();
    });
    EXPECT_EQ((co_await handle).value(), 100U);
  });
}

TEST_P(Spawn, JoiningAnAbortedTaskComesAfterItsDestructors) {
  run([]() -> Task<> {
    Census census;
    JoinHandle<int> handle = spawn(forever(census.token()));
    co_await yield_now();
    handle.abort();
    const JoinResult<int> outcome = co_await handle;
    EXPECT_EQ(census.alive(), 0);
    EXPECT_TRUE(outcome.error().is_cancelled());
    EXPECT_THROW((void)outcome.value(), TaskCancelled);
  });
}

Task<int> abort_self(oneshot::Receiver<AbortHandle> self, bool suspend,
                     int& steps) {
  const std::optional<AbortHandle> handle = co_await self;
  handle->abort();
  ++steps;
  if (suspend)
    co_await yield_now();
  co_return ++steps;
}

TEST_P(Spawn, AnAbortTakesEffectOnlyAtASuspension) {
  for (const bool suspend : {false, true}) {
    run([suspend]() -> Task<> {
      int steps = 0;
      auto channel = oneshot::channel<AbortHandle>();
      auto handle =
          spawn(abort_self(std::move(channel.second), suspend, steps));
      channel.first.send(handle.abort_handle()).value();
      const JoinResult<int> outcome = co_await handle;
      EXPECT_EQ(outcome.has_value(), !suspend);
      EXPECT_EQ(steps, suspend ? 1 : 2);
    });
  }
}

TEST_P(Spawn, AbortOnDropAborts) {
  run([]() -> Task<> {
    Census census;
    JoinHandle<int> handle = spawn(forever(census.token()));
    const AbortHandle observer = handle.abort_handle();
    AbortOnDrop<int> guard(std::move(handle));
    EXPECT_FALSE(observer.is_finished());
    guard = AbortOnDrop<int>(spawn(ready(2)));
    while (!observer.is_finished())
      co_await yield_now();
    EXPECT_EQ(census.alive(), 0);
    EXPECT_EQ((co_await guard).value(), 2);
  });
}

Task<Result<int>> refuse() {
  co_return std::make_error_code(std::errc::io_error);
}

TEST_P(Spawn, JoiningHasTwoLayersOfFailure) {
  run([]() -> Task<> {
    const JoinResult<int> threw = co_await spawn(fail_after(0ms));
    EXPECT_FALSE(threw.error().is_cancelled());
    EXPECT_THROW((void)threw.value(), Failure);

    const JoinResult<Result<int>> refused = co_await spawn(refuse());
    EXPECT_EQ(refused.value().error(), std::errc::io_error);
  });
}

TEST_P(Spawn, AnExceptionThatNobodyTakesGoesToTheHandler) {
  auto channel = mpsc::channel<unsigned>(2);
  RuntimeOptions reporting = options();
  reporting.on_unhandled_exception = [&](std::exception_ptr thrown,
                                         std::source_location where) {
    EXPECT_THROW(std::rethrow_exception(thrown), Failure);
    channel.first.try_send(where.line()).value();
  };
  run_on(reporting, [&]() -> Task<> {
    const unsigned line = __LINE__ + 1;
    spawn(fail_after(1ms));
    EXPECT_EQ(co_await channel.second.recv(), line);

    JoinHandle<int> dropped_late = spawn(fail_after(0ms));
    while (!dropped_late.is_finished())
      co_await yield_now();
    EXPECT_EQ(channel.second.size(), 0U);
    dropped_late.detach();
    EXPECT_EQ(channel.second.size(), 1U);
  });
}

TEST(SpawnedTask, TheDefaultHandlerPrintsTheException) {
  testing::internal::CaptureStderr();
  Runtime runtime({.scheduler = SchedulerKind::simulation});
  runtime.spawn(fail_after(1ms));
  runtime.block_on(sleep(2ms));
  EXPECT_THAT(testing::internal::GetCapturedStderr(),
              HasSubstr(Failure().what()));
}

TEST(SpawnedTask, NeedsATaskToSpawnIt) {
  EXPECT_THROW(spawn(ready(1)), UsageError);
}

SUITE_ON_EVERY_SCHEDULER(JoinSets);

TEST(JoinSet, KeepsFinishedTasksAndYieldsThemInCompletionOrder) {
  simulate([]() -> Task<> {
    JoinSet<int> set;
    for (const int delay : {3, 1, 4, 2})
      set.spawn(after(delay * 1ms, delay));
    co_await sleep(1s);
    EXPECT_EQ(set.size(), 4U);

    std::vector<int> order;
    while (const auto outcome = co_await set.join_next())
      order.push_back(outcome->value());
    EXPECT_THAT(order, ElementsAre(1, 2, 3, 4));
  });
}

TEST(JoinSet, LosesNoTaskToACancelledJoin) {
  simulate([]() -> Task<> {
    JoinSet<int> set;
    set.spawn(after(10ms, 1));
    EXPECT_FALSE(co_await timeout(1ms, set.join_next()));
    const auto outcome = co_await set.join_next();
    EXPECT_EQ(outcome->value(), 1);
  });
}

TEST_P(JoinSets, AbortTheirTasksWhenDropped) {
  run([]() -> Task<> {
    Census census;
    {
      JoinSet<int> set;
      set.spawn(forever(census.token()));
      set.spawn(forever(census.token()));
      co_await yield_now();
      EXPECT_EQ(census.alive(), 2);
    }
    while (current_executor().metrics().live_tasks != 0)
      co_await yield_now();
    EXPECT_EQ(census.alive(), 0);
  });
}

TEST_P(JoinSets, WaitForTheirTasksAtShutdown) {
  run([]() -> Task<> {
    Census census;
    JoinSet<int> set;
    for (int task = 0; task < 500; ++task)
      set.spawn(forever(census.token()));
    co_await set.shutdown();
    EXPECT_EQ(census.alive(), 0);
    EXPECT_TRUE(set.empty());
  });
}

} // namespace
} // namespace awaitlint::rt::test
