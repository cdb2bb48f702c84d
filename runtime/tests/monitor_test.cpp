#include "fixture.h"
#include "probes.h"

#include <array>
#include <mutex>
#include <shared_mutex>
#include <vector>

namespace awaitlint::rt::test {
namespace {

class Monitor : public SchedulerTest {
protected:
  /// Names the next line, so that a test can expect it in a chain.
  static unsigned
  next_line(std::source_location here = std::source_location::current()) {
    return here.line() + 1;
  }

  std::vector<std::size_t> counts(HazardKind kind) const {
    std::vector<std::size_t> found;
    for (const Hazard& hazard : monitor.records(kind))
      found.push_back(hazard.count);
    return found;
  }

  /// The lines of the first record of this kind.
  std::vector<unsigned> chain(HazardKind kind) const {
    const Hazard hazard = monitor.records(kind).at(0);
    std::vector<unsigned> lines;
    for (const std::source_location& where : hazard.chain)
      lines.push_back(where.line());
    return lines;
  }

  HazardMonitor monitor;
};

INSTANTIATE_TEST_SUITE_P(, Monitor,
                         testing::Values(SchedulerKind::current_thread,
                                         SchedulerKind::multi_thread,
                                         SchedulerKind::simulation),
                         SchedulerTest::name);

constexpr unsigned body_line = __LINE__ + 7;
Task<> read_frame(Reader& reader, bool saves_header) {
  std::array<char, 2> header{};
  std::array<char, 8> body{};
  (co_await reader.read_exact(header)).value();
  if (saves_header)
    progress_saved();
  (co_await reader.read_exact(body)).value();
}

TEST_P(Monitor, RecordsLostBytesOnlyOnceTheStreamIsUsedAgain) {
  run([this]() -> Task<> {
    Pipe ends = memory_pipe(64);
    EXPECT_TRUE(co_await ends.second.write_all("12345"));
    const unsigned line = next_line();
    co_await timeout(0ms, read_frame(ends.first, false));
    EXPECT_TRUE(co_await ends.second.write_all("6"));
    EXPECT_THAT(monitor.records(), IsEmpty());

    std::array<char, 1> byte{};
    EXPECT_TRUE(co_await ends.first.read_some(byte));
    EXPECT_THAT(counts(HazardKind::lost_progress), ElementsAre(5));
    EXPECT_THAT(chain(HazardKind::lost_progress), ElementsAre(line, body_line));
    EXPECT_THAT(to_string(monitor.records().at(0)),
                testing::MatchesRegex(
                    "lost-progress .*:[0-9]+ .*:[0-9]+ bytes=5 times=1"));
  });
}

TEST_P(Monitor, DoesNotCountProgressThatWasSavedOrLent) {
  run([this]() -> Task<> {
    Pipe ends = memory_pipe(64);
    EXPECT_TRUE(co_await ends.second.write_all("12"));
    co_await timeout(0ms, read_frame(ends.first, true));

    EXPECT_TRUE(co_await ends.second.write_all("12345"));
    Task<> lent = read_frame(ends.first, false);
    co_await poll_once(lent);
    EXPECT_TRUE(co_await ends.second.write_all("67890"));
    co_await lent;
    co_await timeout(0ms, read_frame(ends.first, false));
    EXPECT_THAT(monitor.records(), IsEmpty());
  });
}

TEST_P(Monitor, RecordsATornWrite) {
  run([this]() -> Task<> {
    Pipe ends = memory_pipe(4);
    co_await select_biased(ends.second.write_all("123456"), ready(0));
    co_await timeout(0ms, ends.second.write_all("7"));
    EXPECT_THAT(counts(HazardKind::lost_progress), ElementsAre(4));
  });
}

Task<> write_then_wait(Writer& writer) {
  EXPECT_TRUE(co_await writer.write_all("12"));
  co_await forever();
}

TEST_P(Monitor, AFinishedWriteIsNoLoss) {
  run([this]() -> Task<> {
    Pipe ends = memory_pipe(4);
    co_await timeout(0ms, write_then_wait(ends.second));
    EXPECT_TRUE(co_await ends.second.write_all("3"));
    EXPECT_THAT(monitor.records(), IsEmpty());
  });
}

Task<> receive_three(mpsc::Receiver<int>& receiver) {
  for (int count = 0; count < 3; ++count)
    co_await receiver.recv();
}

TEST_P(Monitor, RecordsItemsLostByAReceiverASenderAndATryJoin) {
  run([this]() -> Task<> {
    auto [sender, receiver] = mpsc::channel<int>(2);
    sender.try_send(1).value();
    sender.try_send(2).value();
    co_await timeout(0ms, sender.send(3));
    co_await timeout(0ms, receive_three(receiver));
    sender.try_send(4).value();
    EXPECT_THROW(co_await try_join(receiver.recv(), fail_after(1ms)), Failure);
    EXPECT_EQ(receiver.try_recv(), std::nullopt);
    EXPECT_THAT(counts(HazardKind::lost_progress), ElementsAre(1, 2, 1));
    EXPECT_EQ(monitor.records().at(0).unit, Quantity::items);
  });
}

TEST_P(Monitor, RecordsWhatALosingJoinHadFinished) {
  run([this]() -> Task<> {
    auto [sender, receiver] = mpsc::channel<int>(1);
    sender.try_send(1).value();
    co_await timeout(0ms, join(receiver.recv(), forever()));
    EXPECT_EQ(receiver.try_recv(), std::nullopt);
    EXPECT_THAT(counts(HazardKind::lost_progress), ElementsAre(1));
  });
}

/// One worker, since a thread lock must be released by the thread that took it.
RuntimeOptions on_one_thread(RuntimeOptions options) {
  options.workers = 1;
  return options;
}

Task<std::unique_lock<std::mutex>> take(std::mutex& mutex) {
  co_return std::unique_lock(mutex);
}

TEST_P(Monitor, RecordsThreadLocksHeldAtASuspension) {
  run_on(on_one_thread(options()), [this]() -> Task<> {
    std::mutex mutex;
    std::shared_mutex shared;
    std::unique_lock first = co_await take(mutex);
    std::shared_lock second(shared);
    const unsigned line = next_line();
    co_await yield_now();
    second.unlock();
    co_await yield_now();
    first.unlock();
    co_await yield_now();
    EXPECT_THAT(counts(HazardKind::lock_held_at_suspension), ElementsAre(2, 1));
    EXPECT_THAT(chain(HazardKind::lock_held_at_suspension), ElementsAre(line));
  });
}

TEST_P(Monitor, IgnoresTheRuntimesLocksAndThoseHeldOutsideTheTask) {
  std::mutex outside;
  const std::lock_guard held(outside);
  run([]() -> Task<> {
    Mutex mutex;
    const MutexGuard guard = co_await mutex.lock();
    EXPECT_TRUE(co_await spawn(after(1ms, 0)));
  });
  EXPECT_THAT(counts(HazardKind::lock_held_at_suspension), IsEmpty());
}

TEST_P(Monitor, RecordsThePeakOfEachSpawn) {
  run([this]() -> Task<> {
    JoinSet<int> never_reaped;
    const unsigned line = next_line() + 1;
    for (int count = 0; count < 10; ++count) {
      never_reaped.spawn(ready(0));
      EXPECT_TRUE(co_await spawn(ready(0)));
    }
    EXPECT_THAT(counts(HazardKind::peak_tasks), ElementsAre(10, 1));
    EXPECT_THAT(chain(HazardKind::peak_tasks), ElementsAre(line));
  });
}

TEST_P(Monitor, RecordsAnAwaitAfterCompletion) {
  run([this]() -> Task<> {
    Task<int> task = ready(0);
    co_await task;
    const unsigned line = next_line();
    EXPECT_THROW(co_await task, AwaitAfterCompletion);
    EXPECT_THAT(chain(HazardKind::await_after_completion), ElementsAre(line));
  });
}

Task<> spawn_and_join() { (void)co_await spawn(forever()); }

TEST_P(Monitor, RecordsOrphans) {
  run([this]() -> Task<> {
    const unsigned line = next_line();
    co_await timeout(0ms, spawn(forever()));
    co_await timeout(0ms, spawn_and_join());
    {
      JoinHandle<int> lent = spawn(forever());
      const AbortHandle unused = lent.abort_handle();
      co_await poll_once(lent);
    }
    EXPECT_THAT(counts(HazardKind::orphaned_task), ElementsAre(1, 1, 1));
    EXPECT_THAT(chain(HazardKind::orphaned_task), ElementsAre(line));
  });
}

TEST_P(Monitor, ATaskThatIsAbortedOrDetachedIsNoOrphan) {
  run([]() -> Task<> {
    co_await timeout(0ms, AbortOnDrop<int>(spawn(forever())));

    JoinHandle<int> given = spawn(forever());
    const AbortHandle kept = given.abort_handle();
    co_await timeout(0ms, std::move(given));
    kept.abort();

    JoinHandle<int> lent = spawn(forever());
    co_await poll_once(lent);
    lent.detach();
  });
  EXPECT_THAT(counts(HazardKind::orphaned_task), IsEmpty());
}

TEST(HazardMonitor, SeesNothingFromBeforeItAndAllowsNoSecond) {
  Runtime runtime;
  runtime.block_on(timeout(0ms, runtime.spawn(forever())));
  const HazardMonitor monitor;
  EXPECT_THAT(monitor.records(), IsEmpty());
  EXPECT_THROW(HazardMonitor(), UsageError);
}

} // namespace
} // namespace awaitlint::rt::test
