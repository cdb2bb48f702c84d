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
  if (!Name.empty() || !Head->Inner)
    return Name;
  const Place Root = inner().lift(InLeaf).root();
  const bool IsParameter =
      (Root.hasRoot(PathStep::Param) || Root.hasRoot(PathStep::Outer)) &&
      Root.number() != 0;
  return IsParameter ? "" : inner().spell(InLeaf);
}

clang::SourceLocation CallPath::cause() const {
  const Flow *Callee = Head->Inner ? inner().top().In : nullptr;
  return Callee && !Callee->Graph.IsInDependency &&
                 (Callee == Callee->Generic || Callee->Graph.IsLambda ||
                  Callee->Graph.IsRoutine)
             ? inner().cause()
             : top().node().At.loc();
}

Place CallPath::lift(Place InLeaf) const {
  if (!Head || !Head->Inner)
    return InLeaf;
  return top().as<action::Invoke>()->Names->toCaller(inner().lift(InLeaf));
}

} // namespace awaitlint
