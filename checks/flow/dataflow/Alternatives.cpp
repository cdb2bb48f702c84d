//===--- Alternatives.cpp - A bounded set of states -----------------------===//

#include "checks/flow/dataflow/Alternatives.h"

namespace awaitlint {

/// How many states may differ in their scalars alone.
static constexpr unsigned MaxVariants = 8;
static constexpr unsigned MaxStates = 64;

static bool scalarsInclude(const State &Wide, const State &Narrow) {
  return llvm::all_of(Wide.scalars(), [&](const State::Scalar &Each) {
    return Each.second.includes(Narrow.rangeOf(Each.first));
  });
}

static llvm::SmallVector<Place> differences(const State &Left,
                                            const State &Right) {
  llvm::SmallVector<Place> Places;
  for (const State *Side : {&Left, &Right})
    for (const Place At : llvm::make_first_range(Side->scalars()))
      if (Left.rangeOf(At) != Right.rangeOf(At) &&
          !llvm::is_contained(Places, At))
        Places.push_back(At);
  return Places;
}

/// Widens \p New to cover \p Old as well, if that lets no other state in.
static bool absorbExactly(State &New, const State &Old) {
  if (scalarsInclude(New, Old))
    return true;
  const llvm::SmallVector<Place> Places = differences(New, Old);
  if (Places.size() != 1)
    return false;
  const std::optional<Range> Both =
      New.rangeOf(Places[0]).unitedWith(Old.rangeOf(Places[0]));
  if (Both)
    New.setRange(Places[0], *Both);
  return Both.has_value();
}

bool Alternatives::add(State New) {
  llvm::SmallVector<size_t> Variants;
  for (const auto &[Index, Old] : llvm::enumerate(Entries)) {
    if (Old.Value.properties() != New.properties())
      continue;
    if (scalarsInclude(Old.Value, New)) {
      const bool Changed = Old.Value.poolTaints(New);
      Old.IsFresh |= Changed;
      return Changed;
    }
    Variants.push_back(Index);
  }

  const auto Replace = [&](size_t Index) {
    New.poolTaints(Entries[Index].Value);
    Entries.erase(Entries.begin() + static_cast<ptrdiff_t>(Index));
    return add(std::move(New));
  };
  for (const size_t Index : Variants)
    if (absorbExactly(New, Entries[Index].Value))
      return Replace(Index);
  const bool IsFull = Entries.size() == MaxStates;
  if (Variants.size() == MaxVariants || (IsFull && !Variants.empty())) {
    // Marks that every path has can't depend on what is forgotten.
    const bool Blurs =
        New.countMarks() != 0 && Variants.size() != Entries.size();
    for (const Place At : differences(New, Entries[Variants.back()].Value)) {
      New.setRange(At, Range());
      if (Blurs)
        New.add({FactKind::Blurs, At});
    }
    return Replace(Variants.back());
  }
  if (!IsFull)
    Entries.push_back({std::move(New)});
  return !IsFull;
}

States Alternatives::takeFresh() {
  States Fresh;
  for (Entry &Each : Entries)
    if (std::exchange(Each.IsFresh, false))
      Fresh.push_back(Each.Value);
  return Fresh;
}

States Alternatives::merged(States Many) {
  if (Many.size() < 2)
    return Many;
  Alternatives Set;
  for (State &Each : Many)
    Set.add(std::move(Each));
  return Set.takeFresh();
}

} // namespace awaitlint
