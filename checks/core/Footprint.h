//===--- Footprint.h - The objects that a callee mentions -------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_CORE_FOOTPRINT_H
#define AWAITLINT_CHECKS_CORE_FOOTPRINT_H

#include "checks/core/Flow.h"
#include "checks/core/Summaries.h"
#include "llvm/ADT/DenseSet.h"

namespace awaitlint {

/// Tells whether a call can matter to an object, so that a walk may pass over
/// most calls.
class Footprint {
public:
  /// Only actions of the \p Counted kinds mention anything.
  explicit Footprint(ActionKinds Counted) : Counted(Counted) {}

  /// Whether \p In or a callee mentions \p At, a part of it or a whole around
  /// it.
  bool mentions(const Flow &In, Place At);

  /// The callee's name for \p At, if it mentions that.
  Place nameIn(const action::Invoke &Call, Place At);

private:
  struct Index {
    llvm::DenseSet<Place> Mentioned;
    /// The places that those lie within.
    llvm::DenseSet<Place> Around;
    std::vector<const action::Invoke *> Calls;
  };
  const Index &indexOf(const Flow &In);

  const ActionKinds Counted;
  std::map<const Flow *, Index> Indexes;
  Summaries<std::pair<const Flow *, Place>, bool> Answers;
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_CORE_FOOTPRINT_H
