//===--- State.h - All that is known on one path ----------------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_FLOW_DATAFLOW_STATE_H
#define AWAITLINT_CHECKS_FLOW_DATAFLOW_STATE_H

#include "checks/flow/dataflow/Fact.h"
#include "checks/flow/dataflow/Range.h"
#include "llvm/ADT/STLExtras.h"

namespace awaitlint {

using Facts = llvm::SmallVector<Fact, 2>;

/// Every place in a state is resolved: none goes through a known pointer.
class State {
public:
  using Filter = llvm::function_ref<bool(const Fact &)>;
  using Scalar = std::pair<Place, Range>;

  auto operator<=>(const State &) const = default;

  /// Follows the known pointers in \p At.
  Place resolve(Place At) const;
  /// The object that owns \p At, if that is an element of a container.
  Place storageOf(Place At) const;

  llvm::ArrayRef<Fact> facts() const { return Known; }
  /// The facts that aren't taints.
  llvm::ArrayRef<Fact> properties() const;
  llvm::ArrayRef<Fact> marks() const;
  llvm::ArrayRef<Fact> factsOf(FactKind Kind) const;
  std::optional<Fact> find(FactKind Kind, Place At) const;
  bool any(Filter Matches) const { return llvm::any_of(Known, Matches); }
  Facts select(Filter Matches) const;
  unsigned countMarks() const { return marks().size(); }

  /// Does nothing for a place that isn't tracked.
  void add(const Fact &New);
  Facts extract(Filter Matches);
  void erase(Filter Matches) { llvm::erase_if(Known, Matches); }
  void erase(FactKind Kind, Place Within);
  /// Pools the taints of \p Other with these. Returns whether that changed any.
  bool poolTaints(const State &Other);

  llvm::ArrayRef<Scalar> scalars() const { return Scalars; }
  Range rangeOf(Place At) const;
  void setRange(Place At, const Range &Values);
  void eraseScalars(llvm::function_ref<bool(Place)> Matches);

  /// Drops all that is known of \p Whole, and all that points into it.
  void forget(Place Whole);
  void move(Place From, Place To);

  void print(llvm::raw_ostream &OS) const;

private:
  // Both are sorted.
  std::vector<Fact> Known;
  std::vector<Scalar> Scalars;
};

using States = llvm::SmallVector<State, 2>;

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_FLOW_DATAFLOW_STATE_H
