//===--- Accesses.cpp - Which objects an event goes through ---------------===//
//
// A suspension changes what a pointer is worth: its object may have ended, or
// belong to another thread. So each use is noted as before one or after.
//
//===----------------------------------------------------------------------===//

#include "checks/flow/dataflow/Interpreter.h"

namespace awaitlint {

void Interpreter::accessPlaces(State &S, const Event &Next) {
  // These only pass an address on. What is done with it counts later.
  const bool IsRead =
      Next.Kind != EventKind::Address && Next.Kind != EventKind::Call;
  for (const Place Written : Graph.placesIn(Next))
    access(S, Written, IsRead);
  if (Next.Kind == EventKind::Derive || Next.Kind == EventKind::Step)
    accessPointees(
        S, S.resolve(Next.Kind == EventKind::Step ? Next.Dest : Next.Source));
}

/// Follows the pointers in \p Written, and with \p IsRead goes on to the
/// object.
void Interpreter::access(State &S, Place Written, bool IsRead) {
  if (!Written || Written.derefs() == 0)
    return;
  if (IsRead)
    noteAccess(S, S.resolve(Written), AccessKind::Early, here());
  while (Written.step() != PathStep::Deref)
    Written = Written.parent();
  access(S, Written.parent(), /*IsRead=*/true);
  checkPointer(S, S.resolve(Written.parent()));
}

void Interpreter::accessPointees(State &S, Place Holder) {
  for (const Place Part : withPointees(S, Holder)) {
    if (Part != Holder)
      noteAccess(S, Part, AccessKind::Early, here());
    for (const Fact &Pointer : S.select([&](const Fact &Each) {
           return Each.is(FactKind::Stale) && Each.At.isWithin(Part);
         }))
      checkPointer(S, Pointer.At);
  }
}

/// Accesses what work with no body to follow needs until it ends.
void Interpreter::accessArguments(State &S, const Fact &Task) {
  const Call &Site = *Task.Origin.last().call();
  const FunctionId Body = Engine.functions().definitionOf(Site.Callee);
  // A wait for an executor's turn, or a promise's future, is told of its end.
  const bool OutlivesObject =
      Site.Entry && Site.Entry->Grade == CancelGrade::Stateless &&
      (Site.subject() != 0U ||
       (Site.Task && Site.Task->Start == TaskStart::Eager));
  for (const auto &[Number, Passed] : llvm::enumerate(Site.Arguments)) {
    const Place Slot = Task.At.index(Number);
    // A library copies what it gets by reference, unless its model says no.
    const bool IsNeeded =
        Site.Entry ? Passed.How == Passing::Value ||
                         Number == Site.numberOf(Site.Entry->Buffer) ||
                         Number == Site.numberOf(Site.Entry->Borrows)
                   : Body == NoFunction ||
                         Engine.functions().function(Body).usesParam(Number);
    if (IsNeeded)
      accessPointees(S, Slot);
    else if (Site.Entry && Number == Site.subject() &&
             Passed.How == Passing::MutableReference && !OutlivesObject)
      noteAccess(S, objectOf(S, Site, Task.At, Number), AccessKind::Early,
                 here());
  }
}

void Interpreter::noteAccess(const State &S, Place At, AccessKind Kind,
                             Trail Where) {
  if (S.find(FactKind::Resumed, Nowhere))
    Kind = AccessKind::Late;
  for (const Place Root : {At.root(), S.storageOf(At).root()})
    Out.Touches.try_emplace({Root, Kind}, Where);
}

/// Notes that a second pointer may now keep \p Object alive.
void Interpreter::retain(State &S, Place Object) {
  S.erase([&](const Fact &Each) {
    return Each.is(FactKind::Unshared) && Each.At == Object;
  });
  noteAccess(S, Object, AccessKind::Retains, here());
}

void Interpreter::agePointers(State &S) {
  S.add({FactKind::Resumed, Nowhere});
  if (Graph.Task && Graph.Task->IsSharded)
    return;
  for (const Fact &Each : S.select([](const Fact &Each) {
         return Each.is(FactKind::Refers) ||
                (Each.is(FactKind::PartOf) && Each.Value != 0);
       })) {
    const Place Pointer =
        Each.is(FactKind::Refers) ? Each.At : Each.At.parent();
    const Place Storage = S.storageOf(Each.Target);
    if (Storage.isThreadLocal() && !Pointer.hasRoot(PathStep::Global) &&
        !S.find(FactKind::Stale, Pointer))
      S.add({.Kind = FactKind::Stale,
             .At = Pointer,
             .Target = Storage.root(),
             .Origin = here()});
  }
}

void Interpreter::checkPointer(State &S, Place Pointer) {
  const std::optional<Fact> Stale = S.find(FactKind::Stale, Pointer);
  if (!Stale)
    return;
  report({.Kind = HazardKind::StaleThreadLocal,
          .At = here(),
          .Cause = Stale->Origin,
          .Object = Pointer,
          .Borrows = {Stale->Target.name().str()}});
  // One finding stands for all the later uses.
  S.extract([&](const Fact &Each) {
    return Each.is(FactKind::Stale, FactKind::Refers, FactKind::PartOf) &&
           S.storageOf(Each.Target).root() == Stale->Target;
  });
}

} // namespace awaitlint
