//===--- Solution.cpp - The checks' view of one file ----------------------===//

#include "checks/project/Solution.h"
#include "llvm/Support/FormatVariadic.h"

namespace awaitlint {

Solution::Solution(FunctionSource &Functions, llvm::ArrayRef<FunctionId> Roots,
                   const SolveOptions &Options)
    : Resolved(Functions, Options.MaxSteps), Facts(Resolved, Roots) {
  if (Options.Dump == DumpKind::Events)
    for (const FunctionId Id : Roots)
      Functions.function(Id).print(llvm::outs());
  if (Options.Dump == DumpKind::Summaries)
    for (const Flow *Each : Facts.flows())
      Each->print(llvm::outs());

  for (const FunctionId Id : Resolved.skipped()) {
    const Function &Graph = Functions.function(Id);
    Errors.push_back(
        {Graph.Loc,
         llvm::formatv(
             "'{0}' was skipped: it takes more than {1} steps to analyse; "
             "split it, or raise the option awaitlint.MaxSteps",
             Graph.Name, Options.MaxSteps)});
  }
}

Findings Solution::findingsOf(const Rule &Checked) {
  std::multimap<std::pair<bool, unsigned>, Finding> ByRank;
  for (Finding &Each : Checked.Check(Facts)) {
    Each.IsRemark |= Checked.GivesRemarks;
    if (!Each.In->IsInDependency)
      ByRank.emplace(std::pair(Each.IsRemark, Each.Rank), std::move(Each));
  }
  const auto Ranked = llvm::make_second_range(ByRank);
  return {Ranked.begin(), Ranked.end()};
}

} // namespace awaitlint
