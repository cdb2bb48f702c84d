// Three producers feed one slow consumer through a bounded channel. A full
// channel makes the producers wait, so memory use does not depend on their
// pace.

#include <awaitlint/rt.h>

#include <algorithm>
#include <cstdio>

namespace rt = awaitlint::rt;
using namespace std::chrono_literals;

namespace {

constexpr int producers = 3;
constexpr int jobs_per_producer = 20;
constexpr std::size_t capacity = 4;

rt::Task<> produce(rt::mpsc::Sender<int> jobs) {
  for (int job = 1; job <= jobs_per_producer; ++job)
    if (!co_await jobs.send(job))
      co_return; // The consumer has gone.
}

rt::Task<> consume(rt::mpsc::Receiver<int> jobs) {
  int count = 0;
  int sum = 0;
  std::size_t longest_queue = 0;
  while (const std::optional<int> job = co_await jobs.recv()) {
    co_await rt::sleep(1ms);
    ++count;
    sum += *job;
    longest_queue = std::max(longest_queue, jobs.size());
  }
  std::printf("%d jobs with a sum of %d; at most %zu waited\n", count, sum,
              longest_queue);
}

rt::Task<> run() {
  auto [sender, receiver] = rt::mpsc::channel<int>(capacity);
  rt::JoinSet tasks;
  for (int producer = 0; producer < producers; ++producer)
    tasks.spawn(produce(sender));
  // The stream of jobs ends when the last sender goes, and this is one.
  sender.close();

  co_await consume(std::move(receiver));
  while (const auto outcome = co_await tasks.join_next())
    outcome->value();
}

} // namespace

int main() {
  rt::Runtime runtime({.scheduler = rt::SchedulerKind::multi_thread});
  runtime.block_on(run());
}
