#include "fixture.h"
#include "probes.h"

#include <vector>

namespace awaitlint::rt::test {
namespace {

SUITE_ON_EVERY_SCHEDULER(Sync);

TEST_P(Sync, NobodyOvertakesASemaphoresWaiter) {
  run([]() -> Task<> {
    const Semaphore semaphore(1);
    std::optional large(semaphore.acquire(2));
    Acquire small = semaphore.acquire();
    EXPECT_FALSE(co_await poll_once(*large));
    EXPECT_FALSE(co_await poll_once(small));
    EXPECT_FALSE(semaphore.try_acquire());
    large.reset();
    EXPECT_TRUE(co_await poll_once(small));
  });
}

Task<> hold([[maybe_unused]] Permit permit, Notify release) {
  co_await release.notified();
}

TEST_P(Sync, APermitMovesIntoATaskAndComesBackAtItsEnd) {
  run([]() -> Task<> {
    const Semaphore semaphore(3);
    const Notify release;
    Permit permit = co_await semaphore.acquire(2);
    auto holder = spawn(hold(std::move(permit), release));
    EXPECT_EQ(semaphore.available_permits(), 1U);
    release.notify_one();
    EXPECT_TRUE(co_await holder);
    EXPECT_EQ(semaphore.available_permits(), 3U);
  });
}

TEST_P(Sync, AWaiterKeepsItsPlaceWhenMovedAndPassesItOnWhenCancelled) {
  run([]() -> Task<> {
    Mutex mutex;
    MutexGuard guard = co_await mutex.lock();
    Acquire first = mutex.lock();
    Acquire second = mutex.lock();
    co_await poll_once(first);
    co_await poll_once(second);
    std::optional moved(std::move(first));
    guard.release();
    EXPECT_FALSE(co_await poll_once(second));
    moved.reset();
    EXPECT_TRUE(co_await poll_once(second));
  });
}

Task<> queue_up(Mutex& mutex, int number, std::vector<int>& order) {
  co_await sleep(number * 1ms);
  const MutexGuard guard = co_await mutex.lock();
  order.push_back(number);
  co_await sleep(10ms);
  order.push_back(-number);
}

TEST(Mutex, IsFairAndCanBeHeldAcrossAnAwait) {
  simulate([]() -> Task<> {
    Mutex mutex;
    std::vector<int> order;
    for (const int number : {2, 3, 1})
      spawn(queue_up(mutex, number, order));
    co_await sleep(5ms);
    EXPECT_FALSE(mutex.try_lock());
    co_await sleep(1s);
    EXPECT_THAT(order, ElementsAre(1, -1, 2, -2, 3, -3));
  });
}

TEST_P(Sync, NotifyStoresOneNotification) {
  run([]() -> Task<> {
    const Notify notify;
    notify.notify_one();
    notify.notify_one();
    EXPECT_TRUE(co_await timeout(0ms, notify.notified()));
    EXPECT_FALSE(co_await timeout(0ms, notify.notified()));
  });
}

TEST_P(Sync, ACancelledWaiterPassesItsNotificationOn) {
  run([]() -> Task<> {
    const Notify notify;
    std::optional first(notify.notified());
    Notified second = notify.notified();
    co_await poll_once(*first);
    co_await poll_once(second);
    notify.notify_one();
    EXPECT_FALSE(co_await poll_once(second));
    first.reset();
    EXPECT_TRUE(co_await poll_once(second));
  });
}

TEST_P(Sync, NotifyAllEndsOnlyTheWaitsMadeSoFar) {
  run([]() -> Task<> {
    const Notify notify;
    auto waiting = spawn(notify.notified());
    std::optional cancelled(notify.notified());
    co_await poll_once(*cancelled);
    Notified unpolled = notify.notified();
    co_await sleep(1ms);
    notify.notify_all();
    cancelled.reset();
    co_await join(waiting, unpolled);
    EXPECT_FALSE(co_await timeout(0ms, notify.notified()));
  });
}

TEST_P(Sync, CancellationReachesDescendantsOnly) {
  run([]() -> Task<> {
    const CancellationToken root;
    const CancellationToken grandchild = root.child_token().child_token();
    for (int count = 0; count < 100; ++count)
      root.child_token().cancel();
    EXPECT_FALSE(root.is_cancelled());

    auto waiting = spawn(grandchild.cancelled());
    EXPECT_FALSE(co_await timeout(1ms, waiting));
    root.cancel();
    EXPECT_TRUE(co_await waiting);
    EXPECT_TRUE(root.child_token().is_cancelled());
  });
}

} // namespace
} // namespace awaitlint::rt::test
