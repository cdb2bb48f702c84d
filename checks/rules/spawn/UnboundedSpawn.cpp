//===--- UnboundedSpawn.cpp - Tasks that pile up --------------------------===//

#include "checks/rules/Advice.h"
#include "checks/rules/Rules.h"
#include "checks/rules/spawn/Caps.h"
#include "checks/rules/spawn/InFlight.h"
#include "llvm/ADT/MapVector.h"

namespace awaitlint {

/// How far up the callers are asked for the count of a loop.
static constexpr unsigned MaxCallers = 4;
/// A spawn that lies more calls below its loop is mostly on a rare path.
static constexpr unsigned MaxDepth = 2;

namespace {

struct Uncapped {
  CallPath Spawn;
  clang::SourceLocation Loop;
  bool IsRecursion = false;
  /// The loop ends on a value that was awaited.
  bool IsCounted = false;
  /// What the loop waits for in each round, if a model says.
  InputKind Input = InputKind::None;
  FalseCap Obstacle = FalseCap::None;
  Trail ObstacleAt = {};
};

class SpawnLoops {
public:
  explicit SpawnLoops(Core &Facts) : Facts(Facts), Tasks(Facts), All(Facts) {}

  /// Callees come first, since what is reported there is no concern of a
  /// caller.
  void judge(const Flow &In);

  std::vector<Uncapped> Found;

private:
  bool judge(const Candidate &Task, const Outcome::Report &Again,
             llvm::ArrayRef<CallPath> Siblings);
  std::vector<CallPath> findCountingCallers(Caps &Limits,
                                            const CallPath &Callers,
                                            const Flow &In, unsigned Depth);
  bool isReapedElsewhere(Place Group);
  void report(Uncapped New, const CallPath &Callers);

