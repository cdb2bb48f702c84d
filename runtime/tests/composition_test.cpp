#include "fixture.h"
#include "probes.h"

#include <array>
#include <vector>

namespace awaitlint::rt::test {
namespace {

SUITE_ON_EVERY_SCHEDULER(Composition);

TEST(Join, RunsItsOperandsTogetherWithinOneTask) {
  simulate([]() -> Task<> {
    auto all = join(after(3ms, 1), sleep(1ms), after(2ms, 3));
    co_await poll_once(all);
    EXPECT_EQ(current_executor().metrics().live_tasks, 0U);
    EXPECT_EQ(co_await all, std::tuple(1, std::monostate(), 3));
    EXPECT_EQ(now(), Instant(3ms));
  });
}

TEST(Join, WaitsForAllBeforeItThrows) {
  simulate([]() -> Task<> {
    EXPECT_THROW(co_await join(fail_after(1ms), sleep(5ms)), Failure);
    EXPECT_EQ(now(), Instant(5ms));
  });
}

Task<Result<int>> succeed_after(Duration delay,
                                [[maybe_unused]] Census::Token token) {
  co_return co_await after(delay, 1);
}

Task<Result<void>> refuse_after(Duration delay) {
  co_await sleep(delay);
  co_return std::make_error_code(std::errc::io_error);
}

TEST(TryJoin, CancelsTheRestAtTheFirstFailure) {
  simulate([]() -> Task<> {
    Census census;
    auto throwing = try_join(forever(census.token()), fail_after(1ms));
    EXPECT_THROW(co_await throwing, Failure);
    EXPECT_EQ(census.alive(), 0);

    auto failing =
        try_join(succeed_after(1h, census.token()), refuse_after(1ms));
    EXPECT_EQ((co_await failing).error(), std::errc::io_error);
    EXPECT_EQ(census.alive(), 0);
    EXPECT_EQ(now(), Instant(2ms));

    const auto both = co_await try_join(succeed_after(1ms, nullptr),
                                        succeed_after(2ms, nullptr));
    EXPECT_EQ(both.value(), std::tuple(1, 1));
  });
}

TEST_P(Composition, SelectDestroysAnOwnedLoser) {
  run([]() -> Task<> {
    Census census;
    auto race = select(forever(census.token()), after(1ms, 2));
    const auto winner = co_await race;
    EXPECT_EQ(std::get<1>(winner), 2);
    EXPECT_EQ(census.alive(), 0);
  });
}

TEST_P(Composition, SelectIsFairUnlessBiased) {
  run([]() -> Task<> {
    std::array<int, 3> fair{};
    std::array<int, 3> biased{};
    for (int round = 0; round < 600; ++round) {
      const auto any = co_await select(ready(0), ready(1), ready(2));
      ++fair.at(any.index());
      const auto first = co_await select_biased(ready(0), ready(1), ready(2));
      ++biased.at(first.index());
    }
    EXPECT_THAT(fair, testing::Each(testing::Gt(100)));
    EXPECT_THAT(biased, ElementsAre(600, 0, 0));
  });
}

Task<int> count_steps(int& steps) {
  for (; steps < 3; ++steps)
    co_await sleep(10ms);
  co_return steps;
}

TEST(Select, KeepsALentLoserWhichMakesNoProgress) {
  simulate([]() -> Task<> {
    int steps = 0;
    Task<int> lent = count_steps(steps);
    co_await select(lent, sleep(15ms));
    co_await sleep(1s);
    EXPECT_EQ(steps, 1);
    EXPECT_EQ(co_await lent, 3);
  });
}

Task<int> sum_of_calls() {
  const int first = co_await after(10ms, 1);
  co_return first + co_await after(10ms, 2);
}

TEST(Select, LeavesALentLoserThatIsInACalleeFitToBeAwaited) {
  simulate([]() -> Task<> {
    Task<int> lent = sum_of_calls();
    co_await select(lent, sleep(5ms));
    EXPECT_EQ(co_await lent, 3);
  });
}

TEST(Select, NeverPollsABranchWhoseGuardWasFalse) {
  simulate([]() -> Task<> {
    bool enabled = false;
    auto race =
        select(when(enabled, fail_after(0ms)), when(true, after(1ms, 2)));
    enabled = true;
    const auto winner = co_await race;
    EXPECT_EQ(winner.index(), 1U);
  });
}

bool is_even(int value) { return value % 2 == 0; }

TEST(Select, GoesOnWithoutABranchThatRejectsItsResult) {
  simulate([]() -> Task<> {
    const auto winner = co_await select(matching(after(1ms, 1), is_even),
                                        matching(after(2ms, 2), is_even));
    EXPECT_EQ(std::get<1>(winner), 2);
  });
}

TEST(Select, GivesTheElseResultOrFailsWithEveryBranchDisabled) {
  simulate([]() -> Task<> {
    const auto winner = co_await select(
        when(false, ready(0)), matching(after(1ms, 1), is_even), otherwise(9));
    EXPECT_EQ(std::get<2>(winner), 9);
    EXPECT_THROW(co_await select(when(false, ready(0))), UsageError);
  });
}

TEST(Select, PassesAnExceptionOnAndDestroysTheOthers) {
  simulate([]() -> Task<> {
    Census census;
    auto race = select(forever(census.token()), fail_after(1ms));
    EXPECT_THROW(co_await race, Failure);
    EXPECT_EQ(census.alive(), 0);
  });
}

TEST_P(Composition, ALosingRecvHasTakenNothing) {
  run([]() -> Task<> {
    auto channel = mpsc::channel<int>(1);
    auto receiving = channel.second.recv();
    co_await poll_once(receiving);
    channel.first.try_send(5).value();
    co_await select_biased(ready(0), std::move(receiving));
    EXPECT_EQ(channel.second.try_recv(), 5);
  });
}

Generator<int> multiples(int step, int count,
                         [[maybe_unused]] Census::Token token = nullptr) {
  for (int index = 1; index <= count; ++index)
    co_yield co_await after(step * 1ms, index * step);
}

template <Stream S>
Task<std::vector<int>> collect(S& stream) {
  std::vector<int> items;
  while (const auto item = co_await stream.next())
    items.push_back(*item);
  co_return items;
}

TEST_P(Composition, AGeneratorAwaitsYieldsAndStaysEnded) {
  run([]() -> Task<> {
    Generator<int> stream = multiples(1, 3);
    EXPECT_THAT(co_await collect(stream), ElementsAre(1, 2, 3));
    EXPECT_EQ(co_await stream.next(), std::nullopt);
  });
}

TEST(Generator, SurvivesACancelledNextButNotItsOwnDestruction) {
  simulate([]() -> Task<> {
    Census census;
    {
      Generator<int> stream = multiples(10, 3, census.token());
      EXPECT_FALSE(co_await timeout(5ms, stream.next()));
      EXPECT_EQ(co_await stream.next(), 10);
      EXPECT_EQ(now(), Instant(10ms));
      EXPECT_FALSE(co_await timeout(5ms, stream.next()));
    }
    EXPECT_EQ(census.alive(), 0);
  });
}

Generator<int> yield_then_fail() {
  co_yield 1;
  throw Failure();
}

TEST(Generator, ThrowsOnceAndThenEnds) {
  simulate([]() -> Task<> {
    Generator<int> stream = yield_then_fail();
    EXPECT_EQ(co_await stream.next(), 1);
    EXPECT_THROW(co_await stream.next(), Failure);
    EXPECT_EQ(co_await stream.next(), std::nullopt);
  });
}

TEST(Merge, InterleavesUntilBothStreamsEnd) {
  simulate([]() -> Task<> {
    Generator<int> merged = merge(multiples(3, 4), multiples(5, 2));
    EXPECT_THAT(co_await collect(merged), ElementsAre(3, 5, 6, 9, 10, 12));
  });
}

Task<int> grow(FutureSet<int>& set) {
  co_await sleep(1ms);
  set.push(after(1ms, 2));
  co_return 1;
}

TEST(FutureSet, GrowsWhileItRunsAndYieldsInCompletionOrder) {
  simulate([]() -> Task<> {
    FutureSet<int> set;
    set.push(after(3ms, 3));
    set.push(grow(set));
    EXPECT_THAT(co_await collect(set), ElementsAre(1, 2, 3));
  });
}

Task<int> yield_for_ever([[maybe_unused]] Census::Token token) {
  for (;;)
    co_await yield_now();
}

TEST_P(Composition, AFutureSetOutlivesAFailureAndABusyMember) {
  run([]() -> Task<> {
    Census census;
    {
      FutureSet<int> set;
      set.push(yield_for_ever(census.token()));
      set.push(fail_after(1ms));
      EXPECT_THROW(co_await set.next(), Failure);
      EXPECT_FALSE(co_await timeout(1ms, set.next()));
      EXPECT_EQ(set.size(), 1U);
    }
    EXPECT_EQ(census.alive(), 0);
  });
}

} // namespace
} // namespace awaitlint::rt::test
