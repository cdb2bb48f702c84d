//===--- Caps.h - What limits the tasks of a loop ---------------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_RULES_SPAWN_CAPS_H
#define AWAITLINT_CHECKS_RULES_SPAWN_CAPS_H

#include "checks/rules/spawn/Endings.h"

namespace awaitlint {

/// What looks like a cap on spawning and is none.
enum class FalseCap : uint8_t {
  None,
  PermitInsideTask,
  PermitEndsWithRound,
  QueueBehindTask,
  Sleep,
  Group,
  UnreapedGroup
};

/// A cap is spread over the loop, its callees and the task, and holds over many
/// rounds. So it is judged from the effects of all paths.
class Caps {
public:
  /// The task that \p Spawn starts is in \p Group. \p Siblings are all the
  /// spawns of its function.
  Caps(Core &Facts, Effects &All, const Cycle &Round, const CallPath &Spawn,
       Place Group, llvm::ArrayRef<CallPath> Siblings);

  enum class Count : uint8_t { Fixed, FixedUnlessGivenInput, FromInput, Open };
  /// What decides the number of rounds, when \p Callers lead to the loop.
  Count count(const CallPath &Callers);
  /// Whether the loop waits for something, or has no end.
  bool followsInput() const;
  const Effect *findInput(InputKind Kind) const;

  /// The nodes at which the loop waits for room, or passes over the spawn.
  llvm::BitVector findCaps();
  std::pair<FalseCap, Trail> findFalseCap() const;
  bool isReapedInLoop();

private:
  using List = std::vector<Effect>;
  using Filter = llvm::function_ref<bool(const Effect &)>;
  static const Effect *find(const List &Among, EffectKind Kind, Filter Matches);
  static const Effect *find(const List &Among, EffectKind Kind, Place Object);
  static const Effect *findGive(const List &Among, const Effect &Take,
                                Filter Matches = {});

  List effectsOfTask(const CallPath &Started);
  bool isEachRound(const Effect &Done) const {
    return Round.passesEachRound(Done.node());
  }
  bool taskChanges(Place Gauge) const;
  bool taskHolds(Place Flag) const;
  bool isStateOfObject(const Condition &On, const CallPath &Callers) const;
  bool countsRounds(Place Gauge, bool IsOrdered) const;
  bool gaugesTasks(Place Gauge, bool IsOrdered, bool IsInput) const;
  bool testsTasks(const CallPath &Branch);
  bool isGuardedInCallee();
  bool holdsPermit(const Effect &Take) const;
  bool isOutnumbered(const Effect &Reap) const;
  bool isCap(const Effect &Done) const;
  bool isCap(Point Branch);
  bool isRegular(Point Branch);

  Core &Facts;
  Effects &All;
  const Cycle &Round;
  const CallPath &Spawn;
  const Place Group;
  /// What the loop does, what the task does, and what other tasks do.
  List Own, Tasks, Others;
  std::vector<Closing> Closes;
  /// The task never suspends, and closes an object of its round.
  bool OnlyCloses = false;
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_RULES_SPAWN_CAPS_H
