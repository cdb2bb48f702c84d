//===--- Origins.h - Where an object was made -------------------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_CORE_ORIGINS_H
#define AWAITLINT_CHECKS_CORE_ORIGINS_H

#include "checks/core/History.h"

namespace awaitlint {

struct Origin {
  /// It is made on every path that leads here.
  bool IsInSight = false;
  /// Other code may have got hold of it since.
  bool IsShared = false;
  /// The least number that its constructor gets first, as a semaphore does its
  /// permits. Any number above 2 counts as 2.
  std::optional<unsigned> Count = {};
};

class Origins {
public:
  explicit Origins(Core &Facts);

  /// \p Object is in the names of the leaf of \p Path.
  Origin of(const CallPath &Path, Place Object);

private:
  History Past;
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_CORE_ORIGINS_H
