//===--- ThisAfterAwait.cpp - An object is gone under its own work --------===//

#include "checks/core/Concurrency.h"
#include "checks/core/Handshakes.h"
#include "checks/core/Property.h"
#include "checks/rules/Rules.h"
#include "checks/rules/lifetime/Gates.h"

namespace awaitlint {

using namespace action;

namespace {

enum class Stage : uint8_t {
  Fresh,
  /// It waits for a part of the object, and so fails if that is destroyed.
  WaitsOnPart,
  /// A callee holds a gate until it returns.
  InGate,
  Stale,
};

/// An object that work refers to and doesn't keep alive.
struct Unguarded {
  Place Object;
  Stage Now = Stage::Fresh;
  auto operator<=>(const Unguarded &) const = default;
};

class UnguardedObjects final : public Property<Unguarded> {
public:
  UnguardedObjects(Core &Facts, Gates &Habits)
      : Property(Facts, {.Births = kindsOf<BeginTask, Enter>(),
                         .Changes = kindsOf<Use, Share, Apply, Operation>(),
                         .EntersTasks = true}),
        Habits(Habits) {}

private:
  void begin(Point At, Output &Out) override;
  void transfer(Point At, Unguarded Mark, Output &Out) override;
  bool concerns(Point Call, const Unguarded &) override {
    return Call.suspends();
  }

