//===--- Outcome.cpp - What comes of a mark in one flow -------------------===//

#include "checks/core/Outcome.h"

namespace awaitlint {

bool Outcome::add(const Token &Leaving, bool Throws) {
  auto Same = llvm::find_if(Exits, [&](const Exit &Each) {
    return Each.Mark == Leaving.Mark && Each.Throws == Throws;
  });
  if (Same == Exits.end())
    Same = Exits.insert(Same, {Leaving.Mark, Throws, Leaving.Milestone});
  return Same->Known.add(Leaving.Known);
}

bool Outcome::add(const Report &New) {
  if (!Reported
           .insert({New.Where.top().Id, &New.Where.leaf().node(), New.Reported})
           .second)
    return false;
  Reports.push_back(New);
  return true;
}

bool Outcome::add(const Outcome &Other) {
  bool HasGrown = false;
  for (const Exit &Each : Other.Exits)
    for (const Scalars &Known : Each.Known.all())
      HasGrown |= add({Each.Mark, Known, Each.Milestone}, Each.Throws);
  for (const Report &Each : Other.Reports)
    HasGrown |= add(Each);
  return HasGrown;
}

} // namespace awaitlint
