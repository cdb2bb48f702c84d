//===--- BlockingCall.cpp - A coroutine blocks its thread -----------------===//

#include "checks/core/Attribution.h"
#include "checks/core/Concurrency.h"
#include "checks/core/Property.h"
#include "checks/rules/Advice.h"
#include "checks/rules/Rules.h"
#include "checks/rules/blocking/Readiness.h"

namespace awaitlint {

using namespace action;

namespace {

/// What is asked of the time before a call, and what may be found.
enum Query : uint8_t {
  /// Whether the task is on a pool that is there to be blocked.
  OnPool,
  /// The same, from inside a visit to a pool that has ended since.
  OnPoolBeforeVisit,
};

/// No mark is needed, only the solver's word on whether a call can be reached.
struct NoMark {
  Place None;
  auto operator<=>(const NoMark &) const = default;
};

class BlockingCalls final : public Property<NoMark> {
public:
  explicit BlockingCalls(Core &Facts);

  /// The paths from \p In, through plain functions, to a call that blocks.
  const std::vector<CallPath> &callsIn(const Flow &In);
  Stance stanceOn(const CallPath &Path);

private:
  void begin(Point, Output &) override {}
  void transfer(Point, NoMark, Output &) override {}

  History Executors;
  Readiness Objects;
  Summaries<const Flow *, std::vector<CallPath>> Calls;
};

} // namespace

static void askForPool(Point At, Question Asked, History::Reply &Out) {
  if (const auto *Hopped = At.as<Hop>()) {
    if (Hopped->To == Destination::Home && Asked.Kind == OnPool)
      return;
    if (Hopped->To == Destination::Back)
      Out.Earlier.push_back({Asked.About, OnPoolBeforeVisit});
    else if (Asked.Kind == OnPool)
      Out.Found.push_back(Asked);
    else
      Out.Earlier.push_back({Asked.About, Hopped->To == Destination::Visit
                                              ? OnPool
                                              : OnPoolBeforeVisit});
    return;
  }
  // The event loop resumes a task that has waited for time or for input.
  const auto *Step = At.as<Operation>();
  const bool Returns =
      Step && Step->Waits &&
      (Step->Entry->Sleeps || Step->Entry->Input != InputKind::None);
  if (!At.is<BeginTask>() && !(Returns && Asked.Kind == OnPool))
    Out.Earlier.push_back(Asked);
}

BlockingCalls::BlockingCalls(Core &Facts)
    : Property(Facts, {.Births = kindsOf<Apply>(), .Changes = {}}),
      Executors(Facts, kindsOf<Hop>(), askForPool), Objects(Facts) {}

/// How many of the calls on \p Path are awaits of a coroutine.
static unsigned countAwaits(CallPath Path) {
  unsigned Count = 0;
  for (; Path.inner(); Path = Path.inner())
    Count += Path.top().as<Invoke>()->When == Occasion::Await ? 1 : 0;
  return Count;
}

/// Whether the top of \p Path gives a lambda of its own to a pool, and the path
/// goes through that lambda.
static bool isOffloaded(const CallPath &Path) {
  const Point Top = Path.top();
  if (Top.site() && Top.site()->Offloads)
    for (CallPath Rest = Path.inner(); Rest; Rest = Rest.inner())
      if (Rest.top().function().IsLambda &&
          Rest.top().function().Home == Top.function().Home)
        return true;
  return false;
}

/// Whether nothing follows \p At but the end of the process, as in the child of
/// a fork.
static bool precedesExit(Point At) {
  const auto MayFail = [&](NodeId Id) {
    const Point Next{At.In, Id};
    return Next.is<Raise>() && !Next.event().as<event::Throw>();
  };
  const auto GoesOn = [&](NodeId Id) {
    const Point Next{At.In, Id};
    const auto *Call = Next.as<Invoke>();
    return Next.is<Exit, Repeat, Raise>() || Next.suspends() ||
           (Call && !Call->Callee->Outside.AtReturn);
  };
  return llvm::none_of(At.In->reachableFrom(At.Id, MayFail).set_bits(), GoesOn);
}

Stance BlockingCalls::stanceOn(const CallPath &Path) {
  const auto *Call = Path.top().as<Invoke>();
  if (Call && Call->When == Occasion::Callback)
    return Path.top().site() && Path.top().site()->StartsThread
               ? Stance::RulesOut
               : Stance::Spawns;
  if (isOffloaded(Path) ||
      (Path.top().node().TaskDepth == 0 && precedesExit(Path.leaf())))
    return Stance::RulesOut;
  const History::Answer Executor =
      Executors.before(Path, {Facts.nowhere(), OnPool});
  if (Executor.has(OnPool) || Objects.cannotWait(Path))
    return Stance::RulesOut;
  // Only a coroutine's own caller chooses to block by what it passes.
  if (!solver().canReach(Path))
    return countAwaits(Path) > 1 ? Stance::Misses : Stance::RulesOut;
  return Path.top().node().TaskDepth == 0 ? Stance::LeavesOpen : Stance::Spawns;
}

const std::vector<CallPath> &BlockingCalls::callsIn(const Flow &In) {
  return Calls.get(&In, [&](std::vector<CallPath> &Known) {
    llvm::DenseSet<std::pair<NodeId, const Node *>> Seen;
    const auto IsNew = [&](Point At, Point Leaf) {
      return Seen.insert({At.Id, &Leaf.node()}).second;
    };
    for (const CallPath &Each : Known)
      IsNew(Each.top(), Each.leaf());
    std::vector<CallPath> Added;
    for (const Point At : In.points()) {
      if (At.node().TaskDepth != 0)
        continue;
      if (const auto *Done = At.as<Apply>();
          Done && Done->Site->Entry->Blocks && IsNew(At, At))
        Added.emplace_back(At);
      // A destructor that blocks is reported where it usually runs.
      const auto *Call = At.as<Invoke>();
      if (!Call || Call->When == Occasion::Callback ||
          Call->When == Occasion::Unwinding ||
          Call->Callee->Graph.IsCoroutine ||
          !Facts.hasBelow(*Call->Callee, kindsOf<Apply>()))
        continue;
      for (const CallPath &Inner : callsIn(*Call->Callee))
        if (IsNew(At, Inner.leaf()))
          Added.emplace_back(At, Inner);
    }
    llvm::append_range(Known, Added);
    return !Added.empty();
  });
}

/// Whether other tasks share the thread of \p In. A coroutine that only yields,
/// and that no model knows, runs on its caller's.
static bool isAsynchronous(const Flow &In) {
  const Function &Graph = In.Graph;
  if (Graph.Yields && !(Graph.Task && Graph.Task->Entry))
    return llvm::any_of(Graph.Awaits, [](const AwaitSite &Each) {
      return !Each.IsYield && Each.MaySuspend;
    });
  return Graph.IsCoroutine && (Graph.Task || In.Outside.Suspends);
}

/// Whether \p At may tell a thread other than by \p Thread itself to stop.
static bool maySignal(Point At, Place Thread) {
  const auto IsShared = [&](Place Object) {
    return Object && !Object.isInFrame() && !Object.isWithin(Thread);
  };
  if (const auto *Ended = At.as<End>())
    return Ended->How == Ending::Reset && IsShared(Ended->Whole);
  if (const auto *Done = At.as<Apply>())
    return !Done->Site->Entry->Blocks && IsShared(Done->Subject);
  if (const auto *Call = At.as<Invoke>())
    return Call->When == Occasion::Call &&
           llvm::any_of(Call->Names->pairs(), [&](const Bindings::Pair &Each) {
             return IsShared(Each.InCaller);
           });
  const auto *Call = At.as<External>();
  return Call && Call->Arguments.front().mayChange() &&
         IsShared(Call->Arguments.front().Object);
}

/// Whether \p Path joins a thread in a destructor, or shuts one down:
///
///   stopping_ = true;
///   worker_.join();
static bool isFinalJoin(const CallPath &Path) {
  const Point Join = Path.leaf();
  const Apply &Done = *Join.as<Apply>();
  if (!Done.Site->Entry->Joins)
    return false;
  for (CallPath Step = Path; Step.inner(); Step = Step.inner())
    if (Step.top().as<Invoke>()->When == Occasion::Destructor)
      return true;
  const auto Before = Join.In->points({0, Join.Id});
  const auto Starts = [&](Point At) {
    return At.is<Move>() && At.as<Move>()->Dest.overlaps(Done.Subject);
  };
  return !Done.Subject.isInFrame() && llvm::none_of(Before, Starts) &&
         llvm::any_of(Before,
                      [&](Point At) { return maySignal(At, Done.Subject); });
}

static Finding describe(const CallPath &Path) {
  const Trail At = Path.trail().asWritten();
  const Trail Last = At.last();
  Finding Result(
      At, calleeOf(At, At.call() ? "this call" : "the code that runs here") +
              " blocks the thread, and with it every task that runs there");
  // Far below, a wait is mostly on a path that this caller doesn't take.
  Result.IsRemark = isFinalJoin(Path) || depthOf(At) > 1;
  Result.Cause = Path.cause();
  if (At.next())
    Result.note(At, calleeOf(Last, "this call") + " blocks here");
  Result.advise(Last.call()->role() == FunctionRole::Operation
                    ? ""
                    : pickAdvice(Last.call()->Entry->Advices),
                "await an asynchronous form of the call, or run it on a pool "
                "for blocking work");
  // An await under a thread lock would be no better.
  if (!threadLockAt(Path.top()))
    Result.Fix = At.rewrite(RewriteKind::AwaitTwin);
  return Result;
}

/// A library may run its callable on a fiber, where only its own waits yield.
/// A continuation has none, but most futures that it gets are ready:
///
///   first().then([] { second().get(); });
static bool blocksInRoutine(const CallPath &Path) {
  const Point Leaf = Path.leaf();
  const Place Future = Leaf.as<Apply>()->Subject;
  return Leaf.applies(FunctionRole::Blocks) ||
         (Path.top().function().Defers && Future.hasRoot(PathStep::Local) &&
          !Future.parent() && Future.name().empty());
}

Findings checkBlockingCall(Core &Facts) {
  BlockingCalls Blocking(Facts);
  std::vector<CallPath> InCoroutines;
  for (const Flow *Each : Facts.flows())
    if (isAsynchronous(*Each))
      for (const CallPath &Path : Blocking.callsIn(*Each))
        if (!Each->Graph.IsRoutine || blocksInRoutine(Path))
          InCoroutines.push_back(Path);

  Findings Found;
  for (const CallPath &Path :
       attribute(Facts, InCoroutines,
                 [&](const CallPath &Path) { return Blocking.stanceOn(Path); }))
    Found.push_back(describe(Path));
  return Found;
}

} // namespace awaitlint
