// Cancellation against completion and wake-up, on several threads. A lost
// wake-up shows as a hang, a leak in a census, and a double resume in a count
// or to a sanitizer.

#include "fixture.h"
#include "probes.h"

#include <array>
#include <latch>
#include <thread>
#include <vector>

namespace awaitlint::rt::test {
namespace {

constexpr int rounds = 3000;
constexpr int rivals = 6;

void run_on_threads(const Body& body) {
  run_on(options_for(SchedulerKind::multi_thread), body);
}

/// Ends after a number of polls that varies with `round`, so that the race
/// falls differently each time.
Task<> dither(int round) {
  for (int step = 0; step < round % 4; ++step)
    co_await yield_now();
}

Task<> join_all(JoinSet<>& tasks) {
  while (const auto outcome = co_await tasks.join_next())
    outcome->value();
}

Task<Census::Token> resume_once(oneshot::Receiver<int> go, Census::Token token,
                                int& resumes) {
  co_await go;
  ++resumes;
  co_return token;
}

Task<> race_abort_against_wake_up(Census& census) {
  for (int round = 0; round < rounds; ++round) {
    int resumes = 0;
    auto go = oneshot::channel<int>();
    auto victim =
        spawn(resume_once(std::move(go.second), census.token(), resumes));
    spawn([round, sender = std::move(go.first)]() mutable -> Task<> {
      co_await dither(round);
      (void)sender.send(0);
    });
    co_await dither(round / 4);
    victim.abort();
    const auto outcome = co_await victim;
    EXPECT_EQ(resumes, outcome ? 1 : 0);
  }
}

TEST(Stress, AbortAgainstWakeUp) {
  run_on_threads([]() -> Task<> {
    Census census;
    JoinSet tasks;
    for (int rival = 0; rival < rivals; ++rival)
      tasks.spawn(race_abort_against_wake_up(census));
    co_await join_all(tasks);
    EXPECT_EQ(census.alive(), 0);
  });
}

TEST(Stress, DroppingAHandleAgainstAnException) {
  const Semaphore reported(0);
  RuntimeOptions options = options_for(SchedulerKind::multi_thread);
  options.on_unhandled_exception = [&](auto, auto) { reported.add_permits(1); };
  run_on(options, [&]() -> Task<> {
    for (int round = 0; round < rounds; ++round) {
      const JoinHandle<int> handle = spawn(fail_after(0ms));
      co_await dither(round);
    }
    (void)co_await reported.acquire(rounds);
  });
  EXPECT_EQ(reported.available_permits(), std::size_t{rounds});
}

Task<> send_impatiently(mpsc::Sender<std::pair<int, int>> sender, int rival) {
  for (int round = 0, sent = 0; sent < rounds; ++round) {
    auto winner = co_await select(sender.reserve(), dither(round));
    if (winner.index() == 0)
      std::get<0>(winner)->send({rival, sent++});
  }
}

TEST(Stress, CancelledSendersAndReceiversLoseNoItem) {
  run_on_threads([]() -> Task<> {
    auto [sender, receiver] = mpsc::channel<std::pair<int, int>>(2);
    for (int rival = 0; rival < rivals; ++rival)
      spawn(send_impatiently(sender, rival));
    sender.close();

    std::array<int, rivals> received{};
    for (int round = 0;; ++round) {
      const auto winner = co_await select(receiver.recv(), dither(round));
      if (winner.index() != 0)
        continue;
      const auto& item = std::get<0>(winner);
      if (!item)
        break;
      EXPECT_EQ(item->second, received.at(item->first)++);
    }
    EXPECT_THAT(received, testing::Each(rounds));
  });
}

Task<> increment(Mutex& mutex, int& counter, bool patient) {
  for (int round = 0, done = 0; done < rounds; ++round) {
    const auto winner =
        co_await select(mutex.lock(), when(!patient, dither(round)));
    if (winner.index() != 0)
      continue;
    const int before = counter;
    co_await dither(round / 4);
    counter = before + 1;
    ++done;
  }
}

TEST(Stress, CancelledWaitersPassAMutexOnToPatientOnes) {
  run_on_threads([]() -> Task<> {
    Mutex mutex;
    int counter = 0;
    JoinSet tasks;
    for (int rival = 0; rival < rivals; ++rival)
      tasks.spawn(increment(mutex, counter, rival % 2 == 0));
    co_await join_all(tasks);
    EXPECT_EQ(counter, rivals * rounds);
  });
}

Task<> race_timers(Census& census) {
  for (int round = 0; round < rounds / 4; ++round) {
    AbortOnDrop<int> job(spawn([round, token = census.token()] {
      return after(round % 50 * 1us, round);
    }));
    if (const auto outcome = co_await timeout(25us, job)) {
      EXPECT_EQ(outcome->value(), round);
    }
  }
}

TEST(Stress, TimersFireAgainstTheirWithdrawal) {
  Census census;
  run_on_threads([&]() -> Task<> {
    JoinSet tasks;
    for (int rival = 0; rival < rivals; ++rival)
      tasks.spawn(race_timers(census));
    co_await join_all(tasks);
  });
  EXPECT_EQ(census.alive(), 0);
}

Task<> echo_bytes(Reader reader, Writer writer) {
  std::array<char, 1> byte{};
  while (co_await reader.read_exact(byte))
    (co_await writer.write_all(std::string_view(byte.data(), 1))).value();
}

Task<> read_impatiently() {
  Pipe out = pipe().value();
  Pipe back = pipe().value();
  spawn(echo_bytes(std::move(out.first), std::move(back.second)));
  for (int round = 0; round < rounds / 4; ++round) {
    const std::string sent(1, static_cast<char>(round));
    (co_await out.second.write_all(sent)).value();
    std::array<char, 8> received{};
    const auto winner =
        co_await select(back.first.read_some(received), dither(round));
    if (winner.index() != 0)
      (co_await back.first.read_some(received)).value();
    EXPECT_EQ(received[0], sent[0]);
  }
}

TEST(Stress, CancelledReadsAgainstReadiness) {
  run_on_threads([]() -> Task<> {
    JoinSet tasks;
    for (int rival = 0; rival < rivals; ++rival)
      tasks.spawn(read_impatiently());
    co_await join_all(tasks);
  });
}

TEST(Stress, WorkersParkAgainstNewWork) {
  Runtime observer;
  // With one worker, no other can make up for a lost wake-up.
  for (const std::size_t workers : {std::size_t{1}, worker_count}) {
    Runtime runtime(
        {.scheduler = SchedulerKind::multi_thread, .workers = workers});
    for (int round = 0; round < 5 * rounds; ++round) {
      JoinHandle<int> handle = runtime.spawn(ready(round));
      // Spinning puts the next spawn close to the worker's last look.
      for (int spins = 0; spins < 20'000 && !handle.is_finished(); ++spins) {
      }
      // Waiting on this runtime would wake its worker.
      ASSERT_EQ(observer.block_on(std::move(handle)).value(), round);
    }
  }
}

Task<> count_down_after(Duration delay, std::latch& latch) {
  co_await sleep(delay);
  latch.count_down();
}

TEST(Stress, TimersFireWhileTheWorkerThatDroveThemBlocks) {
  run_on_threads([]() -> Task<> {
    for (int round = 0; round < rounds / 3; ++round) {
      std::latch fired(1);
      auto timer = spawn(count_down_after(400us, fired));
      co_await sleep(100us);
      fired.wait();
      EXPECT_TRUE(co_await timer);
    }
  });
}

Task<> commute(Executor home, Executor away,
               [[maybe_unused]] Census::Token token) {
  for (;;) {
    co_await move_to(away);
    co_await move_to(home);
  }
}

TEST(Stress, ShutdownAgainstSpawnsWakeUpsAndMoves) {
  Census census;
  for (int round = 0; round < rounds / 30; ++round) {
    Runtime survivor(options_for(SchedulerKind::multi_thread));
    std::optional<Runtime> runtime(options_for(SchedulerKind::multi_thread));
    const Executor executor = runtime->executor();
    executor.spawn(commute(executor, survivor.executor(), census.token()));
    const std::jthread spawner([&census, executor] {
      for (int count = 0; count < 50; ++count)
        executor.spawn(forever(census.token())).abort();
    });
    runtime->block_on(dither(round));
    runtime.reset();
  }
  EXPECT_EQ(census.alive(), 0);
}

} // namespace
} // namespace awaitlint::rt::test
