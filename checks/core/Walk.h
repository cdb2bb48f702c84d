//===--- Walk.h - Carries marks through one flow ----------------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_CORE_WALK_H
#define AWAITLINT_CHECKS_CORE_WALK_H

#include "checks/core/Solver.h"

namespace awaitlint {

/// Takes out of \p Known what the callee at \p Call reads or writes, and
/// returns that in the callee's names.
Scalars passScalars(Core &Facts, Point Call, Scalars &Known, Flags Trust);

class Walk {
public:
  /// \p Birth is null if the marks come from a caller.
  Walk(Solver &Engine, const Flow &In, bool UsesScalars,
       const CallPath *Birth = nullptr);

  Solver::Barrier Stops;
  llvm::function_ref<void(Point, const Token &)> Observer;
  bool EntersTasks = false;

  // The ways to start.
  void enter(Token First) { Pending.add(0, std::move(First)); }
  /// Makes \p Mark at \p At, or else the reports of that action.
  void begin(Point At, std::optional<MarkId> Mark, Scalars Known);
  /// Goes on with the marks that were made in the callee at \p Call.
  void resume(Point Call, const Outcome &Inside, const Scalars &Rest);

  Outcome run();

private:
  Flags trustOf(MarkId Mark) const {
    return Mark == Tracker::Unborn ? Flags::MayChange : Marks.Is.Trust;
  }
  void step(Point At, Token Arriving);
  void goOn(Point At, Token Arriving, const Transition &Done);
  bool mayTellMore(Point Call, const Scalars &Passed);
  void call(Point At, Token Arriving);
  void comeBack(Point Call, Token Returning, const Outcome::Exit &Left);

  Solver &Engine;
  Tracker &Marks;
  const Flow &In;
  const CallPath *const Birth;
  const bool UsesScalars;
  /// When this runs out, the paths go on without their scalars.
  size_t Budget;
  Frontier Pending;
  Outcome Result;
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_CORE_WALK_H
