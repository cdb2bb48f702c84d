//===--- Coverage.cpp - What the analysis did not understand --------------===//

#include "checks/project/Coverage.h"

namespace awaitlint {

std::vector<GapSite> findGaps(Core &Facts) {
  std::vector<GapSite> Found;
  for (const Flow *In : Facts.ownFlows())
    for (const Event &Each : In->Graph.Events) {
      const auto *Call = Each.as<event::Call>();
      if (!Call || In->Graph.IsInDependency)
        continue;
      const CallSite &Site = In->Graph.Calls[Call->Site];
      if (Site.Unknown.Why == Gap::TaskType ||
          (Site.Unknown.Why != Gap::None &&
           !Facts.All.functions().definitionOf(Site.Callee)))
        Found.push_back({&Site.Unknown, Each.Loc, Site.IsAwaitable});
    }
  return Found;
}

} // namespace awaitlint
