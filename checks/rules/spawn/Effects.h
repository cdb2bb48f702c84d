//===--- Effects.h - What a loop and its tasks do ---------------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_RULES_SPAWN_EFFECTS_H
#define AWAITLINT_CHECKS_RULES_SPAWN_EFFECTS_H

#include "checks/core/Occurrences.h"
#include "checks/core/Sources.h"

namespace awaitlint {

enum class EffectKind : uint8_t {
  Operation,
  /// A suspension that no model or body explains, or a call that blocks.
  Wait,
  /// A number or a container grows or shrinks.
  Step,
  /// The object is set to a constant.
  Reset,
  /// Code that is out of sight may change the object.
  Touch,
  Close,
  Reap,
  Take,
  Give,
};

struct Effect : Occurrence {
  EffectKind kind() const;
  /// The node of the loop's own flow.
  NodeId node() const { return Path.top().Id; }
  template <typename Kind> const Kind &as() const {
    return *Path.leaf().template as<Kind>();
  }
  /// The direction of a step, or 0 if that is unknown.
  int64_t direction() const;
  /// What is taken or given.
  Unit unit() const;
  /// Whether a touch is a call whose answer is used, and so no mere command.
  bool isQuery() const;
};

class Effects {
public:
  explicit Effects(Core &Facts);

  Sources Values;
  Occurrences Changes;
  /// Every change to an object that is more than a step of a number.
  Occurrences Writes;
  /// The branches that decide whether their function waits, for each gauge.
  Occurrences WaitingTests;
};

/// Whether one of \p Nodes may make the task wait.
bool waitsIn(const Flow &In, const llvm::BitVector &Nodes);

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_RULES_SPAWN_EFFECTS_H
