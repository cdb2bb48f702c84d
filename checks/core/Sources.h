//===--- Sources.h - Where a tested value comes from ------------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_CORE_SOURCES_H
#define AWAITLINT_CHECKS_CORE_SOURCES_H

#include "checks/core/History.h"

namespace awaitlint {

/// What the outcome of a test depends on.
struct Condition {
  /// The variables and containers whose value or size it compares.
  Places Gauges;
  /// The objects that it asks a function with no body about.
  Places Consulted;
  /// It compares with a limit.
  bool IsOrdered = false;
  /// It depends on the answer of a function with no body.
  bool IsOpaque = false;
  /// It sets a flag as it reads it, so that only one caller at a time passes.
  bool Claims = false;
};

class Sources {
public:
  explicit Sources(Core &Facts);

  /// The test that \p Branch makes, if it makes one.
  static std::optional<Point> testOf(Point Branch);

  Condition conditionOf(Point Test);

  struct Input {
    /// A value that was awaited takes part, and no bound limits it.
    bool IsInput = false;
    /// That may be so if the caller passes such a value.
    bool DependsOnCaller = false;
  };
  Input inputOf(const CallPath &Test);

private:
  void askForGauges(Point At, Question Asked, History::Reply &Out);
  void askForInput(Point At, Question Asked, History::Reply &Out);
  bool isBounded(Point At, Place Value);
  bool isInput(Point At, Place Value) {
    return Value && !Inputs.before(At, {Value}).Found.empty();
  }

  History Gauges;
  History Inputs;
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_CORE_SOURCES_H
