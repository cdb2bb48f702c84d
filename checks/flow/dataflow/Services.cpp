//===--- Services.cpp - Readiness, and the call that spends it ------------===//

#include "checks/flow/dataflow/Interpreter.h"

namespace awaitlint {

States Interpreter::becomeReady(State S, const Fact &Task,
                                const Delivery &Result) {
  const Call &Site = *Task.Origin.last().call();
  const std::optional<unsigned> Number = Site.subject();
  const Place Service = Number ? objectOf(S, Site, Task.At, *Number) : Place();
  waitBlindly(S, Task.At, Result, Task.Origin);
  noteAccess(S, Service, AccessKind::Late, here());
  States After;
  if (Result.IsOptional) {
    After.emplace_back(S).setRange(Result.Dest, Range::exactly(0));
    S.setRange(Result.Dest, Range::exactly(1));
  }
  S.erase(FactKind::Spent, Service);
  S.add({FactKind::Reserved, Service});
  After.push_back(std::move(S));
  return After;
}

void Interpreter::spendReadiness(State &S, Place Service) {
  // Two elements of a container, or two results of a call, may be one object.
  const bool IsNameless = Service.hasRoot(PathStep::Local) &&
                          Service.root().name().empty() &&
                          Service.derefs() != 0;
  const bool MayBeReady =
      !Service || IsNameless || S.any([&](const Fact &Each) {
        return Each.is(FactKind::Reserved, FactKind::Prepared) &&
               Service.isWithin(Each.At);
      });
  if (!MayBeReady) {
    const Fact Last = S.find(FactKind::Spent, Service)
                          .value_or(Fact{FactKind::Spent, Service});
    report({.Kind = HazardKind::UnreadyCall,
            .At = here(),
            .Cause = Last.Origin,
            .Object = Service,
            .Flags = Last.Flags});
  }
  S.erase([&](const Fact &Each) {
    return Each.is(FactKind::Reserved, FactKind::Prepared, FactKind::Spent) &&
           Each.At == Service;
  });
  S.add({.Kind = FactKind::Spent, .At = Service, .Origin = here()});
}

} // namespace awaitlint