  Gates &Habits;
};

} // namespace

/// Whether the statement that starts a task gives it a shared pointer, a stop
/// token, or what may be a hold on a gate. A later continuation can keep those.
static bool passesGuard(Point Started) {
  const Function &Graph = Started.function();
  bool HasGuard = false;
  for (const Point At : Started.In->points({1, Started.In->whole().End})) {
    const bool IsInStatement =
        Graph.areInOneStatement(At.node().Event, Started.node().Event);
    if (!IsInStatement && At.Id > Started.Id)
      break;
    if (At.node().TaskDepth > Started.node().TaskDepth)
      continue;
    const auto *Moved = At.as<Move>();
    // A call with no body is taken to share its object, and doesn't count.
    const bool Guards = (At.is<Share>() && !At.event().as<event::Call>()) ||
                        At.applies(FunctionRole::Enter);
    HasGuard |= Guards;
    if (IsInStatement &&
        (Guards || (At.site() && At.site()->hasArgument(TypeRole::StopToken)) ||
         (Moved && !Moved->Source.root().name().empty() &&
          (HasGuard || Moved->Type == Shape::Pointer))))
      return true;
  }
  return false;
}

void UnguardedObjects::begin(Point At, Output &Out) {
  const Function &Graph = At.function();
  if (At.is<Enter>()) {
    const auto IsOfClass = [&](Point Call) {
      return Call.function().Class == Graph.Class;
    };
    if (Graph.IsCoroutine && Graph.Access == MemberAccess::Public &&
        Facts.isOwn(Graph) &&
        llvm::none_of(Facts.callersOf(*At.In), IsOfClass) &&
        Habits.findBrokenHabit(Graph))
      Out.add({Facts.places().root(PathStep::Outer, 0)});
    return;
  }
  const std::optional<Point> Started = startOf(At);
  if (!Started || !isAbandoned(*Started) || passesGuard(*Started))
    return;
  const Start &Task = *Started->as<Start>();
  // The spawner must wait for work that borrows its locals.
  if (Task.IsStoppable || llvm::any_of(Task.Loans, [](const Loan &Each) {
        return Each.Target.isInFrame() && !Each.IsClosure;
      }))
    return;
  for (const Loan &Each : Task.Loans)
    if (!Each.Target.isInFrame())
      Out.add({Each.Target});
}

/// Whether \p At keeps \p Object alive, or makes something that can tell
/// whether it is.
static bool guards(Point At, Place Object) {
  if (const auto *Shared = At.as<Share>())
    return Shared->Object.isWithin(Object) && !At.event().as<event::Call>();
  if (const auto *Taken = At.as<Take>())
    return Taken->What == Unit::Permit && Taken->Pool.isWithin(Object);
  const auto *Call = At.as<External>();
  const Apply *Entered = At.applies(FunctionRole::Enter);
  return (Entered && !Entered->Dest.hasRoot(PathStep::Local)) ||
         (Call && Call->Dest && Call->Type == Shape::Object &&
          Call->Arguments.size() == 2 &&
          Call->Arguments.back().Formal->Type == Shape::Pointer &&
          Call->Arguments.back().Object == Object);
}

void UnguardedObjects::transfer(Point At, Unguarded Mark, Output &Out) {
  const auto IsPart = [&](Place Each) {
    return Each.isWithin(Mark.Object) && Each.derefs() == Mark.Object.derefs();
  };
  const auto *Used = At.as<Use>();
  const auto *Shared = At.as<Share>();
  if (Mark.Now == Stage::Stale &&
      ((Shared && IsPart(Shared->Object)) ||
       (Used && IsPart(Used->Object) && !At.isPresumedUse())))
    return Out.report(Mark);
  if (guards(At, Mark.Object) || (At.is<Exit>() && Out.birth()) ||
      (At.is<BeginTask>() && !At.function().IsRoutine && startOf(At) &&
       startOf(At)->as<Start>()->Group))
    return;

  if (At.applies(FunctionRole::Enter))
    return Out.birth() ? void() : Out.add({Mark.Object, Stage::InGate});
  if (Mark.Now == Stage::InGate) {
    if (At.is<Exit>() && llvm::any_of(At.In->points(), [](Point Each) {
          return Each.applies(FunctionRole::Enter) != nullptr;
        })) {
      Mark.Now = At.In->Outside.Suspends ? Stage::Stale : Stage::Fresh;
      Out.noteMilestone();
    }
    return Out.add(Mark);
  }

  const auto *Step = At.as<Operation>();
  const auto *Delivered = At.as<Deliver>();
  if (Mark.Now == Stage::Fresh && Step && Step->Waits && IsPart(Step->Object)) {
    Mark.Now = Stage::WaitsOnPart;
  } else if (Mark.Now == Stage::WaitsOnPart && Delivered) {
    // A status says that the wait failed, and the work may heed it.
    const bool Reports = At.site()->ReportsStatus;
    if (Reports && At.site()->StatusSink != 0)
      return;
    Mark.Now = Reports ? Stage::Stale : Stage::Fresh;
    if (Reports) {
      Out.doubt(Delivered->Dest);
      Out.noteMilestone();
    }
  } else if (Mark.Now == Stage::WaitsOnPart
                 ? At.is<Raise>()
                 : Mark.Now == Stage::Fresh &&
                       At.suspendsWithout(Mark.Object)) {
    Mark.Now = Stage::Stale;
    Out.noteMilestone();
  }
  Out.add({followObject(Mark.Object, At.action()), Mark.Now});
}

using LateUse = UnguardedObjects::Hazard;

/// The function on the path to the use whose `this` the object is.
static const Function *findMember(Core &Facts, const LateUse &Found) {
  const Place Self = Facts.places().root(PathStep::Outer, 0);
  const Place Object = Found.Birth.lift(Found.Born.Object);
  CallPath Above;
  for (CallPath Rest = Found.Where; Rest; Rest = Rest.inner()) {
    Above = Above ? Above.then(CallPath(Rest.top())) : CallPath(Rest.top());
    const Function &Graph = Rest.top().function();
    if (Graph.Class != 0 && Object &&
        (Graph.IsLambda ? Object.parent() && Object.parent().name() == "this" &&
                              Rest.identity() == Found.Where.identity()
                        : Above.lift(Self) == Object))
      return &Graph;
  }
  return nullptr;
}

/// Whether the owner cancels anything before \p Ending, or gives an order to an
/// object that it may be about to destroy.
static bool stopsFirst(const Change &Ending) {
  const auto Stops = [&](Point At) {
    const auto *Call = At.as<External>();
    const auto *Invoked = At.as<Invoke>();
    Place Object;
    if (Call && Call->IsHidden && !Call->Dest && !Call->IsDestructor &&
        Call->Arguments.front().mayChange())
      Object = Call->Arguments.front().Object;
    else if (Invoked && Invoked->Callee->Graph.Access == MemberAccess::Public &&
             (!Invoked->Names->Dest || At.suspends()))
      for (const Bindings::Pair &Each : Invoked->Names->pairs())
        if (Each.InCallee.hasRoot(PathStep::Outer) && !Object)
          Object = Each.InCaller;
    const auto *Done = At.as<Apply>();
    return (Done &&
            (Done->Site->Entry->Blocks || At.applies(FunctionRole::Abort) ||
             At.applies(FunctionRole::Close))) ||
           (Object && Object.step() != PathStep::Field);
  };
  for (CallPath Rest = Ending.Path; Rest; Rest = Rest.inner())
    if (llvm::any_of(Rest.top().In->points({0, Rest.top().Id}), Stops))
      return true;
  return false;
}

/// Where another member gives its work a share of the object.
static CallPath findShare(Core &Facts, ClassIndex &Index, unsigned Class) {
  const Place Self = Facts.places().root(PathStep::Outer, 0);
  for (const Flow *Each : Index.workersOf(Class))
    for (const Point At : Each->points()) {
      if (At.node().TaskDepth == 0 && At.suspends())
        break;
      if (const auto *Shared = At.as<Share>();
          Shared && Shared->Object == Self && At.event().as<event::Address>())
        return CallPath(At);
    }
  return {};
}

static Finding describe(const LateUse &Found) {
  // The use stands in the innermost function that also has the suspension.
  CallPath Use = Found.Where;
  CallPath Wait = Found.Milestone;
  while (Use.inner() && Wait.inner() && Use.top() == Wait.top() &&
         !Use.inner().top().function().IsInDependency) {
    Use = Use.inner();
    Wait = Wait.inner();
  }
  // A continuation is the user's code, below the library's.
  const bool IsContinuation = Use.top().function().IsRoutine;
  while (Use.inner() && Use.top().function().IsRoutine)
    Use = Use.inner();
  const Trail At = Use.trail();
  Finding Result(At, "this work uses its object after a suspension, when the "
                     "object may be gone");
  if (At.next())
    Result.note(At, "it is used here");
  if (!IsContinuation)
    Result.note(Wait.top().event().Loc, "the work suspends here");
  if (Found.Birth.leaf().is<BeginTask>())
    Result.note(Found.Birth.trail(), "it starts here, and nothing joins it");
  return Result;
}

static Finding describe(const LateUse &Found, const Function &Member,
                        const Gates::Habit &Broken) {
  const std::string Gate = quoted(Member.spell(Broken.Gate), "the gate");
  Finding Result = describe(Found);
  Result.note(Broken.Entered.trail(),
              "other work of this class is inside " + Gate);
  Result.note(Broken.Closed.trail(), "only that work is waited for here");
  Result.advise({}, "enter " + Gate + " before the first await");
  return Result;
}

static std::optional<Finding> judge(Core &Facts, ClassIndex &Index,
                                    Gates &Habits, Handshakes &Signs,
                                    const LateUse &Found) {
  const Function *Member = findMember(Facts, Found);
  if (!Member)
    return std::nullopt;
  const Point Begin = Found.Birth.leaf();
  const Span Body = startOf(Begin)->as<Start>()->Body;
  const std::vector<Change> Own = Index.changesIn(*Begin.In, Body);
  for (const Change &Each : Index.endingsOf(Member->Class)) {
    // The work may end its own object, as the last thing that it does.
    if (stopsFirst(Each) || Signs.joinsFirst(Each) ||
        Signs.asksFirst(Each, *Begin.In, Body) ||
        llvm::any_of(Own, [&](const Change &One) {
          return &One.Path.leaf().event() == &Each.Path.leaf().event();
        }))
      continue;
    Finding Result = describe(Found);
    Result.note(Each.Path.trail(), "its owner lets go of it here");
    Result.advise({}, "give the work a share or a weak pointer, or have the "
                      "owner cancel and join it first");
    return Result;
  }
  if (const Gates::Habit *Gated = Habits.habitOf(Member->Class))
    return describe(Found, *Member, *Gated);
  const CallPath Habit = findShare(Facts, Index, Member->Class);
  if (!Habit)
    return std::nullopt;
  Finding Result = describe(Found);
  Result.note(Habit.trail(), "other work of this class guards the object here");
  Result.advise({}, "give this work such a pointer too, from the moment that "
                    "it starts");
  return Result;
}

Findings checkThisAfterAwait(Core &Facts) {
  ClassIndex Index(Facts);
  Gates Habits(Facts, Index);
  Handshakes Signs(Facts);
  UnguardedObjects Objects(Facts, Habits);
  std::vector<LateUse> Uses = Objects.hazards();
  Findings Found;
  // The first use stands for all those of one task.
  std::set<std::tuple<const Node *, const Node *, Place>> Seen;
  for (const LateUse &Each : Uses) {
    if (!Each.Milestone ||
        !Seen.emplace(&Each.Birth.top().node(), &Each.Birth.leaf().node(),
                      Each.Born.Object)
             .second)
      continue;
    if (Each.Birth.leaf().is<BeginTask>()) {
      if (std::optional<Finding> Result =
              judge(Facts, Index, Habits, Signs, Each))
        Found.push_back(std::move(*Result));
      continue;
    }
    const Function &Graph = Each.Birth.leaf().function();
    Found.push_back(describe(Each, Graph, *Habits.findBrokenHabit(Graph)));
  }
  for (const Flow *Each : Facts.ownFlows())
    Habits.checkOrder(*Each, Found);
  return Found;
}

} // namespace awaitlint
