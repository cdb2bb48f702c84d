//===--- LocksTaken.h - The async locks before a point ----------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_CORE_LOCKSTAKEN_H
#define AWAITLINT_CHECKS_CORE_LOCKSTAKEN_H

#include "checks/core/ClassIndex.h"

namespace awaitlint {

/// Tells which async locks and permits may be held at a point. It looks for no
/// release, and so serves only to keep a check silent.
class LocksTaken {
public:
  /// Each lock is a member or a global, or else Nowhere. The flag says that it
  /// is taken in shared mode.
  using Set = std::set<std::pair<Place, bool>>;

  /// Whether two tasks that hold these can't run beside each other.
  static bool exclude(const Set &Left, const Set &Right);

  LocksTaken(Core &Facts, ClassIndex &Index);

  /// Those that the functions on \p Path take before its leaf.
  Set before(const CallPath &Path);
  /// The same, with those that the callers in sight take.
  Set around(const CallPath &Path);

private:
  void addCallers(const Flow &Callee, unsigned Depth, Set &Found);

  Core &Facts;
  ClassIndex &Index;
  Occurrences Takes;
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_CORE_LOCKSTAKEN_H
