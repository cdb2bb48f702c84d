//===--- Readiness.cpp - Whether a call can wait at all -------------------===//

#include "checks/rules/blocking/Readiness.h"

namespace awaitlint {

using namespace action;

namespace {
enum Query : uint8_t {
  /// Whether an object has been made ready, so that a call on it doesn't wait.
  Prepared,
  /// Whether a future came from an await, which leaves an eager one ready.
  Awaited,
};
enum TextOrigin : uint8_t { Numeric, Unknown };
} // namespace

static bool prepares(Point At, Place Object) {
  if (const auto *Done = At.as<Apply>())
    return Done->Subject == Object &&
           (Done->Site->role() == FunctionRole::NonBlocking ||
            (Done->Site->subject() &&
             Done->Site->Arguments[*Done->Site->subject()].Task));
  if (const auto *Step = At.as<Operation>())
    return Step->Entry->Readies && Step->Object == Object;
  if (const auto *Reaped = At.as<Reap>())
    return Reaped->Waits && !Reaped->TakesOne && Reaped->Group == Object;
  if (const auto *Ended = At.as<Finish>())
    return Ended->Holder == Object;
  // A join is given a copy of a handle, which stands for the same work.
  if (const auto *Copied = At.as<Copy>(); Copied && Copied->Source == Object)
    return llvm::any_of(
        At.In->points({At.Id, At.In->whole().End}), [&](Point Later) {
          return Later.is<Move>() && Later.as<Move>()->Source == Copied->Dest &&
                 Later.site() && Later.site()->role() == FunctionRole::Join;
        });
  // Only a future that is ready is asked whether it has failed.
  if (const auto *Tested = At.as<Test>())
    return Tested->Left == Object && At.event().as<event::Test>() &&
           At.event().as<event::Test>()->AsksIfFailed;
  // The code has asked whether a group is empty.
  if (const auto *Measured = At.as<Measure>())
    return Measured->Container == Object;
  if (const auto *Lost = At.as<Forget>())
    return Lost->Object == Object;
  if (const auto *Made = At.as<Make>())
    return Made->Holder == Object && At.site() && At.site()->Entry &&
           At.site()->Entry->IsReady;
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

/// Finds what a text is made from.
static void askForText(Point At, Question Asked, History::Reply &Out) {
  const Place Text = Asked.About;
  const auto Follow = [&](Place Source) {
    if (Source && Source.root().name() == NumericAddress)
      Out.Found.push_back({{}, Numeric});
    else if (Source)
      Out.Earlier.push_back({Source});
  };
  const auto Carry = [&](Place Dest, Place Source) {
    if (!Source)
      Out.Found.push_back({{}, Unknown});
    Follow(Text.isWithin(Dest) && Text != Dest && !Text.isWithin(Dest.deref())
               ? Text.rebase(Dest, Source)
               : Source);
  };
  if (const auto *Moved = At.as<Move>(); Moved && Text.isWithin(Moved->Dest))
    return Carry(Moved->Dest, Moved->Source);
  if (const auto *Copied = At.as<Copy>(); Copied && Text.isWithin(Copied->Dest))
    return Carry(Copied->Dest, Copied->Source);
  if (const auto *Taken = At.as<Address>(); Taken && Text.isWithin(Taken->Dest))
    return Carry(Taken->Dest, Taken->Target);
  const auto *Call = At.as<External>();
  if (Call && !Call->IsHidden && Text.isWithin(Call->Dest)) {
    for (const Passed &Each : Call->Arguments)
      if (Each.Formal->Type == Shape::Object ||
          Each.Formal->Type == Shape::Pointer)
        Follow(Each.Formal->How == Passing::Value ? Each.Value : Each.Object);
    return;
  }
  bool IsWritten = false;
  if (Call || At.is<Wait, Deliver, Pick>())
    std::visit(
        [&](const auto &What) {
          if constexpr (requires { What.Dest; })
            IsWritten = Text.isWithin(What.Dest);
        },
        At.action());
  if (IsWritten || (At.is<Store>() && At.as<Store>()->Container == Text))
    return Out.Found.push_back({{}, Unknown});
  Out.Earlier.push_back(Asked);
}

Readiness::Readiness(Core &Facts)
    : Facts(Facts), Past(Facts,
                         kindsOf<Apply, Operation, External, Forget, Move, Reap,
                                 Finish, Test>(),
                         askForReadiness),
      Texts(Facts, kindsOf<Move, Copy, Address, External, Store>(), askForText),
      Made(Facts) {}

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

/// Whether \p Goodbye ends the use of a stream that is already closed, and so
/// fails at once.
static bool isClosedFirst(Point Goodbye) {
  const auto Ends = [](const Apply *Done) {
    return Done && !Done->Site->Entry->Fails;
  };
  const Apply *Last = Goodbye.applies(FunctionRole::Close);
  if (!Ends(Last))
    return false;
  const auto Closes = [&](NodeId Id) {
    const Apply *Done = Point{Goodbye.In, Id}.applies(FunctionRole::Close);
    return Ends(Done) && !Done->Site->Entry->Blocks &&
           Done->Subject == Last->Subject;
  };
  return !Goodbye.In->reachableFrom(0, Closes)[Goodbye.Id];
}

/// Whether \p Join is for a thread of the function's own, and follows an await
/// of something that the thread was given.
static bool followsThreadsSignal(Point Join) {
  const Apply &Done = *Join.as<Apply>();
  if (!Done.Site->Entry->Joins || !Done.Subject.isInFrame())
    return false;
  const Function &Graph = Join.function();
  Places Given;
  for (const Point At : Join.In->points({0, Join.Id})) {
    const auto *Exposed = At.as<Expose>();
    if (Exposed && At.site() && At.site()->StartsThread)
      Given.push_back(Exposed->Object);
    if (!At.is<Await>())
      continue;
    for (const Point Part : Join.In->statementBefore(At.Id))
      for (const Place Named : Graph.placesIn(Part.event()))
        if (llvm::any_of(Given,
                         [&](Place Each) { return Named.isWithin(Each); }))
          return true;
  }
  return false;
}

bool Readiness::isReadyFuture(const CallPath &Path) {
  const Point Leaf = Path.leaf();
  const Apply &Done = *Leaf.as<Apply>();
  const std::optional<TaskTraits> &Future =
      Done.Site->Arguments[*Done.Site->subject()].Task;
  if (!Future)
    return false;
  // A continuation gets its future ready.
  const Place Root = Done.Subject.root();
  const bool IsGiven =
      Leaf.function().IsLambda &&
      (Root.step() == PathStep::Param || Root.step() == PathStep::Outer) &&
      Root.number() != 0;
  return (Future->Start == TaskStart::Eager &&
          (IsGiven ||
           Past.before(Path, {Done.Subject, Awaited}).has(Awaited))) ||
         isFulfilled(Leaf);
}

/// Whether no other thread can have what the call waits for, so that it would
/// never return if it waited: the permits of a semaphore that was just filled,
/// or the work that a destructor stops, of an object that never started any.
bool Readiness::isOutOfReach(const CallPath &Path) {
  const Apply &Done = *Path.leaf().as<Apply>();
  if (Done.Site->Entry->Takes == Unit::Permit) {
    const Origin Pool = Made.of(Path, Done.Subject);
    return Pool.IsInSight && !Pool.IsShared && Pool.Count != 0U;
  }
  const auto *Call = Path.top().as<Invoke>();
  if (!Call || Call->When != Occasion::Destructor)
    return false;
  const Place Self = Facts.places().root(PathStep::Outer, 0);
  const Origin Object =
      Made.of(CallPath(Path.top()), Call->Names->toCaller(Self));
  return Object.IsInSight && !Object.IsShared && !Done.Site->Entry->Joins &&
         llvm::any_of(Done.Reach, [&](Place Each) {
           return Path.inner().lift(Each).isWithin(Self);
         });
}

/// Whether the name that \p Path looks up is made from a numeric address alone.
bool Readiness::looksUpAddress(const CallPath &Path) {
  const Point Leaf = Path.leaf();
  const CallSite &Site = *Leaf.as<Apply>()->Site;
  const std::optional<unsigned> Host = Site.numberOf(Site.Entry->Host);
  if (!Host)
    return false;
  const History::Answer &Made = Texts.before(
      Path, {Leaf.In->onEntry(Site.Arguments[*Host].At, Facts.places())});
  return Made.has(Numeric) && !Made.has(Unknown) && Made.Open.empty();
}

bool Readiness::cannotWait(const CallPath &Path) {
  const Apply &Done = *Path.leaf().as<Apply>();
  // A wait that gives up a lock ends only on a signal that is yet to come.
  if (!Done.Subject || Done.Site->hasArgument(TypeRole::Guard))
    return false;
  for (CallPath Inner = Path; Inner; Inner = Inner.inner())
    for (const Place Member : Inner.top().function().NonBlocking)
      if (Inner.top().In->onEntry(Member, Facts.places()) ==
          Inner.lift(Done.Subject))
        return true;
  return Past.before(Path, {Done.Subject, Prepared}).has(Prepared) ||
         isClosedFirst(Path.leaf()) || followsThreadsSignal(Path.leaf()) ||
         isReadyFuture(Path) || isOutOfReach(Path) || looksUpAddress(Path);
}

} // namespace awaitlint
