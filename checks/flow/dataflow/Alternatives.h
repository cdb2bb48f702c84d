//===--- Alternatives.h - A bounded set of states ---------------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_FLOW_DATAFLOW_ALTERNATIVES_H
#define AWAITLINT_CHECKS_FLOW_DATAFLOW_ALTERNATIVES_H

#include "checks/flow/dataflow/State.h"

namespace awaitlint {

/// The states that reach one point. Those with the same properties merge where
/// that loses nothing. Past a bound, those with the same marks are joined. No
/// state is ever dropped.
class Alternatives {
public:
  /// Returns whether \p New added anything.
  bool add(State New);
  /// The states that were added or widened since the last call.
  States takeFresh();
  /// Merges \p Many as far as a set of alternatives would.
  static States merged(States Many);

private:
  struct Entry {
    State Value;
    bool IsFresh = true;
    /// It stands for every state that has its marks.
    bool IsJoined = false;
  };

  void joinLargeGroups();
  bool addOverflow(const State &New);

  /// The join of the states that found no room, whatever their marks.
  std::optional<Entry> Overflow;
  std::vector<Entry> Entries;
  /// How many different sets of marks the entries have.
  unsigned Groups = 0;
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_FLOW_DATAFLOW_ALTERNATIVES_H
