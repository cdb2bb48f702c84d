#include "fixture.h"

#include <malloc.h>

namespace awaitlint::rt::test {
namespace {

std::size_t heap_in_use() {
  const auto heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
}

Task<> idle(CancellationToken stop) { co_await stop.cancelled(); }

TEST(Footprint, AnIdleTaskTakesUnderOneKibibyte) {
  if (heap_in_use() == 0)
    GTEST_SKIP() << "a sanitizer has replaced malloc";
  run_on(options_for(SchedulerKind::current_thread), []() -> Task<> {
    constexpr std::size_t tasks = 100'000;
    const CancellationToken stop;
    const std::size_t before = heap_in_use();
    for (std::size_t count = 0; count < tasks; ++count)
      spawn(idle(stop));
    co_await yield_now();
    const std::size_t each = (heap_in_use() - before) / tasks;
    RecordProperty("bytes_per_task", static_cast<int>(each));
    EXPECT_EQ(current_executor().metrics().live_tasks, tasks);
    EXPECT_LT(each, 1024U);
  });
}

} // namespace
} // namespace awaitlint::rt::test
