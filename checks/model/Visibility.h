//===--- Visibility.h - How much is known of a callee -----------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_MODEL_VISIBILITY_H
#define AWAITLINT_CHECKS_MODEL_VISIBILITY_H

#include <cstdint>

namespace awaitlint {

/// How much the analysis knows of a function that has no entry.
enum class Visibility : uint8_t {
  /// Its body is read.
  Visible,
  /// The user's function with no body in sight: it may do anything.
  Hidden,
  /// A library's function: it does nothing that a model would have to mention.
  Library,
  /// It has a body that can't be read, so verdicts that need it are dropped.
  Skipped,
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_MODEL_VISIBILITY_H
