//===--- Thunks.cpp - Small functions that a library supplies -------------===//

#include "checks/lowering/Thunks.h"
#include "checks/lowering/GraphBuilder.h"

namespace awaitlint {

/// Gives \p Graph its `this`, and returns what that points to.
static Place addObject(Function &Graph, PlaceTable &Places) {
  Graph.Params.push_back({.IsReference = true, .Points = true});
  return Places.root(PathStep::Param, 0).deref();
}

static void finishWith(CallSite Site, Place Dest, Function &Graph,
                       PlaceTable &Places) {
  GraphBuilder Build(Graph, Places);
  Graph.Calls.push_back(std::move(Site));
  Build.emit(Graph.Loc, event::Call{Dest});
  Build.emit(Graph.Loc, event::EndScope{});
  Build.finish();
}

void lowerDestructor(CallSite Site, Function &Graph, PlaceTable &Places) {
  Graph.Name = Site.Name;
  Site.Arguments.back().At = addObject(Graph, Places);
  finishWith(std::move(Site), {}, Graph, Places);
}

void lowerRelock(Function &Graph, PlaceTable &Places) {
  GraphBuilder Build(Graph, Places);
  const Place Guard = addObject(Graph, Places).deref();
  Build.emit(Graph.Loc, event::Lock{Guard, /*IsGuard=*/true});
  Build.emit(Graph.Loc, event::Assign{Guard, 1});
  Build.finish();
}

void lowerForwarder(CallSite Site, Function &Graph, PlaceTable &Places) {
  Site.Body = Visibility::Visible;
  Site.Arguments.front().At = addObject(Graph, Places).content();
  for (Argument &Each : llvm::drop_begin(Site.Arguments)) {
    const bool IsReference = Each.How != Passing::Value;
    const Place Param = Places.root(PathStep::Param, Graph.Params.size());
    Graph.Params.push_back(
        {"", IsReference, IsReference || Each.Type == Shape::Pointer});
    Each.At = IsReference ? Param.deref() : Param;
    Each.How = Passing::MutableReference;
  }
  finishWith(std::move(Site), Places.root(PathStep::Result), Graph, Places);
}

} // namespace awaitlint