  Core &Facts;
  InFlight Tasks;
  Effects All;
  /// The spawns with a finding, by their trails.
  std::set<Trail> Reported;
};

} // namespace

/// Whether a loop in another task may be reaping \p Group.
bool SpawnLoops::isReapedElsewhere(Place Group) {
  if (Group.isInFrame())
    return false;
  for (const Flow *Each : Facts.flows())
    for (const Point At : Each->points())
      if (const auto *Reaped = At.as<action::Reap>();
          Reaped && Reaped->Group && Reaped->Group.step() == Group.step() &&
          (Group.step() == PathStep::Outer ||
           Reaped->Group.number() == Group.number()) &&
          At.loop())
        return true;
  return false;
}

/// The paths to \p In on which a caller lets input decide the number of rounds.
std::vector<CallPath> SpawnLoops::findCountingCallers(Caps &Limits,
                                                      const CallPath &Callers,
                                                      const Flow &In,
                                                      unsigned Depth) {
  std::vector<CallPath> Paths;
  for (const Point Call : Facts.callersOf(In)) {
    const CallPath Outer(Call, Callers);
    const Caps::Count Rounds = Limits.count(Outer);
    if (Rounds == Caps::Count::FromInput)
      Paths.push_back(Call.node().TaskDepth == 0 ? Outer : Callers);
    else if (Rounds == Caps::Count::FixedUnlessGivenInput &&
             Depth != MaxCallers)
      llvm::append_range(
          Paths, findCountingCallers(Limits, Outer, *Call.In, Depth + 1));
  }
  return Paths;
}

/// A flow that was made for a caller has its findings in that caller, unless
/// that only spawns it.
void SpawnLoops::report(Uncapped New, const CallPath &Callers) {
  const Flow &Top = *(Callers ? Callers : New.Spawn).top().In;
  bool IsHere = &Top == Top.Generic;
  if (!IsHere)
    for (const Point Call : Facts.callersOf(Top)) {
      if (Call.node().TaskDepth != 0 && !Top.Graph.IsInDependency &&
          !Top.Graph.IsRoutine)
        IsHere = true;
      else if (!Facts.areRecursive(Call.function(), Top.Graph))
        report(New, CallPath(Call, Callers));
    }
  if (!IsHere)
    return;
  if (New.ObstacleAt)
    New.ObstacleAt =
        Callers.then(CallPath(New.Spawn.top())).lift(New.ObstacleAt);
  New.Spawn = Callers.then(New.Spawn);
  Reported.insert(New.Spawn.trail());
  if (Facts.isOwn(Top.Graph))
    Found.push_back(std::move(New));
}

bool SpawnLoops::judge(const Candidate &Task, const Outcome::Report &Again,
                       llvm::ArrayRef<CallPath> Siblings) {
  const CallPath &Spawn = Task.From.Path;
  const Flow &In = *Spawn.top().In;
  const Running &Now = Tasks.markOf(Again.Reported);
  const auto Points = In.points();
  const Cycle Round(
      Spawn.top(),
      Now.Loop
          ? (*llvm::find_if(Points,
                            [&](Point At) {
                              return At.is<action::Repeat>() &&
                                     At.as<action::Repeat>()->Loop == Now.Loop;
                            }))
                .Id
          : Again.Where.top().Id);
  Caps Limits(Facts, All, Round, Spawn, Now.Holder, Siblings);
  const Caps::Count Rounds = Limits.count({});
  std::vector<CallPath> Contexts = {{}};
  if (Rounds == Caps::Count::FixedUnlessGivenInput)
    Contexts = findCountingCallers(Limits, {}, In, 1);
  if (Rounds == Caps::Count::Fixed || Contexts.empty() ||
      (Rounds == Caps::Count::Open && !Limits.followsInput()))
    return false;

  const auto ComesRound = [&](const llvm::BitVector &Avoided) {
    if (Round.isRecursion() && !Round.leadingToSpawn(Avoided)[Round.Latch])
      return false;
    const auto Stops = [&](NodeId Id) {
      return Avoided[Id] || !Round.contains(Id);
    };
    return llvm::any_of(Tasks.solver().replay(Task.From, Stops).Reports,
                        [&](const Outcome::Report &Each) {
                          return Each.Reported == Again.Reported;
                        });
  };
  Uncapped New{Spawn, Round.Around.Loc, Round.isRecursion(),
               Rounds != Caps::Count::Open};
  for (const InputKind Kind : {InputKind::Message, InputKind::Connection})
    if (Limits.findInput(Kind))
      New.Input = Kind;
  if (New.Input == InputKind::None && depthOf(Spawn.trail()) > MaxDepth)
    return false;
  llvm::SmallVector<std::pair<FalseCap, Trail>, 2> Faults;
  if (ComesRound(Limits.findCaps()))
    Faults.push_back(Limits.findFalseCap());
  if (Spawn.leaf().as<action::Start>()->IsRetained &&
      !Limits.isReapedInLoop() && !isReapedElsewhere(Now.Holder) &&
      ComesRound(llvm::BitVector(In.Nodes.size())))
    Faults.emplace_back(FalseCap::UnreapedGroup, Trail());
  for (const auto &Fault : Faults) {
    std::tie(New.Obstacle, New.ObstacleAt) = Fault;
    for (const CallPath &Callers : Contexts)
      report(New, Callers);
  }
  return !Faults.empty();
}

/// Whether a callee on \p Spawn goes on to the spawn only in a handler for an
/// exception of which there is no sign.
static bool needsUnlikelyFailure(const CallPath &Spawn) {
  for (CallPath Below = Spawn.inner(); Below; Below = Below.inner()) {
    const Point Next = Below.top();
    const auto IsUnlikely = [&](NodeId Id) {
      const auto *Raised = Point{Next.In, Id}.as<action::Raise>();
      return Raised && Raised->Why < action::Evidence::Failure;
    };
    if (!Next.In->reachableFrom(0, IsUnlikely)[Next.Id])
      return true;
  }
  return false;
}

/// Whether \p Spawn is in the callback that begins an awaited operation, which
/// that task then carries out.
static bool isOperation(CallPath Spawn) {
  for (; Spawn.inner(); Spawn = Spawn.inner())
    if (const Point Call = Spawn.top();
        Call.as<action::Invoke>()->When == action::Occasion::Callback &&
        Call.site() && Call.site()->IsInert)
      return true;
  return false;
}

void SpawnLoops::judge(const Flow &In) {
  const std::vector<Candidate> &Candidates = Tasks.solver().candidatesOf(In);
  std::vector<CallPath> Siblings;
  for (const Candidate &Each : Candidates)
    if (Each.From.Path.inner())
      Siblings.push_back(Each.From.Path);
  for (const Point At : In.points())
    if (At.is<action::Start>() && !At.node().IsInPreview)
      Siblings.emplace_back(At);
  for (const Candidate &Each : Candidates) {
    if (Each.Result.Reports.empty() || needsUnlikelyFailure(Each.From.Path) ||
        isOperation(Each.From.Path))
      continue;
    bool IsReported = false;
    for (Trail Inner = Each.From.Path.trail(); Inner; Inner = Inner.next())
      IsReported |= Reported.contains(Inner);
    // A loop is numbered after those inside it, and the innermost verdict
    // stands.
    std::multimap<unsigned, Outcome::Report> Rounds;
    for (const Outcome::Report &Again : Each.Result.Reports)
      Rounds.emplace(
          Tasks.markOf(Again.Reported).Loop.value_or(In.Graph.Loops.size()),
          Again);
    for (const Outcome::Report &Again : llvm::make_second_range(Rounds))
      IsReported = IsReported || judge(Each, Again, Siblings);
  }
}

/// Why something that looks like a cap is none, and the note that points to it.
static std::pair<const char *, const char *> excuseFor(FalseCap Obstacle) {
  switch (Obstacle) {
  case FalseCap::None:
    return {"", nullptr};
  case FalseCap::PermitInsideTask:
    return {": a task that waits for its permit is already in flight",
            "the task takes its permit here"};
  case FalseCap::PermitEndsWithRound:
    return {": the permit is given back before the task ends",
            "the permit is taken here, and the task doesn't hold it"};
  case FalseCap::QueueBehindTask:
    return {": a full queue behind the tasks only makes them pile up",
            "the task waits for room here"};
  case FalseCap::Sleep:
    return {": a sleep limits their rate, not their number",
            "the loop sleeps here"};
  case FalseCap::Group:
    return {": a group keeps track of tasks, but doesn't limit them", nullptr};
  case FalseCap::UnreapedGroup:
    return {": their group keeps them when they finish, and is never reaped",
            nullptr};
  }
  llvm_unreachable("unknown obstacle");
}

static llvm::ArrayRef<Advice> advicesOf(const CallSite &Spawn) {
  if (Spawn.Entry)
    return Spawn.Entry->Advices;
  if (Spawn.Task && Spawn.Task->Entry)
    return Spawn.Task->Entry->Advices;
  return {};
}

/// Where to report \p Spawn. A template that only runs the loop leaves that to
/// the lambda which it is given.
static Trail placeOf(const CallPath &Spawn) {
  const Trail At = Spawn.trail().asWritten();
  if (!At.function().Instance.empty() && !At.function().IsLambda)
    for (Trail Below = At.next(); Below; Below = Below.next())
      if (const Function &In = Below.function();
          In.IsLambda && !In.IsInDependency && In.Home != At.function().Home &&
          In.Instance.empty() &&
          !(Below.next() && Below.next().function().IsLambda))
        return Below;
  return At;
}

/// Whether the task of \p Spawn is a member of an object that outlasts the
/// loop, and takes no argument. Its message is then mostly a rare command.
static bool getsNoMessage(const CallPath &Spawn) {
  const Point Leaf = Spawn.leaf();
  for (const Point At : Leaf.In->points(Leaf.as<action::Start>()->Body))
    if (const auto *Call = At.as<action::Invoke>()) {
      const Function &Work = Call->Callee->Graph;
      const auto Lasts = [&](const Bindings::Pair &Each) {
        const Place Given = Spawn.lift(Each.InCaller);
        return !Each.InCallee.hasRoot(PathStep::Outer) ||
               (Given && !Given.hasRoot(PathStep::Local));
      };
      return Work.Class != 0 && !Work.IsLambda && Work.Params.size() == 1 &&
             llvm::all_of(Call->Names->pairs(), Lasts);
    }
  return false;
}

/// A call has one finding, however many of its spawns lack a cap.
static Finding describe(llvm::ArrayRef<const Uncapped *> Spawns) {
  const Uncapped &Found = *Spawns.front();
  const Trail At = placeOf(Found.Spawn);
  const bool IsUnreaped = Found.Obstacle == FalseCap::UnreapedGroup;
  const auto [Reason, Note] = excuseFor(Found.Obstacle);
  const char *Each = Found.Input == InputKind::Connection ? "connection"
                     : Found.Input == InputKind::Message  ? "message"
                     : Found.IsRecursion ? "level of the recursion"
                                         : "round of the loop";
  Finding Result(At, std::string("a task is started for each ") + Each +
                         ", and nothing caps how many " +
                         (IsUnreaped ? "are kept" : "run at once") + Reason);
  Result.Rank = IsUnreaped ? 1 : 0;
  Result.IsOptional = Found.Input == InputKind::Connection && !IsUnreaped;
  // A loop whose input no model names mostly accepts clients, or fans out.
  Result.IsRemark =
      !IsUnreaped && (Found.Input != InputKind::Message ||
                      depthOf(At) > MaxDepth || getsNoMessage(Found.Spawn));
  Result.Cause = Found.Spawn.cause();
  if (At.next()) {
    Result.note(At, "the task is started here");
    llvm::SmallDenseSet<clang::SourceLocation> Noted = {At.last().loc()};
    for (const Uncapped *Other : Spawns)
      if (const clang::SourceLocation Loc = Other->Spawn.trail().last().loc();
          Noted.insert(Loc).second)
        Result.note(Loc, "and another one here");
    Result.Causes = Noted.size();
  }
  Result.note(Found.Loop,
              Found.IsRecursion ? "this call starts the next round"
              : Found.Input != InputKind::None
                  ? "this loop runs as often as input arrives"
              : Found.IsCounted
                  ? "a value that was awaited decides how often this loop runs"
                  : "nothing here bounds this loop");
  if (Note)
    Result.note(Found.ObstacleAt, Note);
  if (IsUnreaped)
    Result.advise({}, "remove the finished tasks from the group in each round");
  else
    Result.advise(
        pickAdvice(advicesOf(*Found.Spawn.leaf().as<action::Start>()->Site)),
        "wait for a permit before each task starts, and let the task hold it "
        "until it ends");
  return Result;
}

Findings checkUnboundedSpawn(Core &Facts) {
  SpawnLoops Loops(Facts);
  for (const Flow *Each : Facts.flows())
    Loops.judge(*Each);

  llvm::MapVector<std::pair<clang::SourceLocation, unsigned>,
                  llvm::SmallVector<const Uncapped *, 1>>
      ByPlace;
  for (const Uncapped &Each : Loops.Found)
    ByPlace[{placeOf(Each.Spawn).loc(),
             Each.Obstacle == FalseCap::UnreapedGroup}]
        .push_back(&Each);
  Findings Found;
  for (const auto &Spawns : llvm::make_second_range(ByPlace))
    Found.push_back(describe(Spawns));
  return Found;
}

} // namespace awaitlint
