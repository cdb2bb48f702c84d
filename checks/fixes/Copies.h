//===--- Copies.h - Which types may be copied -------------------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_FIXES_COPIES_H
#define AWAITLINT_CHECKS_FIXES_COPIES_H

#include "checks/model/Classifier.h"

namespace awaitlint {

/// Whether a copy of a \p Type compiles, and is whole.
bool isCopyable(clang::QualType Type, Classifier &Roles, unsigned Depth = 4);

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_FIXES_COPIES_H
