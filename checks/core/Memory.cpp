//===--- Memory.cpp - What objects hold and point to ----------------------===//

#include "checks/core/Memory.h"
#include <algorithm>

namespace awaitlint {

bool isIndirectPart(Place Part, Place Whole) {
  for (; Part != Whole; Part = Part.parent())
    if (Part.step() == PathStep::Deref || Part.step() == PathStep::Content)
      return true;
  return false;
}

llvm::ArrayRef<Fact> Memory::factsAt(Place At) const {
  const llvm::ArrayRef<Fact> All = Known;
  const auto Found = std::ranges::equal_range(All, At, {}, &Fact::At);
  return {Found.begin(), Found.end()};
}

FactList Memory::select(Filter Matches) const {
  return FactList(llvm::make_filter_range(Known, Matches));
}

static Places targetsOf(const Memory &Known, Place Pointer) {
  Places Targets;
  for (const Fact &Each : Known.factsAt(Pointer))
    if (Each.is<fact::Pointer>() && !llvm::is_contained(Targets, Each.Target))
      Targets.push_back(Each.Target);
  return Targets;
}

Place Memory::resolve(Place At) const {
  if (!At || At.derefs() == 0)
    return At;
  const Place Parent = resolve(At.parent());
  if (At.step() == PathStep::Deref)
    if (const Places Targets = targetsOf(*this, Parent); Targets.size() == 1)
      return Targets.front();
  return Parent == At.parent() ? At : Parent.stepLike(At);
}

Places Memory::alternativesOf(Place At) const {
  const Place Whole = At.wholeObject();
  if (!Whole || !Whole.parent())
    return {};
  Places Found = targetsOf(*this, Whole.parent());
  llvm::erase(Found, Whole);
  for (Place &Each : Found)
    Each = At.rebase(Whole, Each);
  return Found;
}

Place Memory::storageOf(Place At) const {
  for (unsigned Left = Known.size(); At && Left != 0; --Left) {
    const llvm::ArrayRef<Fact> Here = factsAt(At.wholeObject());
    const Fact *Part = llvm::find_if(Here, [](const Fact &Each) {
      const auto *Element = Each.as<fact::Element>();
      return Element && Element->IsOwned &&
             Each.Target.root() != Each.At.root();
    });
    if (Part == Here.end())
      break;
    At = Part->Target;
  }
  return At;
}

Places Memory::reachOf(Place At, Filter Skips) const {
  if (!At)
    return {};
  Places Reached = {At};
  for (size_t Next = 0; Next != Reached.size(); ++Next)
    for (const Fact &Each : Known)
      if (Each.is<fact::Pointer>() && Each.At.isWithin(Reached[Next]) &&
          !llvm::is_contained(Reached, Each.Target) && !(Skips && Skips(Each)))
        Reached.push_back(Each.Target);
  return Reached;
}

Places Memory::pointeesOf(Place At) const {
  Places Reached = reachOf(At);
  llvm::erase(Reached, At);
  return Reached;
}

void Memory::add(const Fact &New) {
  if (!New.At || (!New.Target && New.is<fact::Pointer, fact::Element>()))
    return;
  const auto Slot = llvm::lower_bound(Known, New);
  if (Slot == Known.end() || *Slot != New)
    Known.insert(Slot, New);
}

FactList Memory::extract(Filter Matches) {
  FactList Found;
  erase([&](const Fact &Each) {
    if (!Matches(Each))
      return false;
    Found.push_back(Each);
    return true;
  });
  return Found;
}

void Memory::forget(Place Whole) {
  erase([&](const Fact &Each) {
    return Each.At.isWithin(Whole) || Each.Target.isWithin(Whole);
  });
}

static void relocate(Memory &Known, Place From, Place To,
                     Memory::Filter TargetFollows) {
  if (From == To)
    return;
  const auto Follows = [&](const Fact &Each) {
    return Each.Target.isWithin(From) && TargetFollows(Each);
  };
  for (Fact Each : Known.extract([&](const Fact &Each) {
         return Each.At.isWithin(From) || Follows(Each);
       })) {
    if (Follows(Each))
      Each.Target = Each.Target.rebase(From, To);
    if (Each.At.isWithin(From))
      Each.At = Each.At.rebase(From, To);
    Known.add(Each);
  }
}

void Memory::move(Place From, Place To) {
  // A pointer to a moved-from object goes on pointing to it.
  relocate(*this, From, To, [&](const Fact &Each) {
    return !Each.is<fact::Pointer>() || Each.At.isWithin(From) ||
           isIndirectPart(Each.Target, From);
  });
}

void Memory::rename(Place From, Place To) {
  relocate(*this, From, To, [](const Fact &) { return true; });
}

bool Memory::join(const Memory &Other) {
  if (Known == Other.Known)
    return false;
  std::vector<Fact> Both;
  std::ranges::set_union(Known, Other.Known, std::back_inserter(Both));
  llvm::erase_if(Both, [&](const Fact &Each) {
    return Each.is<fact::Spent>() &&
           !(has<fact::Spent>(Each.At) && Other.has<fact::Spent>(Each.At));
  });
  std::swap(Known, Both);
  return Known != Both;
}

} // namespace awaitlint
