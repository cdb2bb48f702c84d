//===--- ThisAfterAwait.cpp - An object is gone under its own work --------===//

#include "checks/core/Concurrency.h"
#include "checks/core/Handshakes.h"
#include "checks/rules/Rules.h"
#include "checks/rules/lifetime/UnguardedObjects.h"

namespace awaitlint {

using namespace action;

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

/// The object that \p At gives an order, as opposed to a question. An await of
/// a member of \p Class may be one, and give a status.
static Place orderedAt(Point At, unsigned Class) {
  if (const auto *Call = At.as<External>())
    return Call->IsHidden && !Call->Dest && !Call->IsDestructor &&
                   Call->Arguments.front().mayChange()
               ? Call->Arguments.front().Object
               : Place();
  const auto *Call = At.as<Invoke>();
  if (!Call || Call->Callee->Graph.Access != MemberAccess::Public)
    return {};
  const unsigned Callee = Call->Callee->Graph.Class;
  const auto *Awaited = At.event().as<event::Await>();
  if (Awaited ? Callee != Class && !At.function().Awaits[Awaited->Site].IsVoid
              : Call->Names->Dest && !At.suspends())
    return {};
  for (const Bindings::Pair &Each : Call->Names->pairs())
    if (Each.InCallee.hasRoot(PathStep::Outer) &&
        (Callee != 0 || Each.InCallee.root().number() != 0))
      return Each.InCaller;
  return {};
}

/// Whether \p At may stop the work of an object of \p Class that \p Goal ends.
static bool mayStop(Point At, Point Goal, unsigned Class) {
  if (const auto *Done = At.as<Apply>())
    return Done->Site->Entry->Blocks || At.applies(FunctionRole::Abort) ||
           At.applies(FunctionRole::Close);
  // What a local refers to before a loop is not what its rounds end.
  const Place Object = orderedAt(At, Class);
  return Object && !Object.isInFrame() && Object.step() != PathStep::Field &&
         !(Object.hasRoot(PathStep::Local) && Goal.loop() && !At.loop());
}

/// Whether the owner cancels anything before \p Ending, or gives an order to an
/// object that it may be about to destroy.
static bool stopsFirst(const Change &Ending, unsigned Class) {
  for (CallPath Rest = Ending.Path; Rest; Rest = Rest.inner())
    if (const Point Goal = Rest.top();
        llvm::any_of(Goal.In->leadingTo(Goal.Id).set_bits(), [&](NodeId Id) {
          return mayStop({Goal.In, Id}, Goal, Class);
        }))
      return true;
  return false;
}

/// Whether a caller of the function that spawns hands it a share of the object,
/// or a weak pointer to it.
static bool isGivenShare(const LateUse &Found) {
  for (CallPath Rest = Found.Birth; Rest.inner(); Rest = Rest.inner()) {
    const Place Object = Rest.lift(Found.Born.Object);
    if (llvm::any_of(Rest.top().In->statementBefore(Rest.top().Id),
                     [&](Point At) {
                       return At.is<Share>() && !At.event().as<event::Call>() &&
                              Object.isWithin(At.as<Share>()->Object);
                     }))
      return true;
  }
  return false;
}

/// Whether \p At makes a library's pointer to \p Object that is tested after a
/// suspension, and so can tell whether the object is still there.
static bool makesWatcher(Point At, Place Object) {
  const Place Pointer = pointerMadeAt(At, Object);
  if (!Pointer || At.as<External>()->IsHidden)
    return false;
  bool IsLate = false;
  return llvm::any_of(At.In->points({At.Id, At.In->whole().End}),
                      [&](Point Later) {
                        IsLate |= Later.suspends();
                        return IsLate && Later.is<Test>() &&
                               Later.as<Test>()->Left.isWithin(Pointer);
                      });
}

/// Whether the statement of \p At makes another object on the heap, and starts
/// no work. A share then only lets that object refer to its owner.
static bool makesChild(Point At) {
  bool Allocates = false;
  for (const Point Later : At.In->points({At.Id, At.In->whole().End})) {
    if (!At.function().areInOneStatement(At.node().Event, Later.node().Event))
      break;
    if (Later.is<Start, Make>())
      return false;
    Allocates |= Later.is<Allocate>();
  }
  return Allocates;
}

/// Where another member gives its work a share of the object.
static CallPath findShare(Core &Facts, ClassIndex &Index, unsigned Class) {
  const Place Self = Facts.places().root(PathStep::Outer, 0);
  for (const Flow *Each : Index.workersOf(Class))
    for (const Point At : Each->points()) {
      if (At.node().TaskDepth == 0 && At.suspends())
        break;
      if (const auto *Shared = At.as<Share>();
          (Shared && Shared->Object == Self &&
           At.event().as<event::Address>() && !makesChild(At)) ||
          makesWatcher(At, Self))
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

static std::optional<Rewrite> findShareFix(const LateUse &Found) {
  const Trail Started = startOf(Found.Birth.leaf())->node().At;
  if (auto Fix = Started.rewrite(RewriteKind::ShareAtStart))
    return Fix;
  // Only a body that starts at once can take its share itself.
  for (CallPath Rest = Found.Where; Rest.inner(); Rest = Rest.inner())
    if (const Function &Work = Rest.inner().top().function();
        Rest.top().node().TaskDepth != 0 && Work.Task &&
        Work.Task->Start == TaskStart::Eager)
      return Work.rewriteAt(RewriteKind::ShareInBody, Work.Loc);
  return std::nullopt;
}

static std::optional<Finding> judge(Core &Facts, ClassIndex &Index,
                                    Gates &Habits, Handshakes &Signs,
                                    const LateUse &Found) {
  const Function *Member = findMember(Facts, Found);
  if (!Member || isGivenShare(Found))
    return std::nullopt;
  const Point Begin = Found.Birth.leaf();
  const Span Body = startOf(Begin)->as<Start>()->Body;
  const std::vector<Change> Own = Index.changesIn(*Begin.In, Body);
  for (const Change &Each : Index.endingsOf(Member->Class)) {
    // The work may end its own object, as the last thing that it does.
    if (stopsFirst(Each, Member->Class) || Signs.joinsFirst(Each) ||
        Signs.asksFirst(Each, *Begin.In, Body) ||
        llvm::any_of(Own, [&](const Change &One) {
          return &One.Path.leaf().event() == &Each.Path.leaf().event();
        }))
      continue;
    Finding Result = describe(Found);
    Result.note(Each.Path.trail(), "its owner lets go of it here");
    Result.advise({}, "give the work a share or a weak pointer, or have the "
                      "owner cancel and join it first");
    Result.Fix = findShareFix(Found);
    return Result;
  }
  // What the class does elsewhere says nothing of work that has another guard.
  if (Habits.isGuarded(*Begin.In, Body))
    return std::nullopt;
  if (const Gates::Habit *Gated = Habits.habitOf(Member->Class))
    return describe(Found, *Member, *Gated);
  const CallPath Habit = findShare(Facts, Index, Member->Class);
  if (!Habit)
    return std::nullopt;
  Finding Result = describe(Found);
  Result.note(Habit.trail(), "other work of this class guards the object here");
  Result.advise({}, "give this work such a pointer too, from the moment that "
                    "it starts");
  Result.Fix = findShareFix(Found);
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
