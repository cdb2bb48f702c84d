//===--- Alternatives.cpp - A bounded set of states -----------------------===//

#include "checks/flow/dataflow/Alternatives.h"

namespace awaitlint {

/// How many states with the same marks stay apart.
static constexpr unsigned MaxVariants = 12;
/// How many different sets of marks stay apart.
static constexpr unsigned MaxGroups = 64;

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

/// Whether \p Known can only make the analysis quieter, so that a join keeps it
/// if either side has it.
static bool cleansUp(const Fact &Known) {
  return Known.is(FactKind::Destructor, FactKind::Permit, FactKind::Reserved,
                  FactKind::Controls);
}

/// Makes \p Into cover \p Other too. Returns the scalars that it forgets.
static llvm::SmallVector<Place> join(State &Into, const State &Other) {
  llvm::SmallVector<Place> Forgotten = differences(Into, Other);
  Into.erase([&](const Fact &Each) {
    return !Each.isTaint() && !Each.isMark() && !cleansUp(Each) &&
           !llvm::binary_search(Other.properties(), Each);
  });
  for (const Fact &Each : Other.properties())
    if ((Each.isMark() || cleansUp(Each)) && !Into.find(Each.Kind, Each.At))
      Into.add(Each);
  Into.poolTaints(Other);
  for (const Place At : Forgotten)
    Into.setRange(At, Range());
  return Forgotten;
}

/// Lets a branch on one of \p Scalars rule out the marks that \p Joined has and
/// \p Other lacks.
static void blur(State &Joined, llvm::ArrayRef<Place> Scalars,
                 const State &Other) {
  for (const Fact &Mark : Facts(Joined.marks()))
    if (!Other.find(Mark.Kind, Mark.At))
      for (const Place At : Scalars)
        Joined.add({FactKind::Blurs, At, Mark.At});
}

bool Alternatives::addOverflow(const State &New) {
  if (!Overflow) {
    Overflow = Entry{New};
    return true;
  }
  const State Before = Overflow->Value;
  const llvm::SmallVector<Place> Forgotten = join(Overflow->Value, New);
  blur(Overflow->Value, Forgotten, New);
  blur(Overflow->Value, Forgotten, Before);
  const bool Changed = Overflow->Value != Before;
  Overflow->IsFresh |= Changed;
  return Changed;
}

bool Alternatives::add(State New) {
  llvm::SmallVector<size_t> Variants;
  bool HasGroup = false;
  for (auto [Index, Old] : llvm::enumerate(Entries)) {
    if (Old.Value.marks() != New.marks())
      continue;
    HasGroup = true;
    if (Old.IsJoined) {
      const State Before = Old.Value;
      join(Old.Value, New);
      const bool Changed = Old.Value != Before;
      Old.IsFresh |= Changed;
      return Changed;
    }
    if (Old.Value.properties() != New.properties())
      continue;
    if (scalarsInclude(Old.Value, New)) {
      const bool Changed = Old.Value.poolTaints(New);
      Old.IsFresh |= Changed;
      return Changed;
    }
    Variants.push_back(Index);
  }

  for (const size_t Index : Variants)
    if (absorbExactly(New, Entries[Index].Value)) {
      New.poolTaints(Entries[Index].Value);
      Entries.erase(Entries.begin() + static_cast<ptrdiff_t>(Index));
      Groups -= llvm::none_of(Entries, [&](const Entry &Each) {
        return Each.Value.marks() == New.marks();
      });
      return add(std::move(New));
    }
  if (!HasGroup && Groups == MaxGroups)
    return addOverflow(New);
  Groups += !HasGroup;
  Entries.push_back({std::move(New)});
  return true;
}

// This waits until all the paths to the point are in. Before that, a scalar
// that has nothing to do with a mark may seem to go with it.
void Alternatives::joinLargeGroups() {
  for (size_t First = 0; Entries.size() - First > MaxVariants; ++First) {
    const Facts Marks(Entries[First].Value.marks());
    const auto IsInGroup = [&](const Entry &Each) {
      return Each.Value.marks() == llvm::ArrayRef(Marks);
    };
    if (llvm::count_if(Entries, IsInGroup) <= MaxVariants)
      continue;
    const auto Group = llvm::make_filter_range(Entries, IsInGroup);
    State Joined = Entries[First].Value;
    llvm::SmallVector<Place> Forgotten;
    for (const Entry &Each : Group)
      Forgotten.append(join(Joined, Each.Value));
    llvm::sort(Forgotten);
    Forgotten.erase(llvm::unique(Forgotten), Forgotten.end());

    // What is forgotten matters only if it told the group from another.
    for (const Entry &Other : Entries)
      if (llvm::none_of(Group, [&](const Entry &Each) {
            return llvm::all_of(Forgotten, [&](Place At) {
              return Each.Value.rangeOf(At).meets(Other.Value.rangeOf(At));
            });
          }))
        blur(Joined, Forgotten, Other.Value);
    llvm::erase_if(Entries, IsInGroup);
    Entries.insert(Entries.begin() + static_cast<ptrdiff_t>(First),
                   {std::move(Joined), /*IsFresh=*/true, /*IsJoined=*/true});
  }
}

States Alternatives::takeFresh() {
  joinLargeGroups();
  States Fresh;
  for (Entry &Each : Entries)
    if (std::exchange(Each.IsFresh, false))
      Fresh.push_back(Each.Value);
  if (Overflow && std::exchange(Overflow->IsFresh, false))
    Fresh.push_back(Overflow->Value);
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
