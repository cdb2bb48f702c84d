//===--- Flows.h - The flows of a program -----------------------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_CORE_FLOWS_H
#define AWAITLINT_CHECKS_CORE_FLOWS_H

#include "checks/core/Flow.h"
#include "checks/core/Summaries.h"
#include <map>
#include <set>

namespace awaitlint {

/// Makes each flow once, callees first.
class Flows {
public:
  /// The limit on the work for one flow. A step carries one fact over one
  /// event.
  static constexpr uint64_t DefaultMaxSteps = 50'000'000;

  Flows(FunctionSource &Functions, uint64_t MaxSteps)
      : Functions(Functions), MaxSteps(MaxSteps) {}

  /// The flow for a caller who passes what \p Entry says. Null if the function
  /// is skipped.
  const Flow *get(FunctionId Id, const Memory &Entry = {});
  /// Whether another flow of the function may be made from here.
  bool maySpecialise(FunctionId Id) const;
  /// The kinds of action in \p Root and in all that it calls.
  ActionKinds kindsBelow(const Flow &Root);

  /// The functions that passed the limit on steps.
  const std::set<FunctionId> &skipped() const { return Skipped; }
  uint64_t maxSteps() const { return MaxSteps; }
  FunctionSource &functions() { return Functions; }
  TrailTable &trails() { return Trails; }

private:
  struct Usage {
    std::map<Memory, Flow> ByEntry;
    unsigned Active = 0;
    uint64_t Steps = 0;
  };

  FunctionSource &Functions;
  uint64_t MaxSteps;
  TrailTable Trails;
  std::map<FunctionId, Usage> Made;
  std::set<FunctionId> Skipped;
  Summaries<const Flow *, ActionKinds> Kinds;
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_CORE_FLOWS_H
