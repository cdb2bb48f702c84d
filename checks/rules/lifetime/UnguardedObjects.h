//===--- UnguardedObjects.h - What work doesn't keep alive ------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_RULES_LIFETIME_UNGUARDEDOBJECTS_H
#define AWAITLINT_CHECKS_RULES_LIFETIME_UNGUARDEDOBJECTS_H

#include "checks/core/Property.h"
#include "checks/rules/lifetime/Gates.h"

namespace awaitlint {

/// An object that work refers to and doesn't keep alive.
struct Unguarded {
  enum class Stage : uint8_t {
    Fresh,
    /// It waits for a part of the object, and so fails if that is destroyed.
    WaitsOnPart,
    /// A callee holds a gate until it returns.
    InGate,
    Stale,
  };

  Place Object;
  Stage Now = Stage::Fresh;
  /// What tells whether the wait on a part has failed, until it is read.
  Place Status = {};
  auto operator<=>(const Unguarded &) const = default;
};

/// What \p At makes from nothing but a pointer to \p Object, if anything.
Place pointerMadeAt(Point At, Place Object);

/// Reports the first use of such an object after each suspension.
class UnguardedObjects final : public Property<Unguarded> {
public:
  UnguardedObjects(Core &Facts, Gates &Habits);

private:
  void begin(Point At, Output &Out) override;
  void transfer(Point At, Unguarded Mark, Output &Out) override;
  bool concerns(Point Call, const Unguarded &) override {
    return Call.suspends();
  }

  Gates &Habits;
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_RULES_LIFETIME_UNGUARDEDOBJECTS_H
