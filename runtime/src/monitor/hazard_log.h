// The records of a HazardMonitor, and the suspicions that may become records.
//
// - Progress that a loser threw away waits in `losses_` until its object is
// used
//   again.
// - A task whose JoinHandle lost waits in `custody_` until its last AbortHandle
//   is dropped.
//
// The monitor, live tasks and abort handles share ownership of the log. Its
// mutex is taken last, so it can be called under any other lock.

#ifndef AWAITLINT_RT_SRC_MONITOR_HAZARD_LOG_H
#define AWAITLINT_RT_SRC_MONITOR_HAZARD_LOG_H

#include <awaitlint/rt/hazard.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <unordered_map>
#include <vector>

namespace awaitlint::rt::detail {

class TaskCore;

class HazardLog {
public:
  /// Null while the monitor is off.
  static std::shared_ptr<HazardLog> active();
  /// Throws UsageError if the monitor is on already.
  static void start();
  static void stop() noexcept;

  std::vector<Hazard> records() const;
  void record(HazardKind kind, const AwaitChain& chain, std::size_t count = 0,
              Quantity unit = Quantity::none);

  void add_loss(std::uint64_t object, const AwaitChain& chain,
                std::size_t count, Quantity unit);
  void use_object(std::uint64_t object);

  /// Returns the key to pass to `end_task`.
  std::size_t begin_task(std::source_location spawn);
  void end_task(std::size_t key) noexcept;

  void add_abort_handle(const TaskCore& task);
  void drop_abort_handle(const TaskCore& task);
  void drop_lost_handle(const TaskCore& task, const AwaitChain& chain);

private:
  struct Loss {
    AwaitChain chain;
    std::size_t count;
    Quantity unit;
  };
  struct Custody {
    std::size_t abort_handles = 0;
    std::optional<AwaitChain> lost_at;
  };

  // These need the lock.
  std::size_t find_or_add(HazardKind kind, const AwaitChain& chain,
                          Quantity unit);
  void add_occurrence(HazardKind kind, const AwaitChain& chain,
                      std::size_t count, Quantity unit);
  void record_if_running(const TaskCore& task, const AwaitChain& chain);

  mutable std::mutex mutex_;
  std::vector<Hazard> records_;
  /// By position in `records_`.
  std::unordered_map<std::size_t, std::size_t> live_tasks_;
  std::unordered_map<std::uint64_t, std::vector<Loss>> losses_;
  std::unordered_map<const TaskCore*, Custody> custody_;
};

} // namespace awaitlint::rt::detail

#endif // AWAITLINT_RT_SRC_MONITOR_HAZARD_LOG_H
