//===--- Bindings.h - Names on both sides of a call -------------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_CORE_BINDINGS_H
#define AWAITLINT_CHECKS_CORE_BINDINGS_H

#include "checks/core/Memory.h"

namespace awaitlint {

/// Whether a caller can have a name for \p At.
inline bool isInInterface(Place At) {
  return At && !At.hasRoot(PathStep::Local) && !At.hasRoot(PathStep::Nowhere);
}

/// Whether every function has the same name for \p At.
inline bool isUniversal(Place At) {
  return At.hasGlobalRoot() || At.hasRoot(PathStep::Nowhere) ||
         At.hasRoot(PathStep::Exception);
}

/// Says which of the caller's objects the callee's places stand for.
class Bindings {
public:
  struct Pair {
    Place InCallee;
    Place InCaller;
  };

  /// Where the result goes.
  Place Dest;

  void add(Place InCallee, Place InCaller) {
    if (InCallee && InCaller)
      Pairs.push_back({InCallee, InCaller});
  }
  llvm::ArrayRef<Pair> pairs() const { return Pairs; }

  /// Null for an object of the callee's own.
  Place toCaller(Place At) const;
  /// Each name that the callee has for \p At.
  Places toCallee(Place At) const;
  /// Whether the callee is given \p At, or a part of it.
  bool passes(Place At) const;

private:
  llvm::SmallVector<Pair, 2> Pairs;
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_CORE_BINDINGS_H
