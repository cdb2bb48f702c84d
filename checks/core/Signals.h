//===--- Signals.h - Waits that a task can end ------------------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_CORE_SIGNALS_H
#define AWAITLINT_CHECKS_CORE_SIGNALS_H

#include "checks/core/Occurrences.h"

namespace awaitlint {

/// A wait is a join only if the task can be what ends it: they share a handle,
/// a group or an object to signal through.
class Signals {
public:
  explicit Signals(Core &Facts);

  /// Whether \p At, or a callee there, may wait for the end of the task that
  /// the leaf of \p Birth starts and that \p Holder holds. Both paths have one
  /// top flow. Only the waits on objects that \p Counts accepts do.
  bool mayJoin(Point At, const CallPath &Birth, Place Holder,
               llvm::function_ref<bool(Place)> Counts = {});

  /// Whether \p At asks that task to stop, through a token that it was given.
  bool stops(Point At, const CallPath &Birth);

  /// Whether that task can reach \p Object. With \p IsValueOnly, what that
  /// points to doesn't count.
  bool isSharedWith(const CallPath &Birth, Place Object,
                    bool IsValueOnly = false);

private:
  bool awaitsFuture(Point At, const CallPath &Birth);
  bool joinsLoopThread(Point At);

  Occurrences Waits;
  Occurrences Aborts;
  Occurrences ThreadJoins;
  Footprint Anything;
  /// By the top and the leaf of a birth.
  llvm::DenseMap<std::pair<const Node *, const Node *>, Places> Futures;
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_CORE_SIGNALS_H
