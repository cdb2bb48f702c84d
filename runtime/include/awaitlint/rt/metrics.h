// A snapshot of a runtime's load.

#ifndef AWAITLINT_RT_METRICS_H
#define AWAITLINT_RT_METRICS_H

#include <awaitlint/rt/clock.h>

#include <cstddef>
#include <vector>

namespace awaitlint::rt {

struct Metrics {
  /// Spawned tasks that have not finished.
  std::size_t live_tasks = 0;
  /// Zero if there are none.
  Duration oldest_task_age{};
  /// Ready tasks in the queue that any thread can add to.
  std::size_t shared_queue_depth = 0;
  /// Ready tasks in each worker's own queue.
  std::vector<std::size_t> worker_queue_depths;
  /// Calls of spawn_blocking that wait for a thread.
  std::size_t blocking_queue_depth = 0;
};

} // namespace awaitlint::rt

#endif // AWAITLINT_RT_METRICS_H
