//===--- Hazard.h - A harm that the dataflow found --------------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_FLOW_DATAFLOW_HAZARD_H
#define AWAITLINT_CHECKS_FLOW_DATAFLOW_HAZARD_H

#include "checks/flow/dataflow/Trail.h"

namespace awaitlint {

enum class HazardKind : uint8_t {
  /// The operand At lost at Cause, its step Via lost something of Object, and
  /// Use carries on.
  LostWork,
  /// The lock Object, taken at Cause, is held over the suspension At.
  HeldLock,
  /// Nothing caps the spawn At in Loop. Cause is the Obstacle, and Via the
  /// input.
  UnboundedSpawn,
  /// At awaits Object, which was used up at Cause.
  SecondAwait,
  /// The task made at Via lost at At and runs on. Use drops its handle Object.
  AbandonedWork,
  /// At calls the service Object, which Cause called before or copied.
  UnreadyCall,
  /// At waits for the lock Object. The operand Use lost at Cause, and stands
  /// still while its step Via has the lock or is first in line.
  SelfWait,
  /// At blocks the thread of a coroutine.
  BlockedThread,
  /// The work At uses Object at Via, and Object ends at Use.
  DanglingBorrow,
  /// Nothing awaits what At makes. Object is the last variable to hold it.
  UnusedTask,
  /// At uses Object, a pointer into thread-local storage from before the
  /// suspension Cause.
  StaleThreadLocal,
};

/// What looks like a cap on spawning and is none.
enum class FalseCap : uint8_t {
  None,
  PermitInsideTask,
  PermitEndsWithRound,
  QueueBehindTask,
  Sleep,
  Group,
  UnreapedGroup,
};

struct Hazard {
  HazardKind Kind;
  Trail At;
  Trail Cause = {};
  Trail Via = {};
  Trail Use = {};
  Place Object = {};
  /// How the source spells Object, if it does.
  std::string Name = {};
  /// The flags of the fact that it grew from.
  unsigned Flags = 0;

  CancelGrade Grade = CancelGrade::Stateless;

  clang::SourceLocation Loop = {};
  FalseCap Obstacle = FalseCap::None;
  bool IsPerConnection = false;
  /// The loop ends on a value that was awaited.
  bool IsCounted = false;

  /// The names of what the work or the pointer still refers to.
  std::vector<std::string> Borrows = {};

  /// Where each further lock that is held at the same suspension was taken.
  mutable std::vector<Trail> OtherLocks = {};

  /// A set keeps the first hazard of each kind at each place.
  bool operator<(const Hazard &Other) const {
    return std::tie(Kind, At, Flags) <
           std::tie(Other.Kind, Other.At, Other.Flags);
  }

  /// Whether a caller can rule it out by what it does first.
  bool isPresumed() const {
    return Kind == HazardKind::BlockedThread ||
           (Kind == HazardKind::UnreadyCall && !Cause && Object &&
            !Object.hasRoot(PathStep::Local));
  }
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_FLOW_DATAFLOW_HAZARD_H
