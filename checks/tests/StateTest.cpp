//===--- StateTest.cpp - Tests of each check's state ----------------------===//
//
// A mark prints as its type and then its members, in the order in which the
// check declares them.
//
//===----------------------------------------------------------------------===//

#include "checks/tests/Sample.h"
#include <gmock/gmock.h>

namespace awaitlint {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::Not;
using testing::SizeIs;
using testing::StartsWith;

namespace {

TEST(LockAcrossAwait, FollowsAGuardThroughMovesAndCallees) {
  Sample Code(R"(
    std::mutex mutex;
    void release(std::unique_lock<std::mutex> &guard) { guard.unlock(); }
    task<> run() {
      std::unique_lock first(mutex);
      point();
      auto second = std::move(first);
      point();
      release(second);
      point();
      co_return;
    })");
  const auto *Check = "lock-across-await";
  EXPECT_THAT(Code.marksAt(Check, 0),
              ElementsAre(StartsWith("held first @mutex")));
  EXPECT_THAT(Code.marksAt(Check, 1),
              ElementsAre(StartsWith("held second @mutex")));
  EXPECT_THAT(Code.marksAt(Check, 2), IsEmpty());
}

TEST(LockAcrossAwait, FollowsRecursionToAFixedPoint) {
  Sample Code(R"(
    std::mutex mutex;
    void odd();
    void even() { if (flag()) odd(); }
    void odd() { if (flag()) mutex.lock(); else even(); }
    task<> run() { even(); point(); co_return; })");
  EXPECT_THAT(Code.marksAt("lock-across-await"),
              ElementsAre(StartsWith("held @mutex")));
}

TEST(AwaitAfterCompletion, ATaskIsSpentUntilItIsReplaced) {
  Sample Code(R"(
    task<> run() {
      task<> work = sleep(1);
      point();
      co_await work;
      point();
      work = sleep(2);
      point();
      co_await work;
    })");
  const auto *Check = "await-after-completion";
  EXPECT_THAT(Code.marksAt(Check, 0), IsEmpty());
  EXPECT_THAT(Code.marksAt(Check, 2), IsEmpty());
  Sample Again(R"(
    task<> run(task<> work) { co_await work; point(); co_await work; })");
  EXPECT_THAT(Again.marksAt(Check), ElementsAre(StartsWith("spent param1")));
}

TEST(DanglingBorrow, OnlyAWaitThatTheTaskCanEndIsAJoin) {
  Sample Code(R"(
    task<> fill(int &total) { co_await sleep(1); ++total; }
    task<> other();
    task<> run() {
      int total = 0;
      job<> running = spawn(fill(total));
      co_await sleep(9);
      co_await spawn(other());
      point();
      co_await running;
      point();
    })");
  EXPECT_THAT(Code.marksAt("dangling-borrow", 0),
              ElementsAre(StartsWith("borrow total running")));
  EXPECT_THAT(Code.marksAt("dangling-borrow", 1), IsEmpty());
}

TEST(DanglingBorrow, AnExceptionEndsTheOwnerButNotTheBorrow) {
  Sample Code(R"(
    task<> fill(int &total) { co_await sleep(1); ++total; }
    task<> run() {
      int total = 0;
      job<> running = spawn(fill(total));
      if (flag())
        throw io_error();
      co_await running;
    })");
  EXPECT_THAT(Code.findings("dangling-borrow"), SizeIs(1));
}

TEST(CancelUnsafeSelect, ALossLastsUntilTheStreamIsClosed) {
  Sample Code(R"(
    task<> run(socket &peer, std::span<char> buffer) {
      co_await timeout(9, peer.read_exact(buffer));
      point();
      peer.close();
      point();
    })");
  EXPECT_THAT(Code.marksAt("cancel-unsafe-select", 0),
              Contains(StartsWith("loss outer1")));
  EXPECT_THAT(Code.marksAt("cancel-unsafe-select", 1),
              Not(Contains(StartsWith("loss"))));
}

TEST(TimeoutDropsHandle, ALentHandleIsHeldUntilItIsAborted) {
  Sample Code(R"(
    task<> work();
    task<> run() {
      job<> running = spawn(work());
      co_await timeout(9, running);
      point();
      running.abort();
      point();
    })");
  EXPECT_THAT(Code.marksAt("timeout-drops-handle", 0),
              ElementsAre("hold running ?"));
  EXPECT_THAT(Code.marksAt("timeout-drops-handle", 1), IsEmpty());
}

TEST(UnboundedSpawn, ATaskRunsUntilItsGroupIsJoined) {
  Sample Code(R"(
    task<> work();
    task<> run() {
      scope group;
      group.spawn(work());
      point();
      co_await group.join();
      point();
    })");
  EXPECT_THAT(Code.marksAt("unbounded-spawn", 0),
              ElementsAre(StartsWith("running group")));
  EXPECT_THAT(Code.marksAt("unbounded-spawn", 1), IsEmpty());
}

TEST(UnboundedSpawn, RecursionIsALoop) {
  Sample Code(R"(
    task<> work(int);
    task<> serve(channel<int> &jobs) {
      spawn(work(co_await jobs.receive()));
      co_await serve(jobs);
    })");
  EXPECT_THAT(Code.findings("unbounded-spawn"), SizeIs(1));
}

TEST(UnboundedSpawn, ACapMustDependOnTheTasks) {
  Sample Code(R"(
    task<> work(int);
    task<> predicate(channel<int> &jobs) {
      for (;;)
        if (const int id = co_await jobs.receive(); flag())
          spawn(work(id));
    }
    task<> sometimes(channel<int> &jobs, scope &group) {
      for (;;) {
        group.spawn(work(co_await jobs.receive()));
        if (flag())
          co_await group.wait_one();
      }
    })");
  EXPECT_THAT(Code.findings("unbounded-spawn"), SizeIs(2));
}

TEST(Futurelock, ALoserIsParkedUntilItIsAwaited) {
  Sample Code(R"(
    task<> run(semaphore &slots) {
      task<permit> request = slots.acquire();
      co_await timeout(9, request);
      point();
      co_await request;
      point();
    })");
  EXPECT_THAT(Code.marksAt("futurelock", 0),
              ElementsAre("parked outer1 request"));
  EXPECT_THAT(Code.marksAt("futurelock", 1), IsEmpty());
}

TEST(ThreadLocalAcrossAwait, APointerGoesStaleAtASuspension) {
  Sample Code(R"(
    thread_local int depth;
    task<> run() {
      int *level = &depth;
      point();
      co_await sleep(1);
      point();
    })");
  const auto *Check = "thread-local-across-await";
  EXPECT_THAT(Code.marksAt(Check, 0),
              ElementsAre("localpointer level @depth 0"));
  EXPECT_THAT(Code.marksAt(Check, 1),
              ElementsAre("localpointer level @depth 1"));
}

TEST(CallWithoutReady, AServiceIsFreshThenReadyThenCalled) {
  Sample Code(R"(
    struct service {
      AWAITLINT_ROLE("ready") task<> ready();
      AWAITLINT_ROLE("call") task<> call();
    };
    task<> run(service &backend) {
      point();
      co_await backend.ready();
      point();
      co_await backend.call();
      point();
    })");
  const auto *Check = "call-without-ready";
  EXPECT_THAT(Code.marksAt(Check, 0), ElementsAre("service outer1 1"));
  EXPECT_THAT(Code.marksAt(Check, 1), ElementsAre("service outer1 3"));
  EXPECT_THAT(Code.marksAt(Check, 2), ElementsAre("service outer1 2"));
}

TEST(BlockingCall, AnArgumentCanRuleTheCallOut) {
  Sample Code(R"(
    AWAITLINT_ROLE("blocks") void stall();
    void flush(bool waits) { if (waits) stall(); }
    void hurry() { flush(false); }
    void linger() { flush(true); }
    task<> run() { hurry(); linger(); co_return; })");
  EXPECT_THAT(Code.findings("blocking-call"),
              ElementsAre(StartsWith("'linger' blocks")));
}

TEST(DiscardedTask, OnePathThatAwaitsIsEnough) {
  Sample Code(R"(
    task<> used(), unused();
    task<> run() {
      task<> first = used(), second = unused();
      if (flag())
        co_await first;
    })");
  EXPECT_THAT(Code.findings("discarded-task"),
              ElementsAre(StartsWith("the result of 'unused'")));
}

} // namespace

} // namespace awaitlint
