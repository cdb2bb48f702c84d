//===--- Closes.cpp - A skipped close of what is no local -----------------===//

#include "checks/rules/close/Closes.h"
#include "checks/core/ClassIndex.h"

namespace awaitlint {

using namespace action;

static void selectClose(Point At, Occurrences::List &Found) {
  const auto *Call = At.event().as<event::Call>();
  if (!Call || !At.function().Calls[Call->Site].Closes)
    return;
  if (const auto *Used = At.as<Use>(); Used && Used->Object)
    Found.push_back({CallPath(At), Used->Object});
  else if (const auto *Taken = At.as<Address>())
    Found.push_back({CallPath(At), Taken->Target});
  else if (const auto *Invoked = At.as<Invoke>();
           Invoked && !Invoked->Names->pairs().empty())
    Found.push_back({CallPath(At), Invoked->Names->pairs().back().InCaller});
}

static const Function *routineAt(Point At) {
  const auto *Call = At.as<Invoke>();
  return Call && Call->Callee->Graph.IsRoutine ? &Call->Callee->Graph : nullptr;
}

/// Reports `copy(in, out).then([&] { return out.close(); })`.
static void checkChains(Occurrences &Closes, const Flow &In, Findings &Found) {
  if (llvm::none_of(In.points(), routineAt))
    return;
  const Occurrences::List All = Closes.within(In, In.whole());
  for (const Occurrence &Each : All) {
    const Point Step = Each.Path.top();
    const Function *Routine = routineAt(Step);
    const auto IsOtherClose = [&](const Occurrence &Other) {
      return Other.Object == Each.Object &&
             &Other.Path.leaf().event() != &Each.Path.leaf().event();
    };
    if (!Routine || !Routine->NeedsSuccess ||
        !Each.Path.leaf().function().IsLambda || Each.Object.isInFrame() ||
        ownerOf(Each.Object) || llvm::any_of(All, IsOtherClose))
      continue;
    // The step before it must work on the object, and have no handler after it.
    bool MayFail = false;
    for (const Point At : In.points({1, Step.Id})) {
      if (At.node().Event == Step.node().Event ||
          !In.Graph.areInOneStatement(At.node().Event, Step.node().Event))
        continue;
      if (const Function *Earlier = routineAt(At);
          Earlier && !Earlier->NeedsSuccess)
        MayFail = false;
      else if (At.is<Address>() && At.as<Address>()->Target == Each.Object)
        MayFail |= At.site() && At.site()->Task;
    }
    if (!MayFail)
      continue;
    const std::string Name = quoted(In.Graph.spell(Each.Object), "the object");
    Finding &Result = Found.emplace_back(
        Step.node().At, "a failure of the work before this continuation skips "
                        "the close that " +
                            Name + " needs");
    Result.note(Each.Path.leaf().event().Loc, "it is closed only here");
    Result.advise({}, "close it in a continuation that also runs on failure");
  }
}

/// Reports the reset of a pointer whose object other members close first.
static void checkResets(ClassIndex &Index, Occurrences &Closes, const Flow &In,
                        Findings &Found) {
  if (!In.Graph.IsCoroutine)
    return;
  for (const Point At : In.points()) {
    if (!At.is<End>() || !ownerOf(At.as<End>()->Whole) ||
        At.as<End>()->How < Ending::Value ||
        At.event().as<event::Destroy>()->IsNumber)
      continue;
    const std::vector<Change> Made = Index.changesIn(In, {At.Id, At.Id + 1});
    if (Made.empty() || Made.front().How != ChangeKind::Reset)
      continue;
    const Place Member = Index.memberOf(Made.front().Object);
    const auto FindClose = [&](const Flow &Within, Span Nodes) {
      for (const Occurrence &Each : Closes.within(Within, Nodes))
        if (Each.Object && Each.Object.step() == PathStep::Content &&
            isMember(Each.Object.parent(), Member))
          return Each.Path;
      return CallPath();
    };
    const auto IsClose = [&](NodeId Id) {
      return bool(FindClose(In, {Id, Id + 1}));
    };
    if (!In.reachableFrom(0, IsClose)[At.Id] ||
        llvm::any_of(In.points({1, At.Id}), [&](Point Each) {
          return Each.is<Test, Move>() &&
                 mentions(Each.action(), Made.front().Object);
        }))
      continue;
    for (const Flow *User : Index.usersOf(Member))
      if (const CallPath Close = FindClose(*User, User->whole())) {
        const std::string Closer = calleeOf(Close.trail().last(), "close");
        Finding &Result = Found.emplace_back(
            At.node().At,
            quoted(In.Graph.spell(Made.front().Object), "a member") +
                " is reset without the awaited " + Closer +
                " that its object needs");
        Result.note(Close.leaf().event().Loc, "elsewhere it is closed first");
        Result.advise({}, "await " + Closer + " on this path too");
        break;
      }
  }
}

Findings checkLentObjects(Core &Facts) {
  ClassIndex Index(Facts);
  Occurrences Closes(Facts, kindsOf<Use, Address, Invoke>(), selectClose,
                     {.EntersTasks = true});
  Findings Found;
  for (const Flow *Each : Facts.ownFlows()) {
    checkChains(Closes, *Each, Found);
    checkResets(Index, Closes, *Each, Found);
  }
  return Found;
}

} // namespace awaitlint
