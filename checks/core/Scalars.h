//===--- Scalars.h - What a path knows of numbers and flags -----*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_CORE_SCALARS_H
#define AWAITLINT_CHECKS_CORE_SCALARS_H

#include "checks/core/Range.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"
#include <vector>

namespace awaitlint {

/// What a value says of the mark that its path follows.
enum class Clue : uint8_t {
  None,
  /// It tells who won the race that made the mark, and its value is known.
  Verdict,
  /// It depends on that in an unknown way, so a test of it may rule the mark
  /// out.
  Unclear,
};

class Scalars {
public:
  struct Entry {
    Place At;
    /// If set, Values are those of the difference between At and this.
    Place Minus;
    Range Values = {};
    Clue Tells = Clue::None;

    auto operator<=>(const Entry &) const = default;
  };

  /// The type of the exception in flight and its bases, if they are known.
  const std::vector<std::string> *Thrown = nullptr;

  auto operator<=>(const Scalars &) const = default;

  llvm::ArrayRef<Entry> entries() const { return Entries; }
  Entry get(Place At, Place Minus = {}) const;
  void set(const Entry &New);
  /// Gives \p At a new value, and keeps its clue.
  void assign(Place At, const Range &Values);
  void erase(llvm::function_ref<bool(Place)> Matches);
  void eraseWithin(Place Whole);
  /// The strongest clue in a part of \p At, or an unclear one around it.
  Clue clueIn(Place At) const;
  void setClue(Place At, Clue Tells);
  /// Returns false if the values can't pass \p Tested.
  bool assume(const event::Test &Tested);

  bool includes(const Scalars &Other) const;
  Scalars join(const Scalars &Other) const;
  /// The join, if it lets nothing in that neither has.
  std::optional<Scalars> joinExactly(const Scalars &Other) const;

private:
  /// Sorted, and with no entry that says nothing.
  std::vector<Entry> Entries;
};

/// The scalars of the paths that meet at a point. A few stay apart. More are
/// joined, and keep what they agree on.
class Alternatives {
public:
  /// Returns whether \p New adds anything.
  bool add(Scalars New);
  /// Those that have been added or changed since the last call.
  llvm::SmallVector<Scalars, 1> takeFresh();
  auto all() const { return llvm::make_first_range(Cases); }

private:
  /// Each with whether it is fresh.
  llvm::SmallVector<std::pair<Scalars, bool>, 1> Cases;
  bool IsJoined = false;
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_CORE_SCALARS_H
