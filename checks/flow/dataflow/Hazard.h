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

  /// The names of what the abandoned work still refers to.
  std::vector<std::string> Borrows = {};
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_FLOW_DATAFLOW_HAZARD_H
