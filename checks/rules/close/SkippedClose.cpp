//===--- SkippedClose.cpp - An object ends without its close --------------===//

#include "checks/core/Property.h"
#include "checks/rules/Rules.h"
#include "checks/rules/close/Closes.h"

namespace awaitlint {

using namespace action;

/// Whether a function of the user's made the object at \p At, and no path
/// closes it or hands it on. That function knows best what it needs, as when it
/// makes a stream into memory.
static bool isLeftToItsMaker(Point At) {
  const Function &Graph = At.function();
  const Place Object = At.as<Open>()->Object;
  bool IsUsers = false;
  for (const Event &Each : Graph.Events) {
    const auto *Call = Each.as<event::Call>();
    const auto *Moved = Each.as<event::Move>();
    const CallSite *Site = Call ? &Graph.Calls[Call->Site] : nullptr;
    if ((Moved && Moved->Source == Object) ||
        (Site && Site->Closes && Site->Arguments.front().At == Object))
      return false;
    IsUsers |= Call && Call->Dest == Object && !Site->Arguments.front().At &&
               Site->Body != Visibility::Library;
  }
  return IsUsers;
}

/// Whether the object at \p At is made from nothing, to be assigned later.
static bool isPlaceholder(Point At) {
  const Function &Graph = At.function();
  const Place Object = At.as<Open>()->Object;
  const llvm::ArrayRef<Event> Events = Graph.Events;
  const auto Fills = [&](const Event &Each) {
    const auto *Call = Each.as<event::Call>();
    const auto *Awaited = Each.as<event::Await>();
    const auto *Moved = Each.as<event::Move>();
    return (Moved && Moved->Dest == Object) ||
           (Awaited && Awaited->Dest == Object) ||
           (Call && Call->Dest == Object &&
            (Graph.Calls[Call->Site].Arguments.size() > 1 ||
             Graph.Calls[Call->Site].Arguments.front().At != Object));
  };
  const auto Assigns = [&](const Event &Each) {
    const auto *Call = Each.as<event::Call>();
    return Fills(Each) ||
           (Call && Graph.Calls[Call->Site].Name == "operator=" &&
            Graph.Calls[Call->Site].Arguments.front().At == Object);
  };
  return llvm::none_of(Events.take_front(At.node().Event), Fills) &&
         llvm::any_of(Events.drop_front(At.node().Event), Assigns);
}

namespace {

struct Unclosed {
  Place Object;
  const Closable *Needs = nullptr;
  /// It is a group that has had no task yet.
  bool IsIdle = false;
  auto operator<=>(const Unclosed &) const = default;
};

class UnclosedObjects final : public Property<Unclosed> {
public:
  explicit UnclosedObjects(Core &Facts)
      : Property(Facts, {.Births = kindsOf<Open>(),
                         .Changes = kindsOf<Use, Address, Move, Escape, Apply,
                                            Start, Reap, End>()}) {}

private:
  void begin(Point At, Output &Out) override {
    const Open &Opened = *At.as<Open>();
    const Closable &Needs = At.function().Closables[Opened.Closable];
    if (!isLeftToItsMaker(At) && !isPlaceholder(At))
      Out.add({Opened.Object, &Needs, Needs.IsGroup});
  }
  void transfer(Point At, Unclosed Now, Output &Out) override;
  bool mayFail(Point At, const Unclosed &Now);
};

} // namespace

/// Whether \p In, or a callee near it, calls a function of that \p Name.
static bool calls(const Flow &In, llvm::StringRef Name, unsigned Depth = 2) {
  return llvm::any_of(In.points(), [&](Point At) {
    return (At.site() && At.site()->Name == Name) ||
           (Depth != 0 && At.is<Invoke>() &&
            calls(*At.as<Invoke>()->Callee, Name, Depth - 1));
  });
}

/// Whether \p At closes the object of \p Now, or hands it to what may.
static bool settles(Point At, const Unclosed &Now) {
  bool Mentions = false;
  forEachOperand(At.action(),
                 [&](Place Each) { Mentions |= Each.overlaps(Now.Object); });
  if (!Mentions)
    return false;
  const CallSite *Site = At.site();
  if (At.is<Reap, Move, Store, Forget>() || At.applies(FunctionRole::Close) ||
      (Site && Site->Name == Now.Needs->Closer))
    return true;
  if (const auto *Started = At.as<Start>())
    return !Now.Needs->IsGroup &&
           llvm::any_of(At.In->points(Started->Body), [&](Point Each) {
             const auto *Call = Each.as<Invoke>();
             return Call ? calls(*Call->Callee, Now.Needs->Closer)
                         : Each.is<External>() && settles(Each, Now);
           });
  // A library keeps what a guard such as `deferred_close(out)` is given, and
  // a function that is out of sight may close what it gets.
  const auto *Call = At.as<External>();
  if (Call &&
      llvm::any_of(Call->Arguments.drop_front(), [&](const Passed &Each) {
        return Each.Object.overlaps(Now.Object) && Each.mayChange();
      }))
    return true;
  const auto *Given = At.as<Escape>();
  return (Given && Given->IsGiven && Now.Object.isWithin(Given->Object)) ||
         // So may an object or a closure that refers to it.
         (At.is<Address>() && At.as<Address>()->Dest &&
          At.as<Address>()->Dest.step() == PathStep::Field &&
          !Now.Needs->IsGroup);
}

/// Whether the program must expect the exception at \p At.
bool UnclosedObjects::mayFail(Point At, const Unclosed &Now) {
  const Raise &Raised = *At.as<Raise>();
  if (Raised.Why >= Evidence::Failure)
    return true;
  if (Raised.IsFromCallee)
    return false;
  const Point Before{At.In, At.Id - 1};
  if (Before.is<Wait>())
    return At.site() && (!At.site()->Entry || At.site()->Entry->Synchronous);
  const auto *Call = At.Id + 1 < At.In->whole().End
                         ? Point{At.In, At.Id + 1}.as<Invoke>()
                         : nullptr;
  return Call && Call->When == Occasion::Await &&
         Facts.hasBelow(*Call->Callee, kindsOf<Wait>()) &&
         !(Call->Names->passes(Now.Object) &&
           calls(*Call->Callee, Now.Needs->Closer));
}

void UnclosedObjects::transfer(Point At, Unclosed Now, Output &Out) {
  if (const auto *Ended = At.as<End>(); Ended && Ended->covers(Now.Object))
    return Now.IsIdle ? void() : Out.report(Now);
  if (settles(At, Now) || (At.is<Raise>() && !mayFail(At, Now)))
    return;
  const auto *Started = At.as<Start>();
  const Apply *Entered = At.applies(FunctionRole::Enter);
  if ((Started && Started->Group == Now.Object) ||
      (Entered && Entered->Subject == Now.Object))
    Now.IsIdle = false;
  if (Out.birth() && At.is<Raise, Leave>())
    Out.noteMilestone();
  Out.add(Now);
}

using Skip = UnclosedObjects::Hazard;

Findings checkSkippedClose(Core &Facts) {
  UnclosedObjects Objects(Facts);
  Findings Found = checkLentObjects(Facts);
  llvm::DenseSet<const Node *> Seen;
  std::vector<Skip> Skips = Objects.hazards();
  const auto LeavesAt = [](const Skip &Each) {
    return Each.Milestone ? Each.Milestone.top() : Each.Where.top();
  };
  llvm::sort(Skips, [&](const Skip &Left, const Skip &Right) {
    return LeavesAt(Left).Id < LeavesAt(Right).Id;
  });
  for (const Skip &Each : Skips) {
    if (!Seen.insert(&Each.Birth.leaf().node()).second)
      continue;
    const Point Leaves = LeavesAt(Each);
    const std::string Name =
        quoted(Each.Birth.spell(Each.Born.Object), "an object");
    const std::string Closer = "'" + Each.Born.Needs->Closer + "'";
    Finding &Result = Found.emplace_back(
        Facts.All.trails().get(Leaves.function(), Leaves.node().Event,
                               Leaves.event().Loc),
        (Leaves.is<Raise>() ? "an exception from here destroys " + Name
                            : Name + " is destroyed here") +
            " without the awaited " + Closer + " that it needs");
    Result.note(Each.Birth.leaf().event().Loc, Name + " is declared here");
    Result.advise({}, Leaves.is<Raise>()
                          ? "catch the exception, await " + Closer +
                                " after the handler, and then throw it again"
                          : "await " + Closer + " on this path too");
  }
  return Found;
}

} // namespace awaitlint
