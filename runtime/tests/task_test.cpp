#include "fixture.h"
#include "probes.h"

#include <vector>

namespace awaitlint::rt::test {
namespace {

constexpr int million = 1'000'000;

SUITE_ON_EVERY_SCHEDULER(Tasks);

Task<> set(bool& flag) {
  flag = true;
  co_return;
}

TEST_P(Tasks, DoNothingUntilAwaited) {
  run([]() -> Task<> {
    bool ran = false;
    Task<> task = set(ran);
    co_await yield_now();
    EXPECT_FALSE(ran);
    co_await task;
    EXPECT_TRUE(ran);
  });
}

TEST_P(Tasks, GiveMoveOnlyValuesAndExceptionsToTheCaller) {
  run([]() -> Task<> {
    const auto make = []() -> Task<std::unique_ptr<int>> {
      co_return std::make_unique<int>(7);
    };
    const std::unique_ptr<int> value = co_await make();
    EXPECT_EQ(*value, 7);
    EXPECT_THROW(co_await fail_after(0ms), Failure);
  });
}

TEST(Task, OwnsItsParametersBeforeItStarts) {
  Census census;
  {
    const Task<int> task = forever(census.token());
    EXPECT_EQ(census.alive(), 1);
  }
  EXPECT_EQ(census.alive(), 0);
}

Task<> nest(int depth, std::vector<int>& order) {
  const std::shared_ptr<void> local(
      nullptr, [&order, depth](void*) { order.push_back(depth); });
  if (depth == 0)
    co_await forever();
  else
    co_await nest(depth - 1, order);
}

TEST_P(Tasks, AreCancelledInnermostFirstWhenDestroyed) {
  run([]() -> Task<> {
    std::vector<int> order;
    {
      Task<> task = nest(2, order);
      co_await poll_once(task);
      EXPECT_THAT(order, IsEmpty());
    }
    EXPECT_THAT(order, ElementsAre(0, 1, 2));
  });
}

TEST(Task, WithdrawsItsTimerWhenDestroyed) {
  Runtime runtime(options_for(SchedulerKind::simulation));
  Instant last;
  const auto body = [&]() -> Task<> {
    co_await timeout(1ms, after(1h, 0));
    const std::shared_ptr<void> local(nullptr, [&](void*) { last = now(); });
    co_await forever();
  };
  // A timer that was left behind would move the clock before the deadlock.
  EXPECT_THROW(runtime.block_on(body), Deadlock);
  EXPECT_EQ(last, Instant(1ms));
}

Task<int> await_lent(Task<int>& task) { co_return co_await task; }

TEST(Task, SurvivesACancelledCallerThatBorrowedIt) {
  simulate([]() -> Task<> {
    Task<int> task = after(10ms, 5);
    const auto early = co_await timeout(1ms, await_lent(task));
    EXPECT_FALSE(early);
    EXPECT_EQ(co_await task, 5);
    EXPECT_EQ(now(), Instant(10ms));
  });
}

Task<int> descend(int depth, Task<int>& bottom) {
  if (depth == 0)
    co_return co_await std::move(bottom);
  if (depth % 2 == 0)
    co_return 1 + co_await descend(depth - 1, bottom);
  Task<int> named = descend(depth - 1, bottom);
  co_return 1 + co_await named;
}

TEST(Task, AMillionNestedAwaitsFinish) {
  Task<int> bottom = after(1ms, 0);
  EXPECT_EQ(Runtime().block_on(descend(million, bottom)), million);
}

TEST(Task, AMillionNestedAwaitsAreCancelled) {
  Census census;
  Task<int> bottom = forever(census.token());
  Runtime runtime(options_for(SchedulerKind::simulation));
  EXPECT_FALSE(runtime.block_on(timeout(1h, descend(million, bottom))));
  EXPECT_EQ(census.alive(), 0);
}

TEST(Task, AMillionAwaitsInARowFinish) {
  const auto count = []() -> Task<int> {
    int sum = 0;
    for (int step = 0; step < million; ++step)
      sum += co_await ready(1);
    co_return sum;
  };
  EXPECT_EQ(Runtime().block_on(count), million);
}

template <class A>
concept AcceptedByTask = requires(Task<>::promise_type& promise, A awaitable) {
  promise.await_transform(std::move(awaitable));
};
static_assert(AcceptedByTask<Sleep> && !AcceptedByTask<std::suspend_always>);

TEST_P(Tasks, ASecondAwaitFailsWithItsLocation) {
  run([]() -> Task<> {
    Task<int> task = ready(1);
    co_await task;
    unsigned line = 0;
    try {
      line = __LINE__ + 1;
      co_await task;
      ADD_FAILURE();
    } catch (const AwaitAfterCompletion& error) {
      EXPECT_EQ(error.where().line(), line);
      EXPECT_THAT(error.what(),
                  HasSubstr("task_test.cpp:" + std::to_string(line)));
    }
  });
}

TEST_P(Tasks, EveryKindOfOneShotFutureRejectsASecondAwait) {
  run([]() -> Task<> {
    JoinHandle<int> handle = spawn(ready(1));
    EXPECT_TRUE(co_await handle);
    EXPECT_THROW((void)co_await handle, AwaitAfterCompletion);

    Sleep pause = sleep(0ms);
    co_await pause;
    EXPECT_THROW(co_await pause, AwaitAfterCompletion);
    EXPECT_THROW(co_await select_biased(ready(1), pause), AwaitAfterCompletion);
    EXPECT_THROW(co_await timeout(1s, pause), AwaitAfterCompletion);

    Task<int> thrower = fail_after(0ms);
    EXPECT_THROW(co_await thrower, Failure);
    EXPECT_THROW(co_await thrower, AwaitAfterCompletion);
  });
}

TEST_P(Tasks, AFuseCanBeAwaitedAgain) {
  run([]() -> Task<> {
    auto fused = fuse(ready(3));
    EXPECT_FALSE(fused.is_finished());
    EXPECT_EQ(co_await fused, 3);
    EXPECT_TRUE(fused.is_finished());
    EXPECT_EQ(co_await fused, std::nullopt);
    const auto winner = co_await select_biased(fused, ready(4));
    EXPECT_EQ(winner.index(), 1U);

    auto thrower = fuse(fail_after(0ms));
    EXPECT_THROW(co_await thrower, Failure);
    EXPECT_EQ(co_await thrower, std::nullopt);
  });
}

} // namespace
} // namespace awaitlint::rt::test
