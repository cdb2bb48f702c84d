//===--- Scalars.cpp - What a path knows of numbers and flags -------------===//

#include "checks/core/Scalars.h"

namespace awaitlint {

static constexpr unsigned MaxCases = 8;

static auto findEntry(auto &Entries, Place At, Place Minus) {
  return llvm::partition_point(Entries, [&](const Scalars::Entry &Each) {
    return std::tie(Each.At, Each.Minus) < std::tie(At, Minus);
  });
}

Scalars::Entry Scalars::get(Place At, Place Minus) const {
  const auto Found = findEntry(Entries, At, Minus);
  return Found != Entries.end() && Found->At == At && Found->Minus == Minus
             ? *Found
             : Entry{At, Minus};
}

void Scalars::set(const Entry &New) {
  auto Slot = findEntry(Entries, New.At, New.Minus);
  if (Slot != Entries.end() && Slot->At == New.At && Slot->Minus == New.Minus)
    Slot = Entries.erase(Slot);
  if (New.At && (!New.Values.isAny() || New.Tells != Clue::None))
    Entries.insert(Slot, New);
}

void Scalars::assign(Place At, const Range &Values) {
  llvm::erase_if(Entries, [&](const Entry &Each) {
    return Each.Minus && (Each.At == At || Each.Minus == At);
  });
  set({At, {}, Values, get(At).Tells});
}

void Scalars::erase(llvm::function_ref<bool(Place)> Matches) {
  llvm::erase_if(Entries, [&](const Entry &Each) {
    return Matches(Each.At) || (Each.Minus && Matches(Each.Minus));
  });
}

void Scalars::eraseWithin(Place Whole) {
  erase([&](Place At) { return At.isWithin(Whole); });
}

Clue Scalars::clueIn(Place At) const {
  Clue Strongest = Clue::None;
  for (const Entry &Each : Entries)
    if (Each.Tells == Clue::Unclear ? Each.At.overlaps(At)
                                    : Each.At.isWithin(At))
      Strongest = std::max(Strongest, Each.Tells);
  return Strongest;
}

void Scalars::setClue(Place At, Clue Tells) {
  set({At, {}, get(At).Values, Tells});
}

bool Scalars::assume(const event::Test &Tested) {
  auto [Left, Holds, Value, Right, AsksIfFailed] = Tested;
  if (Right && !get(Right).Values.exact() &&
      (get(Left).Values.exact() || Right < Left)) {
    std::swap(Left, Right);
    Holds = mirrored(Holds);
  }
  if (const std::optional<int64_t> Bound = get(Right).Values.exact()) {
    Value = *Bound;
    Right = {};
  }
  Entry Known = get(Left, Right);
  const std::optional<Range> After = Known.Values.where(Holds, Value);
  if (!After)
    return false;
  Known.Values = *After;
  set(Known);
  return true;
}

bool Scalars::includes(const Scalars &Other) const {
  return (!Thrown || Thrown == Other.Thrown) &&
         llvm::all_of(Entries,
                      [&](const Entry &Each) {
                        return Each.Values.includes(
                            Other.get(Each.At, Each.Minus).Values);
                      }) &&
         llvm::all_of(Other.Entries, [&](const Entry &Each) {
           return Each.Tells == Clue::None || get(Each.At).Tells >= Each.Tells;
         });
}

Scalars Scalars::join(const Scalars &Other) const {
  Scalars Both;
  Both.Thrown = Thrown == Other.Thrown ? Thrown : nullptr;
  for (const Entry &Each : llvm::concat<const Entry>(Entries, Other.Entries)) {
    const Entry Mine = get(Each.At, Each.Minus);
    const Entry Theirs = Other.get(Each.At, Each.Minus);
    Both.set({Each.At, Each.Minus, Mine.Values.join(Theirs.Values),
              std::max(Mine.Tells, Theirs.Tells)});
  }
  return Both;
}

std::optional<Scalars> Scalars::joinExactly(const Scalars &Other) const {
  if (Thrown != Other.Thrown)
    return std::nullopt;
  std::optional<Entry> Differing;
  for (const Entry &Each : llvm::concat<const Entry>(Entries, Other.Entries)) {
    Entry Mine = get(Each.At, Each.Minus);
    const Entry Theirs = Other.get(Each.At, Each.Minus);
    if (Mine == Theirs || (Differing && Differing->At == Each.At &&
                           Differing->Minus == Each.Minus))
      continue;
    const std::optional<Range> Both = Mine.Values.unitedWith(Theirs.Values);
    if (Differing || !Both || Mine.Tells != Theirs.Tells)
      return std::nullopt;
    Mine.Values = *Both;
    Differing = Mine;
  }
  Scalars Both = *this;
  if (Differing)
    Both.set(*Differing);
  return Both;
}

bool Alternatives::add(Scalars New) {
  if (llvm::any_of(all(),
                   [&](const Scalars &Old) { return Old.includes(New); }))
    return false;
  for (auto *Old = Cases.begin(); Old != Cases.end();) {
    std::optional<Scalars> Both = IsJoined ? New.join(Old->first)
                                  : New.includes(Old->first)
                                      ? New
                                      : New.joinExactly(Old->first);
    if (!Both) {
      ++Old;
      continue;
    }
    New = std::move(*Both);
    Cases.erase(Old);
    Old = Cases.begin();
  }
  if (Cases.size() == MaxCases) {
    IsJoined = true;
    return add(std::move(New));
  }
  Cases.emplace_back(std::move(New), true);
  return true;
}

llvm::SmallVector<Scalars, 1> Alternatives::takeFresh() {
  llvm::SmallVector<Scalars, 1> Fresh;
  for (auto &[Each, IsFresh] : Cases)
    if (std::exchange(IsFresh, false))
      Fresh.push_back(Each);
  return Fresh;
}

} // namespace awaitlint
