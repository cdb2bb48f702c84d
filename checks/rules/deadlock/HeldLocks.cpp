//===--- HeldLocks.cpp - Waits under an async lock ------------------------===//

#include "checks/core/Concurrency.h"
#include "checks/core/LocksTaken.h"
#include "checks/core/Property.h"
#include "checks/rules/deadlock/Deadlock.h"

namespace awaitlint {

using namespace action;

namespace {

struct Held {
  Place Lock;
  /// Nowhere if a call releases the lock.
  Place Guard;
  /// In a report, the lock or the condition that is awaited or signalled.
  Place Awaited = {};
  auto operator<=>(const Held &) const = default;
};

class HeldLocks final : public Property<Held> {
public:
  explicit HeldLocks(Core &Facts)
      : Property(Facts, {.Births = kindsOf<Deliver>(),
                         .Changes = kindsOf<Operation, Give, External, Apply,
                                            Move, End, Escape>()}) {}

private:
  void begin(Point At, Output &Out) override;
  void transfer(Point At, Held Now, Output &Out) override;
  bool concerns(Point Call, const Held &) override {
    return Call.suspends() && Facts.hasBelow(*Call.as<Invoke>()->Callee,
                                             kindsOf<Operation, Wait>());
  }
};

using WaitUnderLock = HeldLocks::Hazard;

class Judge {
public:
  Judge(Core &Facts, ClassIndex &Index);

  HeldLocks Locks;

  std::optional<Finding> judge(const WaitUnderLock &Wait);

private:
  std::optional<WaitUnderLock> findOpposite(const WaitUnderLock &Wait);
  CallPath findSignalUnderLock(Place Condition, Place Lock);

