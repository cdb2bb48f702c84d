//===--- Signals.cpp - Waits that a task can end --------------------------===//

#include "checks/core/Signals.h"

namespace awaitlint {

using namespace action;

/// Whether \p At reads a value to decide if a loop goes on.
static bool polls(Point At) {
  const unsigned Event = At.node().Event;
  return llvm::any_of(At.function().Loops, [&](const Loop &Each) {
    return Each.Condition.contains(Event) ||
           (Each.Leaves && Each.Whole.contains(Event) && At.is<Test>());
  });
}

/// Whether \p At gives an event loop to a function that is out of sight, and
/// not just to make an object on it.
static bool mayRunEventLoop(Point At) {
  const auto *Call = At.as<External>();
  return Call && Call->IsHidden && !At.function().IsCoroutine &&
         (!Call->Dest || Call->Type == Shape::Scalar ||
          Call->Type == Shape::Count) &&
         llvm::any_of(Call->Arguments, [](const Passed &Each) {
           return Each.mayChange() && Each.Formal->Role == TypeRole::EventLoop;
         });
}

/// Finds what each wait is on. One with no object runs all the work that there
/// is.
static void selectWait(Point At, Occurrences::List &Found) {
  const auto Add = [&](Place Object) {
    if (Object)
      Found.push_back({CallPath(At), Object, {}, At.action().index()});
  };
  if (const auto *Waited = At.as<Wait>()) {
    llvm::for_each(Waited->Signals, Add);
  } else if (const auto *Polled = At.as<Poll>()) {
    // A future that came in a pair is ended through the other half.
    if (const Place Holder = Polled->Holder;
        Holder && Holder.step() == PathStep::Index &&
        Holder.parent().step() != PathStep::Frame)
      Add(Holder);
  } else if (const auto *Step = At.as<Operation>()) {
    if (Step->Waits && (Step->Entry->Grade == CancelGrade::Stateless ||
                        Step->Entry->Takes != Unit::None))
      Add(Step->Object);
  } else if (const auto *Reaped = At.as<Reap>()) {
    if (Reaped->Waits)
      Found.push_back({CallPath(At), Reaped->Group, {}, At.action().index()});
  } else if (const auto *Done = At.as<Apply>()) {
    if (Done->Site->Entry->Expires)
      return;
    if ((Done->Site->Entry->Blocks &&
         Done->Site->role() == FunctionRole::Adapter) ||
        At.applies(FunctionRole::Resume))
      Found.push_back({CallPath(At)});
    else if (Done->Site->Entry->Blocks)
      llvm::for_each(Done->Reach, Add);
  } else if (mayRunEventLoop(At)) {
    Found.push_back({CallPath(At)});
  } else if (polls(At)) {
    forEachOperand(At.action(), Add);
  } else if (const auto *Call = At.as<External>();
             Call && Call->IsHidden && !At.function().IsCoroutine) {
    // Outside a coroutine, a member that is out of sight is free to wait.
    if (Call->Arguments.front().mayChange())
      Add(Call->Arguments.front().Object);
  }
}

static void selectAbort(Point At, Occurrences::List &Found) {
  if (const Apply *Done = At.applies(FunctionRole::Abort))
    Found.push_back({CallPath(At), Done->Subject});
}

static void selectThreadJoin(Point At, Occurrences::List &Found) {
  if (At.as<Apply>()->Site->Entry->Joins)
    Found.push_back({CallPath(At)});
}

Signals::Signals(Core &Facts)
    : Waits(Facts,
            kindsOf<Wait, Poll, Operation, Reap, Apply, Test, Measure, Copy,
                    Derive, External>(),
            selectWait),
      Aborts(Facts, kindsOf<Apply>(), selectAbort),
      ThreadJoins(Facts, kindsOf<Apply>(), selectThreadJoin),
      Anything(ActionKinds().set()) {}

/// The two ends of a channel are often the parts of one pair.
static bool areRelated(Place Left, Place Right) {
  return Left.overlaps(Right) ||
         (Left && Right && Left.step() == PathStep::Index &&
          Right.step() == PathStep::Index && Left.parent() == Right.parent());
}

bool Signals::isSharedWith(const CallPath &Birth, Place Object,
                           bool IsValueOnly) {
  const Point Leaf = Birth.leaf();
  const Start &Started = *Leaf.as<Start>();
  if (Object.hasGlobalRoot())
    return llvm::any_of(Leaf.In->points(Started.Body), [&](Point At) {
      const auto *Call = At.as<Invoke>();
      return Call ? bool(Anything.nameIn(*Call, Object))
                  : mentions(At.action(), Object);
    });
  const auto IsObject = [&](Place InLeaf) {
    const Place Given = Birth.lift(InLeaf);
    return areRelated(Given, Object) &&
           !(IsValueOnly && Given.derefs() > Object.derefs());
  };
  if (llvm::any_of(Started.Reach, IsObject) ||
      llvm::any_of(Started.Loans,
                   [&](const Loan &Each) { return IsObject(Each.Owner); }))
    return true;
  // A promise or a sender goes into the task by value, in the same statement.
  for (Point At{Leaf.In, Started.Body.Begin}; At.Id != 0; --At.Id) {
    const auto *Moved = At.as<Move>();
    const auto *Copied = At.as<Copy>();
    if (At.node().TaskDepth != Leaf.node().TaskDepth)
      continue;
    if (At.event().as<event::EndScope>())
      break;
    if ((Moved && IsObject(Moved->Source)) ||
        (Copied && Copied->Type == Shape::Object && IsObject(Copied->Source)))
      return true;
  }
  return false;
}

bool Signals::stops(Point At, const CallPath &Birth) {
  const auto *Started = Birth.leaf().as<Start>();
  return Started && llvm::any_of(Aborts.at(At), [&](const Occurrence &Done) {
           const auto IsSource = [&](Place Each) {
             return Birth.lift(Each) == Done.Object;
           };
           return Done.Object && !Done.IsInCallback &&
                  llvm::any_of(Started->Reach, IsSource);
         });
}

/// Adds what holds the value of one of \p Holders among the \p Events.
static void addHolders(llvm::ArrayRef<Event> Events, Places &Holders) {
  const auto Holds = [&](Place Each) {
    return llvm::is_contained(Holders, Each.root());
  };
  for (const Event &Each : Events)
    if (const auto *Moved = Each.as<event::Move>();
        Moved && Holds(Moved->Source))
      Holders.push_back(Moved->Dest.root());
    else if (const auto *Stored = Each.as<event::Store>();
             Stored && Holds(Stored->Item))
      Holders.push_back(Stored->Container.root());
}

/// The variables that hold a future whose promise the task of \p Birth has:
///
///   futures.push_back(promise.get_future());
///   spawn(work(), fulfil(std::move(promise)));
static Places findFutures(const CallPath &Birth) {
  const Point At = Birth.top();
  const llvm::ArrayRef<Event> Events = At.function().Events;
  const unsigned Spawn = At.node().Event;
  Places Futures;
  if (const auto *Call = At.event().as<event::Call>();
      Call && Birth.inner() &&
      llvm::any_of(findFutures(Birth.inner()),
                   [](Place Each) { return Each.hasRoot(PathStep::Result); }))
    Futures.push_back(Call->Dest.root());
  Places Given;
  for (unsigned Index = Spawn;
       Index != 0 && At.function().areInOneStatement(Index - 1, Spawn); --Index)
    if (const auto *Moved = Events[Index - 1].as<event::Move>())
      Given.push_back(Moved->Source.root());
    else if (const auto *Copied = Events[Index - 1].as<event::Copy>();
             Copied && Copied->IsShared)
      Given.push_back(Copied->Source.root());
  for (const Event &Each : Events) {
    const auto *Call = Each.as<event::Call>();
    if (!Call || (Call->Type != Shape::Object && Call->Type != Shape::OneShot))
      continue;
    const CallSite &Site = At.function().Calls[Call->Site];
    if (const Place Promise = Site.Arguments.front().At.root();
        Site.Arguments.size() == 1 && Call->Dest &&
        Promise.hasRoot(PathStep::Local) && !Promise.name().empty() &&
        !Site.IsInert && llvm::is_contained(Given, Promise))
      Futures.push_back(Call->Dest.root());
  }
  addHolders(Events, Futures);
  return Futures;
}

bool Signals::awaitsFuture(Point At, const CallPath &Birth) {
  const auto [Slot, IsNew] =
      Futures.try_emplace({&Birth.top().node(), &Birth.leaf().node()});
  if (IsNew)
    Slot->second = findFutures(Birth);
  bool IsNamed = false;
  if (!Slot->second.empty() &&
      At.is<Use, Poll, Invoke, Apply, Measure, Pick, Address, External>())
    for (const Place Each : At.function().placesIn(At.event()))
      IsNamed |= Each && llvm::is_contained(Slot->second, Each.root());
  // The wait is in this statement, or in the loop over the futures.
  const Function &Graph = At.function();
  const unsigned Index = At.node().Event;
  return IsNamed &&
         llvm::any_of(
             At.In->points({At.Id, At.In->whole().End}), [&](Point Next) {
               const auto *Done = Next.as<Apply>();
               const Loop *Round = Graph.loopAround(Index, Next.node().Event);
               return Next.node().TaskDepth == At.node().TaskDepth &&
                      (Next.suspends() ||
                       (Done && Done->Site->Entry->Blocks)) &&
                      ((Round && Round->Condition.contains(Index)) ||
                       Graph.areInOneStatement(Index, Next.node().Event));
             });
}

/// Whether \p At joins a thread, after one was given an event loop to run.
bool Signals::joinsLoopThread(Point At) {
  return !At.function().IsCoroutine && !ThreadJoins.at(At).empty() &&
         llvm::any_of(Waits.within(*At.In, {0, At.Id}),
                      [](const Occurrence &Each) {
                        return Each.IsInCallback && !Each.Object;
                      });
}

bool Signals::mayJoin(Point At, const CallPath &Birth, Place Holder,
                      llvm::function_ref<bool(Place)> Counts) {
  if (Birth.leaf().is<Start>() &&
      (awaitsFuture(At, Birth) || joinsLoopThread(At)))
    return true;
  // An operand that has lost stands for a wait that may have been long enough.
  const auto *Lost = At.as<Lose>();
  return llvm::any_of(
      Lost ? Waits.within(*At.In, Lost->Loser->Body) : Waits.at(At),
      [&](const Occurrence &Each) {
        // Only a plain function runs an event loop.
        if ((Counts && !Counts(Each.Object)) ||
            (At.function().IsCoroutine &&
             Each.Path.leaf().applies(FunctionRole::Resume)))
          return false;
        if (Holder.isWithin(Each.Object))
          return !Each.Path.leaf().is<External>() || Each.Object == Holder;
        // To compare an iterator is not to wait for its element.
        const Point Waiting = Each.Path.leaf();
        return Birth.leaf().is<Start>() &&
               (!Each.Object || isSharedWith(Birth, Each.Object,
                                             Waiting.is<Test, Derive, Copy>()));
      });
}

} // namespace awaitlint
