//===--- Alternatives.h - A bounded set of states ---------------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_FLOW_DATAFLOW_ALTERNATIVES_H
#define AWAITLINT_CHECKS_FLOW_DATAFLOW_ALTERNATIVES_H

#include "checks/flow/dataflow/State.h"

namespace awaitlint {

/// The states that reach one point. Those with the same properties merge where
/// that loses nothing. Past a bound they merge anyway, and any later branch on
/// what was lost drops the marks, so that imprecision ends in silence.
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
  };
  std::vector<Entry> Entries;
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_FLOW_DATAFLOW_ALTERNATIVES_H
