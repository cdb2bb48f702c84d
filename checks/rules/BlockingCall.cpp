//===--- BlockingCall.cpp - A coroutine blocks its thread -----------------===//

#include "checks/core/Attribution.h"
#include "checks/core/History.h"
#include "checks/core/Property.h"
#include "checks/rules/Advice.h"
#include "checks/rules/Rules.h"

namespace awaitlint {

using namespace action;

namespace {

/// What is asked of the time before a call, and what may be found.
enum Query : uint8_t {
  /// Whether the task is on a pool that is there to be blocked.
  OnPool,
  /// The same, from inside a visit to a pool that has ended since.
  OnPoolBeforeVisit,
  /// Whether an object has been made ready, so that a call on it doesn't wait.
  Prepared,
  /// Whether a future came from an await, which leaves an eager one ready.
  Awaited,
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
  bool isPrepared(const CallPath &Path);

  History Executors;
  History Readiness;
  Summaries<const Flow *, std::vector<CallPath>> Calls;
};

} // namespace

static void askForPool(Point At, Question Asked, History::Reply &Out) {
  if (const auto *Hopped = At.as<Hop>()) {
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

static bool prepares(Point At, Place Object) {
  if (const auto *Done = At.as<Apply>())
    return Done->Subject == Object &&
           (Done->Site->role() == FunctionRole::NonBlocking ||
            (Done->Site->subject() &&
             Done->Site->Arguments[*Done->Site->subject()].Task));
  if (const auto *Step = At.as<Operation>())
    return Step->Entry->Readies && Step->Object == Object;
  if (const auto *Lost = At.as<Forget>())
    return Lost->Object == Object;
  // An eager task that never suspends has ended by the time that it returns.
  if (const auto *Started = At.as<Start>())
    return Started->Handle == Object && !Started->Site->Entry &&
           !At.In->suspendsIn(Started->Body);
  // It may ask whether a future is ready, or make it so.
  const auto *Call = At.as<External>();
  return Call && llvm::any_of(Call->Arguments, [&](const Passed &Each) {
           return Each.Object == Object &&
                  (Each.Formal->Task || (Call->IsHidden && Each.mayChange() &&
                                         Each.Formal->Role == TypeRole::None &&
                                         !(At.site() && At.site()->Task)));
         });
}

static void askForReadiness(Point At, Question Asked, History::Reply &Out) {
  const Place Object = Asked.About;
  const auto *Waited = At.as<Wait>();
  const auto *Delivered = At.as<Deliver>();
  if (Asked.Kind == Prepared
          ? prepares(At, Object)
          : (Waited && Object.isWithin(Waited->Dest)) ||
                (Delivered && Object.isWithin(Delivered->Dest)) ||
                (At.is<Finish>() && At.event().as<event::Await>() &&
                 Object.isWithin(At.event().as<event::Await>()->Dest)))
    return Out.Found.push_back(Asked);
  if (const auto *Ended = At.as<End>(); Ended && Ended->covers(Object))
    return;
  if (const auto *Moved = At.as<Move>(); Moved && Object.isWithin(Moved->Dest))
    Asked.About = Object.rebase(Moved->Dest, Moved->Source);
  else if (const auto *Copied = At.as<Copy>();
           Copied && Object.isWithin(Copied->Dest))
    Asked.About = Object.rebase(Copied->Dest, Copied->Source);
  else if (const auto *Picked = At.as<Pick>();
           Picked && Object.isWithin(Picked->Dest) && Asked.Kind == Awaited)
    Asked.About = Picked->Container;
  Out.Earlier.push_back(Asked);
}

BlockingCalls::BlockingCalls(Core &Facts)
    : Property(Facts, {.Births = kindsOf<Apply>(), .Changes = {}}),
      Executors(Facts, kindsOf<Hop>(), askForPool),
      Readiness(Facts, kindsOf<Apply, Operation, External, Forget, Move>(),
                askForReadiness) {}

/// Whether a change to the object that gave out the future at \p Wait may have
/// completed it.
static bool isFulfilled(Point Wait) {
  const llvm::ArrayRef<Place> Makers = Wait.as<Apply>()->Reach.drop_front();
  return llvm::any_of(Wait.In->points({0, Wait.Id}), [&](Point At) {
    const auto *Call = At.as<External>();
    return Call && At.node().TaskDepth == Wait.node().TaskDepth &&
           Call->Arguments.front().mayChange() &&
           llvm::is_contained(Makers, Call->Arguments.front().Object) &&
           At.In->reachableFrom(At.Id)[Wait.Id];
  });
}

bool BlockingCalls::isPrepared(const CallPath &Path) {
  const Point Leaf = Path.leaf();
  const Apply &Done = *Leaf.as<Apply>();
  const std::optional<unsigned> Number = Done.Site->subject();
  // A wait that gives up a lock ends only on a signal that is yet to come.
  if (!Done.Subject || Done.Site->hasArgument(TypeRole::Guard))
    return false;
  const std::optional<TaskTraits> &Future = Done.Site->Arguments[*Number].Task;
  if (Future && Future->Start == TaskStart::Eager) {
    // A continuation gets its future ready.
    const Place Root = Done.Subject.root();
    if ((Leaf.function().IsLambda &&
         (Root.step() == PathStep::Param || Root.step() == PathStep::Outer) &&
         Root.number() != 0) ||
        Readiness.before(Path, {Done.Subject, Awaited}).has(Awaited))
      return true;
  }
  for (CallPath Inner = Path; Inner; Inner = Inner.inner())
    for (const Place Member : Inner.top().function().NonBlocking)
      if (Inner.top().In->onEntry(Member, Facts.places()) ==
          Inner.lift(Done.Subject))
        return true;
  return Readiness.before(Path, {Done.Subject, Prepared}).has(Prepared) ||
         (Future && isFulfilled(Leaf));
}

Stance BlockingCalls::stanceOn(const CallPath &Path) {
  const auto *Call = Path.top().as<Invoke>();
  if (Call && Call->When == Occasion::Callback)
    return Stance::Spawns;
  const History::Answer Executor =
      Executors.before(Path, {Facts.nowhere(), OnPool});
  if (Executor.has(OnPool) || isPrepared(Path) || !solver().canReach(Path))
    return Stance::RulesOut;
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

static Finding describe(Trail At) {
  const Trail Last = At.last();
  Finding Result(
      At, calleeOf(At, At.call() ? "this call" : "the code that runs here") +
              " blocks the thread, and with it every task that runs there");
  if (At.next())
    Result.note(At, calleeOf(Last, "this call") + " blocks here");
  Result.advise(Last.call()->role() == FunctionRole::Operation
                    ? ""
                    : pickAdvice(Last.call()->Entry->Advices),
                "await an asynchronous form of the call, or run it on a pool "
                "for blocking work");
  return Result;
}

Findings checkBlockingCall(Core &Facts) {
  BlockingCalls Blocking(Facts);
  std::vector<CallPath> InCoroutines;
  for (const Flow *Each : Facts.flows())
    if (isAsynchronous(*Each))
      for (const CallPath &Path : Blocking.callsIn(*Each))
        // A library may run its callable on a fiber, where only its own waits
        // yield.
        if (!Each->Graph.IsRoutine || Path.leaf().applies(FunctionRole::Blocks))
          InCoroutines.push_back(Path);

  Findings Found;
  for (const CallPath &Path :
       attribute(Facts, InCoroutines,
                 [&](const CallPath &Path) { return Blocking.stanceOn(Path); }))
    Found.push_back(describe(Path.trail().asWritten()));
  return Found;
}

} // namespace awaitlint
