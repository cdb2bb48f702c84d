//===--- Gates.h - The gate that a class keeps its work in ------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_RULES_LIFETIME_GATES_H
#define AWAITLINT_CHECKS_RULES_LIFETIME_GATES_H

#include "checks/core/ClassIndex.h"
#include "checks/rules/Finding.h"

namespace awaitlint {

class Gates {
public:
  /// A class closes Gate, and some of its work enters it.
  struct Habit {
    Place Gate;
    CallPath Entered, Closed;
    /// The public tasks that don't, if at least as many do.
    llvm::SmallVector<const Function *> Outside;
  };

  Gates(Core &Facts, ClassIndex &Index);

  const Habit *habitOf(unsigned Class);
  /// The habit that \p Member is an exception to, if there is one.
  const Habit *findBrokenHabit(const Function &Member);

  /// Whether \p Nodes of \p In enter a gate, or take a permit. Either
  /// lets an owner wait for them.
  bool isGuarded(const Flow &In, Span Nodes);

  /// Reports each member that \p In empties before it closes a gate, while work
  /// in that gate goes on using it.
  void checkOrder(const Flow &In, Findings &Found);

private:
  std::optional<Habit> findHabit(unsigned Class);
  CallPath findLateUse(Place Gate, Place Member);

  Core &Facts;
  ClassIndex &Index;
  Occurrences Passages;
  Occurrences Follows;
  Occurrences Guards;
  std::map<unsigned, std::optional<Habit>> Habits;
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_RULES_LIFETIME_GATES_H
