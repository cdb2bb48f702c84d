//===--- LockAcrossAwait.cpp - A thread lock over a suspension ------------===//

#include "checks/core/Property.h"
#include "checks/rules/Rules.h"
#include "llvm/ADT/MapVector.h"

namespace awaitlint {

using namespace action;

static constexpr unsigned MaxNotedLocks = 4;
static constexpr uint8_t MaxNesting = 2;

namespace {

struct Held {
  /// The guard, or else the mutex. Nowhere once a bare mutex has no name.
  Place Holder;
  Place Mutex;
  bool IsGuard = false;
  bool IsParameter = false;
  /// How often the mutex has been locked again since.
  uint8_t Nesting = 0;
  auto operator<=>(const Held &) const = default;
};

class HeldLocks final : public Property<Held> {
public:
  explicit HeldLocks(Core &Facts)
      : Property(
            Facts,
            {.Births = kindsOf<Enter, Lock>(),
             .Changes = kindsOf<Lock, Move, Store, End, Escape, Forget>()}) {}

private:
  void begin(Point At, Output &Out) override;
  void transfer(Point At, Held Now, Output &Out) override;
  bool concerns(Point Call, const Held &Now) override {
    return Now.Holder.hasRoot(PathStep::Nowhere) &&
           Facts.hasBelow(*Call.as<Invoke>()->Callee, kindsOf<Lock>());
  }
  bool suspendsUnder(Point At, const Held &Now);
};

} // namespace

void HeldLocks::begin(Point At, Output &Out) {
  if (const auto *Taken = At.as<Lock>()) {
    if (Taken->Locks)
      Out.add({Taken->Holder, Taken->Mutex, Taken->IsGuard});
    return;
  }
  const auto OnEntry = [&](Place Written) {
    return At.In->onEntry(Written, Facts.places());
  };
  for (const Place Guard : At.function().Guards)
    Out.add({OnEntry(Guard), OnEntry(Guard.deref()), /*IsGuard=*/true,
             /*IsParameter=*/true});
}

/// Whether the function locks by the same name at \p At as it did at \p Birth.
static bool isSameName(Point At, const CallPath *Birth) {
  if (!Birth || Birth->inner() || !Birth->top().is<Lock>())
    return false;
  const auto *First = Birth->top().event().as<event::Lock>();
  const auto *Second = At.event().as<event::Lock>();
  return First && Second && First->Holder == Second->Holder;
}

/// Whether \p Mutex was locked with no guard before \p Birth. A bare unlock
/// then belongs to that lock.
static bool wasLockedBare(const CallPath *Birth, Place Mutex) {
  return Birth && llvm::any_of(Birth->top().In->points({0, Birth->top().Id}),
                               [&](Point At) {
                                 const auto *Done = At.as<Lock>();
                                 return Done && !Done->IsGuard && Done->Locks &&
                                        Done->Mutex == Mutex;
                               });
}

/// Applies \p Done to \p Now. Returns whether the lock is still held.
static bool relock(Point At, const Lock &Done, Held &Now,
                   const CallPath *Birth) {
  if (Done.IsGuard)
    return Done.Holder != Now.Holder;
  if (Now.Holder.hasRoot(PathStep::Nowhere) && !Done.Locks && Now.Nesting == 0)
    return false;
  if (Done.Mutex != Now.Mutex && !Now.Holder.hasRoot(PathStep::Nowhere))
    return true;
  if (!Done.Locks)
    return (Now.IsGuard && Now.Nesting == 0 &&
            wasLockedBare(Birth, Now.Mutex)) ||
           Now.Nesting-- != 0;
  // The mutex is recursive, or one getter gave two. By one name, the second
  // lock is no part of the same run.
  return !isSameName(At, Birth) && Now.Nesting++ != MaxNesting;
}

/// Whether whoever gets \p Given can release the lock with it. An object that
/// merely has a mutex among its members is no guard.
static bool controls(Place Given, const Held &Now) {
  return Given == Now.Holder || Given == Now.Mutex ||
         (Now.IsGuard && Given.isInFrame() && Now.Holder.isWithin(Given));
}

/// The nodes that follow each unlock of the bare mutex of \p Now, up to where
/// it is locked at \p Birth.
static llvm::BitVector afterUnlocks(Point Birth, const Held &Now) {
  const Flow &In = *Birth.In;
  llvm::BitVector Found(In.Nodes.size());
  for (const Point At : In.points())
    if (const auto *Done = At.as<Lock>();
        Done && !Done->Locks && Done->Holder == Now.Holder)
      Found |=
          In.reachableFrom(At.Id, [&](NodeId Id) { return Id == Birth.Id; });
  return Found;
}

/// Whether the path to \p At, where the pointer to a bare mutex ends, has
/// passed over an unlock after which the function goes on.
static bool skipsUnlock(Point At, const Held &Now) {
  const llvm::BitVector Later = afterUnlocks({At.In, 0}, Now);
  return llvm::any_of(Later.set_bits(),
                      [&](NodeId Id) { return Point{At.In, Id}.is<Await>(); });
}

/// Whether the call at \p At, which has no body in sight and can reach a bare
/// mutex, stands where another arm of a branch has the unlock:
///
///   if (dirty) flush_and_unlock(); else mutex.unlock();
static bool standsForUnlock(Point At, const Held &Now, Point Birth) {
  const auto *Call = At.as<External>();
  if (!Call || !Call->IsHidden ||
      llvm::none_of(Call->Arguments, [&](const Passed &Each) {
        return Each.mayChange() && Now.Holder.isWithin(Each.Object);
      }))
    return false;
  const llvm::BitVector Unlocked = afterUnlocks(Birth, Now);
  if (Unlocked[At.Id])
    return false;
  const llvm::BitVector Later = At.In->reachableFrom(At.Id, [&](NodeId Id) {
    const auto *Done = Point{At.In, Id}.as<Lock>();
    return Done && Done->Locks && Done->Holder == Now.Holder;
  });
  bool Meets = false;
  for (const NodeId Id : Later.set_bits()) {
    const Point Next{At.In, Id};
    if (const auto *Done = Next.as<Lock>(); Done && Done->Holder == Now.Holder)
      return false;
    Meets |= Unlocked[Id] && Next.is<Await>();
  }
  return Meets;
}

/// Whether \p Coroutine has ended by the time that its call returns.
static bool endsAtOnce(const Flow &Coroutine) {
  const std::optional<TaskTraits> &Task = Coroutine.Graph.Task;
  return Task && Task->Start == TaskStart::Eager && !Task->IsSharded &&
         Coroutine.IsComplete && !Coroutine.Outside.Suspends;
}

/// A callee that has to do with the lock shows whether it lets go first.
bool HeldLocks::suspendsUnder(Point At, const Held &Now) {
  const auto *Call = At.as<Invoke>();
  if (!Call)
    return At.is<Suspend>();
  return Call->When == Occasion::Await && !endsAtOnce(*Call->Callee) &&
         !solver().Touched.nameIn(*Call, Now.Holder) &&
         !solver().Touched.nameIn(*Call, Now.Mutex);
}

void HeldLocks::transfer(Point At, Held Now, Output &Out) {
  // An await may suspend, even if this version of the coroutine doesn't.
  if (suspendsUnder(At, Now) ||
      (At.is<Exit>() && At.function().IsCoroutine && !Out.birth()))
    Out.report(Now);
  if (const auto *Done = At.as<Lock>();
      Done && !relock(At, *Done, Now, Out.birth()))
    return;
  if (const auto *Given = At.as<Escape>();
      Given && (controls(Given->Object, Now) ||
                (Given->IsGiven && Now.Holder.isWithin(Given->Object))))
    return;
  const bool IsOwnMutex = Out.birth() && !Now.IsGuard;
  // A mutex with no name counts as leaked only on a path that the source shows.
  if (IsOwnMutex && (standsForUnlock(At, Now, Out.birth()->top()) ||
                     (At.isFailure() && Now.Holder.hasRoot(PathStep::Local) &&
                      Now.Holder.derefs() != 0)))
    return;
  // A guard, an optional or a pointer that tests empty holds nothing.
  if (const auto *Tested = At.as<Test>();
      Tested && Tested->isForZero() && Now.Holder.isWithin(Tested->Left))
    return;
  // Whatever is done to an element of a container goes unseen.
  if (Now.Holder.step() == PathStep::Element && (At.is<Pick, Step>()) &&
      mentions(At.action(), Now.Holder.parent()))
    return;
  // A caller knows best what it has locked.
  if (At.is<Exit>() && Now.IsParameter)
    return;

  Held Next = Now;
  Next.Mutex = followObject(Now.Mutex, At.action());
  Next.Holder = followValue(Now.Holder, At.action());
  if (!Next.Holder && IsOwnMutex && At.is<End>() && Now.Holder.derefs() != 0 &&
      skipsUnlock(At, Now))
    Next.Holder = Facts.nowhere();
  Out.add(Next);
}

/// The `co_await` that \p At is a step of, if that may suspend.
static std::optional<Point> awaitAround(Point At) {
  for (const unsigned Event = At.node().Event;
       At.Id != 0 && At.node().Event == Event; --At.Id)
    if (At.is<Await>())
      return At;
  return std::nullopt;
}

/// Whether the awaited operation gets the lock. A body shows what it does with
/// a mutex, and has its own finding for a guard.
static bool isHandedOver(const Await &Begun, const Held &Now) {
  return Now.Holder.isWithin(Begun.Holder) ||
         llvm::any_of(Begun.Given, [&](Place Each) {
           return controls(Each, Now) && !(Begun.HasBody && Each == Now.Mutex);
         });
}

using LockHazard = HeldLocks::Hazard;

/// Whether the awaited body gets the guard only as a capture or a member of its
/// object. It then has no finding of its own, as it would for a parameter.
static bool isOnlyWithinReach(const LockHazard &Found) {
  for (CallPath Below = Found.Where; Below; Below = Below.inner())
    if (const auto *Call = Below.top().as<Invoke>();
        Call && !Call->Callee->Graph.Guards.empty())
      return false;
  return Found.Where.top().is<Invoke>() && Found.Arriving.IsGuard;
}

/// Whether the lock comes from a coroutine that only tries the mutex, and
/// suspends when that fails. Other tasks wait for it in the same way.
static bool isTakenByAwaiting(CallPath Birth) {
  const auto *Taken = Birth.leaf().as<Lock>();
  if (!Taken || !Taken->IsTry)
    return false;
  for (; Birth.inner(); Birth = Birth.inner())
    if (Birth.inner().top().In->Outside.Suspends)
      return true;
  return false;
}

/// A suspension has one finding, however many locks are held over it.
static Finding describe(Trail At, llvm::ArrayRef<const LockHazard *> Locks) {
  const LockHazard &First = *Locks.front();
  const Trail Cause = First.Birth.trail();
  const std::string Name = First.spell(&Held::Holder);
  Finding Result(At, (Name.empty() ? "a lock" : "lock '" + Name + "'") +
                         " is held across this suspension, so a task that "
                         "wants it blocks its whole thread");
  Result.note(Cause,
              First.Reported.IsParameter
                  ? "the guard is a parameter, and so is taken to be locked"
                  : "the lock is taken here");
  llvm::SmallDenseSet<clang::SourceLocation> Noted = {Cause.loc()};
  for (const LockHazard *Other : Locks)
    if (const clang::SourceLocation Loc = Other->Birth.top().node().At.loc();
        Noted.insert(Loc).second && Noted.size() <= MaxNotedLocks)
      Result.note(Loc, "another lock that is held comes from here");
  Result.Causes = Noted.size();
  // A second lock makes it another problem than that of the first alone.
  Result.Cause = Locks.back()->Birth.trail().asWritten().loc();
  Result.noteLoop(Cause, At);
  Result.advise(
      {}, "release the lock before suspending, or use a mutex that is awaited");
  for (const LockHazard *Each : Locks)
    if (auto Fix = At.function().rewriteAt(RewriteKind::ReleaseGuard,
                                           Each->Birth.top().node().At.loc()))
      Result.Fix = std::move(Fix);
  return Result;
}

Findings checkLockAcrossAwait(Core &Facts) {
  HeldLocks Locks(Facts);
  Findings Found;
  for (const Flow *Each : Facts.ownFlows()) {
    llvm::MapVector<unsigned,
                    std::pair<Trail, llvm::SmallVector<const LockHazard *, 1>>>
        ByAwait;
    for (const LockHazard &Held : Locks.hazardsOf(*Each)) {
      const std::optional<Point> Begun = awaitAround(Held.Arrival.leaf());
      if (!Begun || isTakenByAwaiting(Held.Birth) ||
          (isHandedOver(*Begun->as<Await>(), Held.Arriving) &&
           !isOnlyWithinReach(Held)))
        continue;
      const Trail At = Held.Arrival.lift(Begun->node().At).asWritten();
      ByAwait[At.serial()].first = At;
      ByAwait[At.serial()].second.push_back(&Held);
    }
    for (const auto &[At, Held] : llvm::make_second_range(ByAwait))
      Found.push_back(describe(At, Held));
  }
  return Found;
}

} // namespace awaitlint
