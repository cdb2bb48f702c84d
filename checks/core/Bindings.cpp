//===--- Bindings.cpp - Names on both sides of a call ---------------------===//

#include "checks/core/Bindings.h"

namespace awaitlint {

Place Bindings::toCaller(Place At) const {
  if (At.hasRoot(PathStep::Result))
    return At.rebase(At.root(), Dest);
  const Pair *Nearest = nullptr;
  for (const Pair &Each : Pairs)
    if (At.isWithin(Each.InCallee) &&
        (!Nearest || Each.InCallee.isWithin(Nearest->InCallee)))
      Nearest = &Each;
  if (Nearest)
    return At.rebase(Nearest->InCallee, Nearest->InCaller);
  return isUniversal(At) ? At : Place();
}

Places Bindings::toCallee(Place At) const {
  Places Names;
  // A callee calls the pointee of a parameter by its Outer name.
  for (const bool ByParam : {false, true})
    for (const Pair &Each : Pairs)
      if (Each.InCallee.hasRoot(PathStep::Param) == ByParam &&
          At.isWithin(Each.InCaller))
        if (const Place Name = At.rebase(Each.InCaller, Each.InCallee))
          Names.push_back(Name);
  if (isUniversal(At))
    Names.push_back(At);
  return Names;
}

bool Bindings::passes(Place At) const {
  return llvm::any_of(
      Pairs, [&](const Pair &Each) { return Each.InCaller.overlaps(At); });
}

} // namespace awaitlint
