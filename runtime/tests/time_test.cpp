#include "fixture.h"
#include "probes.h"

#include <algorithm>
#include <thread>
#include <vector>

namespace awaitlint::rt::test {
namespace {

SUITE_ON_EVERY_SCHEDULER(Timers);
SUITE_ON_REAL_SCHEDULERS(RealTimers);

TEST_P(Timers, NeverEndEarly) {
  run([]() -> Task<> {
    const Instant start = now();
    co_await sleep(2ms);
    EXPECT_GE(now(), start + 2ms);
    co_await sleep_until(start + 5ms);
    EXPECT_GE(now(), start + 5ms);
  });
}

TEST_P(Timers, AnEarlierOneOvertakesOneThatIsSet) {
  run([]() -> Task<> {
    const auto winner =
        co_await select_biased(sleep(Duration::max()), sleep(1h), sleep(1ms));
    EXPECT_EQ(winner.index(), 2U);
  });
}

static_assert(ClampedDuration(2s) == 2s);
static_assert(ClampedDuration(std::chrono::hours::max()) == Duration::max());
static_assert(ClampedDuration(std::chrono::hours::min()) == Duration::min());
static_assert(
    ClampedDuration(std::chrono::duration<std::uint64_t, std::nano>::max()) ==
    Duration::max());

TEST_P(Timers, TheLongestOfACoarseDurationIsNoLimit) {
  run([]() -> Task<> {
    using std::chrono::seconds;
    using CoarseInstant = std::chrono::time_point<Instant::clock, seconds>;
    EXPECT_TRUE(co_await timeout(seconds::max(), sleep(2ms)));
    EXPECT_TRUE(co_await timeout_at(CoarseInstant::max(), sleep(2ms)));
    EXPECT_FALSE(co_await timeout(2ms, sleep(seconds::max())));
    EXPECT_FALSE(co_await timeout(2ms, sleep_until(CoarseInstant::max())));
    EXPECT_FALSE(co_await timeout(seconds::min(), sleep(1h)));

    Interval once = interval(seconds::max());
    co_await once.tick();
    EXPECT_FALSE(co_await timeout(2ms, once.tick()));
  });
}

TEST_P(Timers, NeedTheirDriver) {
  RuntimeOptions without = options();
  without.enable_time = false;
  EXPECT_THAT([&] { Runtime(without).block_on(sleep(1ms)); },
              testing::ThrowsMessage<UsageError>(HasSubstr("enable_time")));
}

TEST(Timer, ManyFireAtTheirDeadlinesWhileOthersAreWithdrawn) {
  simulate([]() -> Task<> {
    FutureSet<std::optional<int>> timers;
    for (int index = 0; index < 101; ++index) {
      const int delay = 1 + index * 37 % 101;
      timers.push(timeout(delay * 1ms, after(50ms + 500us, delay)));
    }
    for (int tick = 1; tick <= 101; ++tick) {
      const auto outcome = co_await timers.next();
      EXPECT_EQ(outcome->has_value(), tick > 50);
      EXPECT_EQ(now(), Instant(std::min<Duration>(tick * 1ms, 50ms + 500us)));
    }
  });
}

TEST(Interval, TicksAtAFixedRateAndSkipsMissedTicks) {
  simulate([]() -> Task<> {
    Interval ticks = interval(10ms);
    EXPECT_EQ(co_await ticks.tick(), Instant(0ms));
    EXPECT_FALSE(co_await timeout(3ms, ticks.tick()));
    EXPECT_EQ(co_await ticks.tick(), Instant(10ms));
    co_await sleep(35ms);
    EXPECT_EQ(co_await ticks.tick(), Instant(20ms));
    EXPECT_EQ(co_await ticks.tick(), Instant(50ms));
  });
  EXPECT_THROW(interval(0ms), UsageError);
}

TEST(Timeout, DestroysAnOwnedOperandAndKeepsALentOne) {
  simulate([]() -> Task<> {
    Census census;
    EXPECT_EQ(co_await timeout(2ms, after(1ms, 7)), 7);
    auto expiring = timeout(1ms, forever(census.token()));
    EXPECT_FALSE(co_await expiring);
    EXPECT_EQ(census.alive(), 0);

    Task<int> lent = after(10ms, 8);
    EXPECT_FALSE(co_await timeout_at(Instant(5ms), lent));
    EXPECT_EQ(now(), Instant(5ms));
    EXPECT_EQ(co_await timeout(1s, lent), 8);
    EXPECT_EQ(now(), Instant(12ms));
  });
}

Task<int> block_for(Duration time) {
  std::this_thread::sleep_for(time);
  co_return 1;
}

TEST_P(RealTimers, ATimeoutCannotInterruptCodeThatDoesNotSuspend) {
  run([]() -> Task<> { EXPECT_EQ(co_await timeout(1ms, block_for(5ms)), 1); });
}

TEST_P(Timers, ATimeoutPassesAnExceptionOn) {
  run([]() -> Task<> {
    EXPECT_THROW(co_await timeout(1h, fail_after(1ms)), Failure);
  });
}

} // namespace
} // namespace awaitlint::rt::test
