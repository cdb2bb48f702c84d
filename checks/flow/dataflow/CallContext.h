//===--- CallContext.h - Between a caller's objects and a callee's -*- C++
//-*-===//

#ifndef AWAITLINT_CHECKS_FLOW_DATAFLOW_CALLCONTEXT_H
#define AWAITLINT_CHECKS_FLOW_DATAFLOW_CALLCONTEXT_H

#include "checks/flow/dataflow/State.h"

namespace awaitlint {

/// Cuts out of a state what a callee can reach, and renames it so that the same
/// situation in another caller gives the same entry state.
class CallContext {
public:
  /// \p Caller keeps the rest. Argument N is at \p Frame.N.
  CallContext(PlaceTable &Places, State &Caller, Place Frame,
              const Function &Callee);

  const State &entry() const { return Entry; }

  /// Null for what ended with the callee. Its result is at \p Dest.
  Place toCaller(Place At, Place Dest = {}) const;

private:
  Place toCallee(Place At);

  PlaceTable &Places;
  Place Frame;
  State Entry;
  /// The caller's root for each Outer root.
  llvm::SmallVector<Place> Outers;
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_FLOW_DATAFLOW_CALLCONTEXT_H
