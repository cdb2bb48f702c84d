#include "fixture.h"
#include "probes.h"

#include <filesystem>
#include <fstream>
#include <latch>
#include <set>
#include <thread>
#include <vector>

#include <sched.h>

namespace awaitlint::rt::test {
namespace {

SUITE_ON_EVERY_SCHEDULER(Schedulers);
SUITE_ON_REAL_SCHEDULERS(RealSchedulers);

// Compilers take pthread_self to be constant within a coroutine.
std::thread::id (*volatile this_thread)() = std::this_thread::get_id;

Task<std::thread::id> running_thread() { co_return this_thread(); }

TEST(CurrentThread, RunsTasksOnlyInsideBlockOn) {
  Runtime runtime;
  JoinHandle<std::thread::id> handle = runtime.spawn(running_thread());
  std::this_thread::sleep_for(5ms);
  EXPECT_FALSE(handle.is_finished());
  EXPECT_EQ(runtime.metrics().shared_queue_depth, 1U);
  EXPECT_EQ(runtime.block_on(std::move(handle)).value(), this_thread());
}

TEST(CurrentThread, RejectsASecondThreadInBlockOn) {
  Runtime runtime;
  runtime.block_on([&]() -> Task<> {
    std::thread([&] {
      EXPECT_THROW(runtime.block_on(ready(1)), UsageError);
    }).join();
    co_return;
  });
}

TEST_P(Schedulers, RejectBlockOnFromATask) {
  Runtime runtime(options());
  runtime.block_on([&]() -> Task<> {
    const auto nested = [&] { runtime.block_on(ready(1)); };
    EXPECT_THAT(nested,
                testing::ThrowsMessage<UsageError>(HasSubstr("from a task")));
    EXPECT_THROW(runtime.shutdown(), UsageError);
    co_return;
  });
}

TEST_P(Schedulers, ThrowTheRootTasksException) {
  EXPECT_THROW(Runtime(options()).block_on(fail_after(0ms)), Failure);
}

Task<> spin_on_calls() {
  for (;;)
    co_await ready(0);
}

Task<> spin_on_operations() {
  const Semaphore free(1);
  for (;;)
    (void)co_await free.acquire();
}

TEST_P(Schedulers, AlwaysReadyTasksStarveNeitherTimersNorIoNorTasks) {
  run([]() -> Task<> {
    JoinSet spinners;
    for (std::size_t count = 0; count < worker_count; ++count) {
      spinners.spawn(spin_on_calls());
      spinners.spawn(spin_on_operations());
    }
    EXPECT_EQ((co_await spawn(after(2ms, 1))).value(), 1);

    Pipe ends = pipe().value();
    std::array<char, 2> text{};
    (void)co_await join(ends.first.read_exact(text),
                        ends.second.write_all("ok"));
    EXPECT_EQ(text[1], 'k');
    EXPECT_FALSE(co_await timeout(2ms, spin_on_calls()));
    co_await spinners.shutdown();
  });
}

TEST_P(RealSchedulers, WakeUpFromAForeignThread) {
  auto channel = oneshot::channel<int>();
  const std::jthread sender([&] {
    std::this_thread::sleep_for(2ms);
    channel.first.send(4).value();
  });
  EXPECT_EQ(Runtime(options()).block_on(std::move(channel.second)), 4);
}

TEST(MultiThread, HasAWorkerForEachAvailableCpu) {
  cpu_set_t cpus;
  ASSERT_EQ(sched_getaffinity(0, sizeof cpus, &cpus), 0);
  const Runtime runtime({.scheduler = SchedulerKind::multi_thread});
  EXPECT_EQ(std::ssize(runtime.metrics().worker_queue_depths),
            CPU_COUNT(&cpus));
}

Task<std::thread::id> meet(std::latch& everyone) {
  everyone.arrive_and_wait();
  co_return this_thread();
}

TEST(MultiThread, IdleWorkersStealFromABlockedOne) {
  run_on(options_for(SchedulerKind::multi_thread), []() -> Task<> {
    std::latch everyone(worker_count);
    JoinSet<std::thread::id> others;
    for (std::size_t count = 1; count < worker_count; ++count)
      others.spawn(meet(everyone));
    std::set<std::thread::id> threads;
    threads.insert(co_await meet(everyone));
    while (const auto thread = co_await others.join_next())
      threads.insert(thread->value());
    EXPECT_EQ(threads.size(), worker_count);
  });
}

Task<> wake_then_block(Notify sleeper, std::latch& resumed) {
  sleeper.notify_one();
  resumed.wait();
  co_return;
}

TEST(MultiThread, ATaskCanResumeOnAnotherThread) {
  run_on(options_for(SchedulerKind::multi_thread), []() -> Task<> {
    std::set<std::thread::id> threads;
    while (threads.size() < 2) {
      threads.insert(this_thread());
      const Notify wake_up;
      std::latch resumed(1);
      auto blocker = spawn(wake_then_block(wake_up, resumed));
      co_await wake_up.notified();
      resumed.count_down();
      EXPECT_TRUE(co_await blocker);
    }
  });
}

/// The scheduler state of each thread but the caller's, such as R or S.
std::string other_threads_states() {
  std::string states;
  for (const auto& thread :
       std::filesystem::directory_iterator("/proc/self/task")) {
    std::string line;
    std::getline(std::ifstream(thread.path() / "stat"), line);
    if (!line.empty() && thread.path().filename() != std::to_string(gettid()))
      states += line.at(line.rfind(')') + 2);
  }
  return states;
}

TEST(MultiThread, IdleWorkersPark) {
  Runtime runtime(options_for(SchedulerKind::multi_thread));
  runtime.block_on(after(1ms, 0));
  std::string states;
  while ((states = other_threads_states()).find_first_not_of('S') !=
         std::string::npos)
    std::this_thread::yield();
  EXPECT_GE(states.size(), worker_count);
}

Task<> expect_thread(std::thread::id expected) {
  for (int round = 0; round < 3; ++round) {
    EXPECT_EQ(this_thread(), expected);
    co_await sleep(1ms);
    EXPECT_TRUE(co_await spawn(ready(1)));
  }
}

TEST_P(Schedulers, ALocalSetKeepsItsTasksOnItsThread) {
  Census census;
  Runtime runtime(options());
  {
    LocalSet local(runtime);
    local.block_on([&census, home = this_thread()]() -> Task<> {
      spawn_local(forever(census.token()));
      auto first = spawn_local(expect_thread(home));
      auto second = spawn_local(expect_thread(home));
      co_await join(first, second);
    });
    std::thread([&] {
      EXPECT_THROW(local.block_on(ready(1)), UsageError);
    }).join();
    EXPECT_EQ(census.alive(), 1);
  }
  EXPECT_EQ(census.alive(), 0);
}

TEST_P(Schedulers, SpawnLocalNeedsALocalSet) {
  run([]() -> Task<> {
    EXPECT_THROW(spawn_local(ready(1)), UsageError);
    co_return;
  });
}

TEST(Executor, ATaskMovesToAnotherAndBack) {
  Runtime pool(options_for(SchedulerKind::multi_thread));
  Runtime().block_on([&]() -> Task<> {
    const Executor home = current_executor();
    const std::thread::id home_thread = this_thread();
    Sleep pending = sleep(2ms);
    co_await poll_once(pending);

    co_await move_to(pool.executor());
    EXPECT_NE(this_thread(), home_thread);
    EXPECT_TRUE(current_executor() == pool.executor());
    co_await sleep(1ms);

    co_await move_to(home);
    EXPECT_EQ(this_thread(), home_thread);
  });
}

TEST(Executor, CancelsWhatItIsGivenAfterItsRuntimeHasGone) {
  const Executor stale = Runtime().executor();
  Census census;
  JoinHandle<int> handle = stale.spawn(forever(census.token()));
  EXPECT_EQ(census.alive(), 0);
  EXPECT_TRUE(Runtime().block_on(std::move(handle)).error().is_cancelled());
  EXPECT_THROW(Runtime().block_on(move_to(stale)), TaskCancelled);
}

Task<> append_thrice(char letter, std::string& trace) {
  for (int round = 0; round < 3; ++round) {
    trace += letter;
    co_await yield_now();
  }
}

Task<std::string> make_choices() {
  std::string trace;
  auto first = spawn(append_thrice('a', trace));
  auto second = spawn(append_thrice('b', trace));
  co_await join(first, second);

  for (int round = 0; round < 8; ++round) {
    const auto winner = co_await select(ready(0), ready(1));
    trace += std::to_string(winner.index());
  }

  Pipe ends = pipe().value();
  std::string bytes(100, 'x');
  (co_await ends.second.write_all(bytes)).value();
  const Result<std::size_t> count = co_await ends.first.read_some(bytes);
  co_return trace + std::to_string(*count);
}

TEST(Simulation, TheSeedDecidesEveryChoice) {
  std::set<std::string> orders;
  std::set<std::string> winners;
  std::set<std::string> read_sizes;
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const RuntimeOptions options = options_for(SchedulerKind::simulation, seed);
    const std::string trace = Runtime(options).block_on(make_choices());
    EXPECT_EQ(Runtime(options).block_on(make_choices()), trace);
    orders.insert(trace.substr(0, 6));
    winners.insert(trace.substr(6, 8));
    read_sizes.insert(trace.substr(14));
  }
  EXPECT_GT(orders.size(), 5U);
  EXPECT_GT(winners.size(), 5U);
  EXPECT_GT(read_sizes.size(), 5U);
}

TEST(Simulation, TimeIsVirtualAndThereIsOneThread) {
  simulate([home = this_thread()]() -> Task<> {
    co_await sleep(24h);
    EXPECT_EQ(now(), Instant(24h));
    EXPECT_EQ((co_await spawn_blocking(this_thread)).value(), home);
  });
}

TEST(Simulation, ReportsADeadlockAndCancelsTheRootTask) {
  Census census;
  Runtime runtime(options_for(SchedulerKind::simulation));
  EXPECT_THROW(runtime.block_on(forever(census.token())), Deadlock);
  EXPECT_EQ(census.alive(), 0);
}

TEST_P(RealSchedulers, TheBlockingPoolIsBoundedAndAbortsOnlyQueuedCalls) {
  RuntimeOptions bounded = options();
  bounded.max_blocking_threads = 2;
  run_on(bounded, []() -> Task<> {
    const Semaphore started(0);
    std::latch release(1);
    const auto call = [&] {
      started.add_permits(1);
      release.wait();
      return 1;
    };
    auto first = spawn_blocking(call);
    auto second = spawn_blocking(call);
    auto queued = spawn_blocking(call);
    const Permit both = co_await started.acquire(2);
    co_await sleep(5ms);
    EXPECT_EQ(current_executor().metrics().blocking_queue_depth, 1U);

    first.abort();
    queued.abort();
    release.count_down();
    EXPECT_TRUE(co_await first);
    EXPECT_TRUE(co_await second);
    EXPECT_TRUE((co_await queued).error().is_cancelled());
    EXPECT_EQ(started.available_permits(), 0U);
  });
}

TEST_P(Schedulers, ReadAndWriteFiles) {
  run([]() -> Task<> {
    const std::string path =
        testing::TempDir() + "awaitlint-rt-" + std::to_string(getpid());
    const std::string contents(200'000, 'x');
    EXPECT_TRUE(co_await write_file(path, contents));
    EXPECT_EQ((co_await read_file(path)).value(), contents);
    std::remove(path.c_str());
    EXPECT_EQ((co_await read_file(path)).error(),
              std::errc::no_such_file_or_directory);
    EXPECT_FALSE(co_await write_file(path + "/file", contents));
  });
}

} // namespace
} // namespace awaitlint::rt::test