  ClassIndex &Index;
  LocksTaken Taken;
  Occurrences Signals;
};

} // namespace

/// Whether the step at \p At takes a mutex, or a semaphore's only permit.
static bool takesAll(Point At) {
  return At.site() && At.site()->Entry &&
         (At.site()->Entry->Locks || At.site()->HasOnePermit);
}

static bool isShared(const CallPath &Step) {
  return Step.leaf().site()->Entry->IsShared;
}

/// The guard that \p At constructs around \p Lock, if it does.
static Place adopterAt(Point At, Place Lock) {
  Place Guard;
  if (const auto *Derived = At.as<Derive>(); Derived && Derived->Source == Lock)
    Guard = Derived->Dest;
  else if (const auto *Call = At.as<External>();
           Call && Call->Arguments.size() > 1 &&
           Call->Arguments.front().Object == Call->Dest &&
           llvm::any_of(Call->Arguments, [&](const Passed &Each) {
             return Each.Object == Lock;
           }))
    Guard = Call->Dest;
  return Guard && Guard.hasRoot(PathStep::Local) ? Guard : Place();
}

/// Whether the function goes on from \p Taken to give back a permit of \p Pool,
/// or to make a guard of it.
static bool givesBack(Point Taken, Place Pool) {
  return llvm::any_of(
      Taken.In->points({Taken.Id, Taken.In->whole().End}), [&](Point At) {
        const auto *Given = At.as<Give>();
        const auto *Call = At.as<Invoke>();
        if (At.node().TaskDepth != Taken.node().TaskDepth)
          return false;
        if (Call && Call->When == Occasion::Destructor)
          return Call->Names->passes(Pool);
        return (Given && Given->Pool == Pool) || adopterAt(At, Pool);
      });
}

void HeldLocks::begin(Point At, Output &Out) {
  const Deliver &Got = *At.as<Deliver>();
  if (!takesAll(At) || Got.Entry->Synchronous)
    return;
  const auto *Permit = Point{At.In, At.Id - 1}.as<Take>();
  if (!Got.Data.empty() || (Permit && Permit->IsGuarded))
    Out.add({Got.Object, Got.Dest});
  // A permit with no guard is often a signal, which another task gives back.
  else if (Got.Entry->Locks || At.function().IsRoutine ||
           givesBack(At, Got.Object))
    Out.add({Got.Object, Facts.nowhere()});
}

/// The lock or the condition that \p At waits for, if it does.
static Place awaitedAt(Point At) {
  if (const auto *Step = At.as<Operation>()) {
    const FunctionEntry &Entry = *Step->Entry;
    const bool IsCondition = Entry.Grade == CancelGrade::Stateless &&
                             Entry.Flow == Direction::Both && !Entry.Sleeps &&
                             !Entry.Fails && !Entry.takesLock() &&
                             Entry.Input == InputKind::None;
    return Step->Waits && (takesAll(At) || IsCondition) ? Step->Object
                                                        : Place();
  }
  // An event is awaited as it is.
  const auto *Waited = At.as<Wait>();
  return Waited && !At.site() && !Waited->Signals.empty() &&
                 ownerOf(Waited->Signals.front())
             ? Waited->Signals.front()
             : Place();
}

/// The member that \p At may signal, if there is one.
static Place signalledAt(Point At) {
  Place Object;
  if (const auto *Done = At.as<Apply>())
    Object = Done->Subject;
  else if (const auto *Call = At.as<External>();
           Call && !Call->Dest && !At.event().as<event::Await>())
    Object = Call->Arguments.front().Object;
  return ownerOf(Object) ? Object : Place();
}

/// Whether \p At may release the lock of \p Now, or take it out of sight.
static bool mayRelease(Point At, const Held &Now) {
  const bool IsBare = Now.Guard.hasRoot(PathStep::Nowhere);
  if (const auto *Left = At.as<Exit>())
    return IsBare && (Left->Throws || At.function().IsRoutine);
  if (const auto *Given = At.as<Give>())
    return Given->Pool == Now.Lock;
  const Place Holder = IsBare ? Now.Lock : Now.Guard;
  if (const auto *Moved = At.as<Move>())
    return Moved->Source != Holder && Moved->Source.isWithin(Holder);
  bool Touches = false;
  if (At.is<External, Derive, Apply, Lock, Escape, Store, Start, Forget>() ||
      (!IsBare && At.is<Address, Invoke>()))
    forEachOperand(At.action(),
                   [&](Place Each) { Touches |= Each.overlaps(Holder); });
  // A lock with no entry for its release may be released by an awaited call.
  return Touches || (IsBare && At.is<Wait>() && mentions(At.action(), Holder));
}

void HeldLocks::transfer(Point At, Held Now, Output &Out) {
  if (const Place Awaited = awaitedAt(At)) {
    Out.report({Now.Lock, Now.Guard, Awaited});
    if (Awaited == Now.Lock)
      return;
  }
  if (const Place Signalled = signalledAt(At))
    Out.report({Now.Lock, Now.Guard, Signalled});
  if (const Place Guard = adopterAt(At, Now.Lock))
    return Out.add({Now.Lock, Guard});
  const auto *Call = At.event().as<event::Call>();
  const bool MakesGuard = Call && Call->Dest == Now.Guard;
  if (!MakesGuard && mayRelease(At, Now))
    return;
  if (const Place Guard = followValue(Now.Guard, At.action()))
    Out.add({followObject(Now.Lock, At.action()), Guard});
}

static void selectSignal(Point At, Occurrences::List &Found) {
  if (const Place Signalled = signalledAt(At))
    Found.push_back({CallPath(At), Signalled});
}

Judge::Judge(Core &Facts, ClassIndex &Index)
    : Locks(Facts), Index(Index), Taken(Facts, Index),
      Signals(Facts, kindsOf<Apply, External>(), selectSignal,
              {.EntersTasks = true}) {}

/// The lock that is held and what is awaited, in the names of the top flow.
static std::pair<Place, Place> pairOf(const WaitUnderLock &Wait) {
  return {Wait.Birth.lift(Wait.Born.Lock),
          Wait.Where.lift(Wait.Reported.Awaited)};
}

/// Whether the two are members of one object, or globals.
static bool belongTogether(std::pair<Place, Place> Both) {
  const auto [First, Second] = Both;
  return (First.hasGlobalRoot() && Second.hasGlobalRoot()) ||
         (ownerOf(First) && ownerOf(First) == ownerOf(Second));
}

std::optional<WaitUnderLock> Judge::findOpposite(const WaitUnderLock &Wait) {
  const Place Outer = Index.memberOf(pairOf(Wait).first);
  const Place Inner = Index.memberOf(pairOf(Wait).second);
  for (const Flow *User : Index.usersOf(Inner))
    for (const WaitUnderLock &Other : Locks.hazardsOf(*User)) {
      const std::pair<Place, Place> Theirs = pairOf(Other);
      if (!Other.Where.leaf().is<Operation>() ||
          !takesAll(Other.Where.leaf()) || !isMember(Theirs.first, Inner) ||
          !isMember(Theirs.second, Outer) || !belongTogether(Theirs) ||
          mayGiveUp(Other.Where) ||
          (isShared(Wait.Birth) && isShared(Other.Where)) ||
          (isShared(Wait.Where) && isShared(Other.Birth)))
        continue;
      LocksTaken::Set Around = Taken.around(Wait.Birth);
      std::erase_if(Around, [&](const auto &Each) {
        return Each.first == Outer || Each.first == Inner;
      });
      if (!LocksTaken::exclude(Around, Taken.around(Other.Birth)))
        return Other;
    }
  return std::nullopt;
}

/// A signal of \p Condition, if each one is sent under \p Lock.
CallPath Judge::findSignalUnderLock(Place Condition, Place Lock) {
  const auto IsHeldAt = [&](const CallPath &Signal) {
    return llvm::any_of(Locks.hazardsOf(*Signal.top().In),
                        [&](const WaitUnderLock &Each) {
                          return Each.Where.leaf() == Signal.leaf() &&
                                 isMember(pairOf(Each).first, Lock);
                        });
  };
  CallPath Found;
  for (const Flow *User : Index.usersOf(Condition))
    for (const Occurrence &Each : Signals.within(*User, User->whole()))
      if (isMember(Each.Object, Condition) &&
          User->Graph.Access != MemberAccess::Special) {
        if (!IsHeldAt(Each.Path))
          return {};
        Found = Each.Path;
      }
  return Found;
}

std::optional<Finding> Judge::judge(const WaitUnderLock &Wait) {
  const auto [Outer, Inner] = pairOf(Wait);
  const bool IsLock = takesAll(Wait.Where.leaf());
  const bool IsAgain = Wait.Reported.Awaited == Wait.Reported.Lock;
  // A loop that takes a bare permit in each round waits for another's signal.
  const bool IsSignal =
      Wait.Reported.Guard.hasRoot(PathStep::Nowhere) &&
      !Wait.Birth.leaf().site()->Entry->Locks && !Wait.Where.inner() &&
      Wait.Where.top().node().Event == Wait.Birth.top().node().Event;
  if (IsSignal || mayGiveUp(Wait.Where) ||
      (IsAgain ? !IsLock || (isShared(Wait.Birth) && isShared(Wait.Where))
               : !belongTogether({Outer, Inner})))
    return std::nullopt;

  const std::string Holds = quoted(Wait.spell(&Held::Lock), "a lock");
  const std::string Awaits =
      quoted(Wait.Where.spell(Wait.Reported.Awaited), "another");
  const auto Describe = [&](const std::string &Text) {
    const Trail At = Wait.Where.trail().asWritten();
    Finding Result(At, Text);
    if (At.next() && !At.last().function().IsRoutine)
      Result.note(At, "it waits here");
    Result.note(Wait.Birth.top().node().At.loc(), Holds + " is taken here");
    return Result;
  };
  if (IsAgain) {
    Finding Result =
        Describe("this task waits for " + Holds + ", which it already holds");
    Result.advise({}, "release it first, or call a form of the work that "
                      "leaves the lock to its caller");
    return Result;
  }
  if (IsLock) {
    const std::optional<WaitUnderLock> Other = findOpposite(Wait);
    if (!Other)
      return std::nullopt;
    Finding Result =
        Describe("this task waits for " + Awaits + " while it holds " + Holds +
                 ", and another takes them in the opposite order");
    Result.note(Other->Where.trail(), "the other waits for " + Holds +
                                          " here, while it holds " + Awaits);
    Result.advise({}, "take the two locks in one order everywhere");
    return Result;
  }
  const CallPath Signal =
      isShared(Wait.Birth)
          ? CallPath()
          : findSignalUnderLock(Index.memberOf(Inner), Index.memberOf(Outer));
  if (!Signal)
    return std::nullopt;
  Finding Result =
      Describe("this task waits for " + Awaits + " while it holds " + Holds +
               ", which every signal needs");
  Result.note(Signal.trail(), "it is signalled here, under that lock");
  Result.advise({}, "release the lock for the time of the wait");
  return Result;
}

void checkHeldLocks(Core &Facts, ClassIndex &Index, Findings &Found) {
  Judge Waits(Facts, Index);
  for (const WaitUnderLock &Each : Waits.Locks.hazards())
    if (awaitedAt(Each.Where.leaf()))
      if (std::optional<Finding> Result = Waits.judge(Each))
        Found.push_back(std::move(*Result));
}

} // namespace awaitlint
