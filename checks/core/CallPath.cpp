//===--- CallPath.cpp - A node and the calls that lead to it --------------===//

#include "checks/core/CallPath.h"

namespace awaitlint {

CallPath CallPath::inner() const {
  CallPath Rest;
  Rest.Head = Head->Inner;
  return Rest;
}

CallPath CallPath::then(const CallPath &Rest) const {
  return Head && Rest ? CallPath(top(), inner().then(Rest)) : Rest;
}

Trail CallPath::lift(Trail InLeaf) const {
  if (!Head || !Head->Inner)
    return InLeaf;
  // A task that the callee was given has a trail of the caller's already.
  const Trail InCallee = inner().lift(InLeaf);
  return InCallee.startsIn(inner().top().function())
             ? top().node().At.then(InCallee)
             : InCallee;
}

std::string CallPath::spell(Place InLeaf) const {
  const std::string Name = top().function().spell(lift(InLeaf));
  return Name.empty() && Head->Inner ? inner().spell(InLeaf) : Name;
}

Place CallPath::lift(Place InLeaf) const {
  if (!Head || !Head->Inner)
    return InLeaf;
  return top().as<action::Invoke>()->Names->toCaller(inner().lift(InLeaf));
}

} // namespace awaitlint
