//===--- Occurrences.h - Actions on some path, also in callees --*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_CORE_OCCURRENCES_H
#define AWAITLINT_CHECKS_CORE_OCCURRENCES_H

#include "checks/core/CallPath.h"
#include "checks/core/Core.h"

namespace awaitlint {

/// An action of interest, in the names of the flow at the top of its path.
struct Occurrence {
  CallPath Path;
  /// Either is null if that flow has no name for it.
  Place Object = {};
  Place Other = {};
  /// Of those that agree in this and in their places, one stands for all.
  uintptr_t Kind = 0;
  /// It may come after a suspension, among the nodes that were asked about.
  bool IsLate = false;
  /// Another task does it, which those nodes start.
  bool IsInTask = false;
  /// It is in a callback that they hand out.
  bool IsInCallback = false;
};

struct OccurrenceScope {
  /// An action counts even if its object is a callee's own.
  bool KeepsNameless = false;
  bool EntersTasks = false;
};

/// Summarises each callee once, with no regard to order or scalars.
class Occurrences {
public:
  using List = std::vector<Occurrence>;
  /// Adds what is of interest at a node.
  using Selector = std::function<void(Point, List &)>;

  /// \p Select sees only the actions of the \p Wanted kinds.
  Occurrences(Core &Facts, ActionKinds Wanted, Selector Select,
              OccurrenceScope Scope = {})
      : Facts(Facts), Wanted(Wanted), Select(std::move(Select)), Scope(Scope) {}

  /// At a node, or in the callee that runs there.
  List at(Point At);
  List within(const Flow &In, Span Nodes);

private:
  const List &summaryOf(const Flow &Callee);

  Core &Facts;
  const ActionKinds Wanted;
  const Selector Select;
  const OccurrenceScope Scope;
  Summaries<const Flow *, List> Callees;
};

/// The operations that wait, each with its object and its buffer.
Occurrences awaitedOperations(Core &Facts);

inline const FunctionEntry &entryOf(const Occurrence &Step) {
  return *Step.Path.leaf().site()->Entry;
}

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_CORE_OCCURRENCES_H
