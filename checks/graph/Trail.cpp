//===--- Trail.cpp - A place in the source, and the calls down to it ------===//

#include "checks/graph/Trail.h"

namespace awaitlint {

const CallSite *Trail::call() const {
  if (!Head || index() >= function().Events.size())
    return nullptr;
  const auto *Call = function().Events[index()].as<event::Call>();
  return Call ? &function().Calls[Call->Site] : nullptr;
}

Trail Trail::asWritten() const {
  if (!Head || !next())
    return *this;
  if (function().IsInDependency) {
    const Trail Rest = next().asWritten();
    return Rest.function().IsInDependency ? *this : Rest;
  }
  Trail Body = next();
  while (Body.function().IsRoutine && Body.next())
    Body = Body.next();
  const bool IsDirect =
      call() && call()->Callee != NoFunction && Body == next();
  return Body.function().IsLambda && !IsDirect &&
                 !Body.function().IsInDependency
             ? Body.asWritten()
             : *this;
}

Trail Trail::inContinuation() const {
  const Trail Written = asWritten();
  Trail Inner = Written.next();
  if (!Inner || !Inner.function().IsRoutine)
    return Written;
  while (Inner && Inner.function().IsRoutine)
    Inner = Inner.next();
  return Inner ? Inner.inContinuation() : Written;
}

Trail Trail::then(Trail Rest) const {
  return Head ? Head->Table->get(function(), index(), loc(), next().then(Rest))
              : Rest;
}

Trail Trail::endingAt(clang::SourceLocation Loc) const {
  return Head->Table->get(function(), index(), next() ? loc() : Loc,
                          next() ? next().endingAt(Loc) : Trail());
}

Trail TrailTable::get(const Function &In, unsigned Index,
                      clang::SourceLocation Loc, Trail Rest) {
  const Trail::Node *&Slot = Nodes[{&In, Rest.Head, Index, Loc}];
  if (Slot)
    return Trail(Slot);
  auto *Added = new (Arena)
      Trail::Node{this, &In, Rest.Head, nullptr, Index, Loc, Nodes.size()};
  Added->Last = Rest ? Rest.Head->Last : Added;
  return Trail(Slot = Added);
}

} // namespace awaitlint
