//===--- Values.h - Copies, moves and uses ----------------------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_CORE_RESOLVE_VALUES_H
#define AWAITLINT_CHECKS_CORE_RESOLVE_VALUES_H

#include "checks/core/resolve/FlowWriter.h"

namespace awaitlint {

// Every place here has been resolved.

void copy(FlowWriter &W, Place Dest, Place Source, Shape Type);
void move(FlowWriter &W, Place Dest, Place Source, Shape Type = Shape::Object);
void pointTo(FlowWriter &W, Place Pointer, Place Target);
/// Tells the checks of a pointer into a container, by the container's name.
void noteTarget(FlowWriter &W, Place Pointer, Place Target);
void step(FlowWriter &W, const action::Step &Stepped);
void store(FlowWriter &W, const action::Store &Stored);

/// Writes a Use for each pointer that \p Next follows.
void usePlaces(FlowWriter &W, const Event &Next);
/// Writes a Use of all that \p Holder points to.
void usePointees(FlowWriter &W, Place Holder);

/// Call this before \p Object is changed. If it is one of several, nothing is
/// known any more of the others.
void forgetAlternatives(FlowWriter &W, Place Object);
void escape(FlowWriter &W, Place Object, bool IsGiven);
/// Lets other code reach what \p Holder points to, now or later.
void exposePointees(FlowWriter &W, Place Holder);
/// Writes what a result holds by its type. A permit comes from \p Pool.
void takeHoldings(FlowWriter &W, const Holdings &Holds, Trail From, Place Pool);

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_CORE_RESOLVE_VALUES_H
