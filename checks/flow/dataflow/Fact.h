//===--- Fact.h - What is known of an object on a path ----------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_FLOW_DATAFLOW_FACT_H
#define AWAITLINT_CHECKS_FLOW_DATAFLOW_FACT_H

#include "checks/flow/dataflow/Trail.h"

namespace awaitlint {

enum class FactKind : uint8_t {
  // Structure. Paths that differ in it stay apart.
  /// At points to Target. Value is 1 if it can't be null.
  Refers,
  /// Calling At runs the function Value.
  Closure,
  /// The function Value runs when At ends.
  Destructor,
  /// At is the work that the call Origin made, with argument N at At.N. Value
  /// is its coroutine, Target its group, and Cause is where its maker last
  /// passed it on.
  Task,
  /// At can abort the task Target.
  Controls,
  /// At gives a permit back to Target when it ends.
  Permit,
  /// The service At may be called once.
  Reserved,
  /// The exception in flight comes from Origin.
  Thrown,

  // Marks: the first half of a hazard. They too keep paths apart.
  /// The one-shot task At was used up at Origin.
  Consumed,
  /// The guard or bare mutex At was locked at Origin.
  Holds,
  /// The operand Origin lost at Cause, and its step Via on At lost something
  /// of the grade Value. Use is a later use that may have been a clean-up.
  Lost,
  /// The loss of Target if the buffer or the unfinished task At is dropped.
  Progress,
  /// The loss of Target if the result At is never read.
  Unread,
  /// At is the last hold on the task Via, which lost at Cause.
  Orphan,
  /// The task Target lost at Cause and stands still, while its step Via holds
  /// or waits for the lock At.
  Parked,
  /// A caller has marks.
  Pinned,

  // Taints, which are pooled where paths meet.
  /// At comes from a value that was awaited.
  Awaited,
  /// At comes from what the step Origin took from Target. Value is a Takings.
  Taken,
  /// At is the size or the value of Target.
  Measures,
  /// At is an element of Target. Value is 1 if that owns it.
  PartOf,
  /// At tells who won a race.
  Verdict,
  /// A test of At may rule out marks: those of the kind Value, those in Target,
  /// or else all.
  Blurs,
  /// At comes from a function with no body in sight.
  Opaque,
  /// Other code can write to At.
  Shared,
  /// The task started at Origin runs on, in the group At or nowhere.
  Spawned,
  /// The task started at Origin, and held in Target, uses At at Via.
  Borrowed,
  /// The pointer At led into the thread's own Target when Origin suspended.
  Stale,
  /// The function has suspended.
  Resumed,
  /// The work runs on a pool that is there to be blocked.
  Offloaded,
  /// At may have been made ready, so that a call on it doesn't wait.
  Prepared,
  /// The service At was last called, or was copied, at Origin.
  Spent,

  // Taints that must hold on every path.
  /// At is on the heap, and a single pointer owns it.
  Unshared,
  /// At has an upper bound, though the object around it was awaited.
  Clamped,
};

/// What a value shows of the data that an operation took.
enum Takings : uint8_t {
  /// Where the data lies in a buffer that still has it.
  TakenPosition,
  TakenCount,
  TakenItem,
  /// An item that a coroutine returned, whatever copy it kept.
  TakenResult,
};

struct Fact {
  enum Flag : uint16_t {
    /// Task: it is the user's own work, and not a library's wait.
    IsWork = 1,
    /// Task: it has been started.
    Runs = 2,
    /// Task: something other than its handle can stop it.
    Stoppable = 4,
    /// Task, Spawned, Borrowed: dropping the handle leaves it running.
    Detaches = 8,
    /// Consumed: by a move. Holds: as a parameter. Spent: it is a copy.
    Handed = 16,
    /// Lost: only when the executor has several threads.
    OnThreads = 32,
    /// Taken: before the last suspension.
    Aged = 64,
    /// Spawned: its group keeps it when it has finished.
    Retained = 128,
    /// Consumed: by losing a race that it doesn't survive.
    Interrupted = 256,
    /// Lost, Progress, Unread: the operand takes an async lock.
    TakesLock = 512,
    /// Borrowed: the object is the closure of a coroutine lambda.
    IsClosure = 1024,
    /// Consumed: an earlier await has the finding.
    IsReported = 2048,
    /// Holds: a callee's early exit skipped the unlock.
    IsLeaked = 4096,
  };

  FactKind Kind;
  Place At;
  Place Target = {};
  int64_t Value = 0;
  unsigned Flags = 0;
  Trail Origin = {};
  Trail Cause = {};
  Trail Via = {};
  Trail Use = {};

  auto operator<=>(const Fact &) const = default;

  template <typename... Kinds> bool is(Kinds... Wanted) const {
    return ((Kind == Wanted) || ...);
  }
  bool has(unsigned Wanted) const { return (Flags & Wanted) == Wanted; }
  bool isMark() const { return Kind >= FactKind::Consumed && !isTaint(); }
  bool isTaint() const { return Kind >= FactKind::Awaited; }
  bool needsEveryPath() const { return Kind >= FactKind::Unshared; }
  bool isRunningWork() const {
    return is(FactKind::Task) && has(IsWork | Runs);
  }
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_FLOW_DATAFLOW_FACT_H
