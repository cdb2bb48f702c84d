//===--- State.cpp - All that is known on one path ------------------------===//

#include "checks/flow/dataflow/State.h"
#include "checks/model/Keywords.h"
#include "llvm/Support/raw_ostream.h"

namespace awaitlint {

Place State::resolve(Place At) const {
  if (!At || !At.parent())
    return At;
  const Place Parent = resolve(At.parent());
  if (At.step() == PathStep::Deref)
    if (const std::optional<Fact> Pointer = find(FactKind::Refers, Parent))
      return Pointer->Target;
  return Parent == At.parent() ? At : Parent.stepLike(At);
}

Place State::storageOf(Place At) const {
  // An element is interned after its container, so the innermost comes last.
  for (const Fact &Part : llvm::reverse(factsOf(FactKind::PartOf)))
    if (Part.Value != 0 && At.isWithin(Part.At) &&
        At.derefs() == Part.At.derefs() && Part.Target.root() != Part.At.root())
      At = Part.Target;
  return At;
}

llvm::ArrayRef<Fact> State::properties() const {
  return {facts().begin(), llvm::partition_point(facts(), [](const Fact &Each) {
            return !Each.isTaint();
          })};
}

llvm::ArrayRef<Fact> State::factsOf(FactKind Kind) const {
  const llvm::ArrayRef<Fact> All = Known;
  const auto Found = std::ranges::equal_range(All, Kind, {}, &Fact::Kind);
  return {Found.begin(), Found.end()};
}

std::optional<Fact> State::find(FactKind Kind, Place At) const {
  const auto Found = llvm::partition_point(Known, [&](const Fact &Each) {
    return std::tie(Each.Kind, Each.At) < std::tie(Kind, At);
  });
  if (Found == Known.end() || Found->Kind != Kind || Found->At != At)
    return std::nullopt;
  return *Found;
}

Facts State::select(Filter Matches) const {
  return Facts(llvm::make_filter_range(Known, Matches));
}

llvm::ArrayRef<Fact> State::marks() const {
  const llvm::ArrayRef<Fact> All = properties();
  return {llvm::partition_point(
              All, [](const Fact &Each) { return !Each.isMark(); }),
          All.end()};
}

void State::add(const Fact &New) {
  if (!New.At || (New.is(FactKind::Refers) && !New.Target))
    return;
  const auto Slot = llvm::lower_bound(Known, New);
  if (Slot == Known.end() || *Slot != New)
    Known.insert(Slot, New);
}

Facts State::extract(Filter Matches) {
  Facts Found = select(Matches);
  if (!Found.empty())
    erase([&](const Fact &Each) { return llvm::binary_search(Found, Each); });
  return Found;
}

void State::erase(FactKind Kind, Place Within) {
  erase([&](const Fact &Each) {
    return Each.Kind == Kind && Each.At.isWithin(Within);
  });
}

bool State::poolTaints(const State &Other) {
  const size_t Before = Known.size();
  erase([&](const Fact &Each) {
    return Each.needsEveryPath() && !Other.find(Each.Kind, Each.At);
  });
  const size_t Kept = Known.size();
  for (const Fact &Each : Other.facts())
    if (Each.isTaint() && !Each.needsEveryPath())
      add(Each);
  return Kept != Before || Known.size() != Kept;
}

static auto findScalar(auto &Scalars, Place At) {
  return llvm::partition_point(
      Scalars, [&](const State::Scalar &Each) { return Each.first < At; });
}

Range State::rangeOf(Place At) const {
  const auto Found = findScalar(Scalars, At);
  if (Found != Scalars.end() && Found->first == At)
    return Found->second;
  const std::optional<Fact> Pointer = find(FactKind::Refers, At);
  return Pointer && Pointer->Value != 0 ? Range::nonZero() : Range();
}

void State::setRange(Place At, const Range &Values) {
  auto Slot = findScalar(Scalars, At);
  if (Slot != Scalars.end() && Slot->first == At)
    Slot = Scalars.erase(Slot);
  if (At && !Values.isAny())
    Scalars.insert(Slot, {At, Values});
}

void State::eraseScalars(llvm::function_ref<bool(Place)> Matches) {
  llvm::erase_if(Scalars,
                 [&](const Scalar &Each) { return Matches(Each.first); });
}

void State::forget(Place Whole) {
  erase([&](const Fact &Each) {
    return Each.At.isWithin(Whole) || Each.Target.isWithin(Whole);
  });
  eraseScalars([&](Place At) { return At.isWithin(Whole); });
}

/// Whether \p Part may lie on the heap, and so stays put when \p Whole moves.
static bool isIndirectPart(Place Part, Place Whole) {
  for (; Part != Whole; Part = Part.parent())
    if (Part.step() == PathStep::Deref || Part.step() == PathStep::Content)
      return true;
  return false;
}

void State::move(Place From, Place To) {
  if (From == To)
    return;
  // A pointer to a moved-from object goes on pointing to it.
  const auto Follows = [&](const Fact &Each) {
    return Each.Target.isWithin(From) &&
           (!Each.is(FactKind::Refers) || Each.At.isWithin(From) ||
            isIndirectPart(Each.Target, From));
  };
  for (Fact Each : extract([&](const Fact &Each) {
         return Each.At.isWithin(From) || Follows(Each);
       })) {
    if (Follows(Each))
      Each.Target = Each.Target.rebase(From, To);
    if (Each.At.isWithin(From))
      Each.At = Each.At.rebase(From, To);
    add(Each);
  }
  const auto IsMoved = [&](const Scalar &Each) {
    return Each.first.isWithin(From);
  };
  const auto Moved = llvm::to_vector(llvm::make_filter_range(Scalars, IsMoved));
  llvm::erase_if(Scalars, IsMoved);
  for (const auto &[At, Values] : Moved)
    setRange(At.rebase(From, To), Values);
}

void State::print(llvm::raw_ostream &OS) const {
  static constexpr auto Kinds = keywords(
      "refers", "closure", "destructor", "task", "controls", "permit",
      "reserved", "thrown", "consumed", "holds", "lost", "progress", "unread",
      "orphan", "parked", "pinned", "awaited", "taken", "measures", "part-of",
      "verdict", "blurs", "opaque", "shared", "spawned", "borrowed", "stale",
      "resumed", "offloaded", "prepared", "spent", "unshared", "clamped");
  static_assert(Kinds.size() == size_t(FactKind::Clamped) + 1);
  for (const Fact &Each : Known) {
    OS << ' ' << Kinds[size_t(Each.Kind)] << '(' << Each.At;
    if (Each.Target)
      OS << ", " << Each.Target;
    OS << ')';
  }
  for (const auto &[At, Values] : Scalars)
    OS << ' ' << At << '=' << Values;
}

} // namespace awaitlint
