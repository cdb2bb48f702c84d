//===--- CoreTest.cpp - Tests of the shared facts -------------------------===//

#include "checks/core/Range.h"
#include "checks/core/Summaries.h"
#include "checks/tests/Sample.h"
#include "llvm/ADT/Sequence.h"
#include <gtest/gtest.h>

namespace awaitlint {

namespace {

TEST(Liveness, EndsAtTheLastReadButLastsRoundALoop) {
  Sample Code(R"(
    void use(int);
    task<> run() {
      int once = flag(), often = flag();
      point();
      use(once);
      while (flag()) {
        use(often);
        point();
      }
      point();
      co_return;
    })");
  EXPECT_TRUE(Code.isLiveAt("once", 0));
  EXPECT_FALSE(Code.isLiveAt("once", 1));
  EXPECT_TRUE(Code.isLiveAt("often", 1));
  EXPECT_FALSE(Code.isLiveAt("often", 2));
}

TEST(Control, ABranchDecidesUpToWhereItsArmsMeet) {
  Sample Code(R"(
    task<> meets() { if (flag()) point(); point(); co_return; }
    task<> leaves() { if (flag()) co_return; point(); })");
  EXPECT_TRUE(Code.isConditional(0));
  EXPECT_FALSE(Code.isConditional(1));
  EXPECT_TRUE(Code.isConditional(2));
}

TEST(Flows, OnlyWorkGivesACalleeAnotherFlow) {
  Sample Code(R"(
    task<> plain(int delay) { co_await sleep(delay); }
    task<> wrap(task<> work) { co_await work; }
    task<> run(event &done) {
      co_await plain(1);
      co_await plain(2);
      co_await wrap(sleep(1));
      co_await wrap(done.wait());
    })");
  EXPECT_EQ(Code.countFlows("plain"), 1U);
  EXPECT_EQ(Code.countFlows("wrap"), 3U);
}

TEST(Summaries, ACycleGrowsToAFixedPoint) {
  // Each of 0, 1 and 2 reaches the next, and so all three.
  Summaries<unsigned, unsigned> Reach;
  const std::function<unsigned(unsigned)> ReachOf = [&](unsigned Node) {
    return Reach.get(Node, [&](unsigned &Known) {
      const unsigned Next = (1U << Node) | ReachOf((Node + 1) % 3);
      return std::exchange(Known, Next) != Next;
    });
  };
  for (const unsigned Node : {0, 1, 2})
    EXPECT_EQ(ReachOf(Node), 0b111U);
}

TEST(Range, AgreesWithSetsOfSmallNumbers) {
  using enum Relation;
  std::vector<Range> Ranges = {Range()};
  for (const unsigned Round : {0, 1, 2})
    for (const Range Each : std::vector(Ranges.begin() + Round, Ranges.end()))
      for (const Relation Holds : {NE, LT, GE})
        for (const int Value : {-1, 0, 2})
          if (const auto Part = Each.where(Holds, Value);
              Part && !llvm::is_contained(Ranges, *Part))
            Ranges.push_back(*Part);

  for (const Range &Left : Ranges)
    for (const Range &Right : Ranges)
      for (const int Value : llvm::seq(-3, 5)) {
        const bool InLeft = Left.contains(Value);
        const bool InRight = Right.contains(Value);
        const std::optional<Range> Both = Left.meet(Right);
        const std::optional<Range> Either = Left.unitedWith(Right);
        ASSERT_TRUE(!(InLeft || InRight) || Left.join(Right).contains(Value));
        ASSERT_TRUE(!(InLeft && InRight) || (Both && Both->contains(Value)));
        ASSERT_TRUE(!Either || Either->contains(Value) == (InLeft || InRight));
        ASSERT_TRUE(!Left.includes(Right) || InLeft || !InRight);
      }
}

} // namespace

} // namespace awaitlint
