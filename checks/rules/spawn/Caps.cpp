//===--- Caps.cpp - What limits the tasks of a loop -----------------------===//

#include "checks/rules/spawn/Caps.h"
#include "checks/core/ClassIndex.h"

namespace awaitlint {

using enum EffectKind;

Caps::List Caps::effectsOfTask(const CallPath &Started) {
  const Point Leaf = Started.leaf();
  const Span Body = Leaf.as<action::Start>()->Body;
  List Found;
  for (Occurrence &Each : All.Changes.within(*Leaf.In, Body)) {
    // For a task that never waits, nothing is early.
    Each.IsLate |=
        Each.IsInTask || Each.IsInCallback || !Leaf.In->suspendsIn(Body);
    Each.Object = Started.lift(Each.Object);
    Each.Path = Started.withLeaf(Each.Path);
    Found.push_back({std::move(Each)});
  }
  return Found;
}

static bool passesCallback(CallPath Path) {
  for (; Path.inner(); Path = Path.inner())
    if (Path.top().as<action::Invoke>()->When == action::Occasion::Callback)
      return true;
  return false;
}

Caps::Caps(Core &Facts, Effects &All, const Cycle &Round, const CallPath &Spawn,
           Place Group, llvm::ArrayRef<CallPath> Siblings)
    : Facts(Facts), All(All), Round(Round), Spawn(Spawn), Group(Group),
      Tasks(effectsOfTask(Spawn)) {
  // Tasks that start together, and work on one new object, share their cap.
  std::set<Place> Made;
  for (const Effect &Done : Tasks)
    if (Done.Object && !Round.outlivesRound(Done.Object))
      Made.insert(Done.Object.root());
  for (const CallPath &Other : Siblings) {
    if (!Round.contains(Other.top().Id))
      continue;
    const List Theirs = effectsOfTask(Other);
    const bool IsSelf =
        Other.top() == Spawn.top() && Other.leaf() == Spawn.leaf();
    if (const Point Start = Other.leaf();
        !Start.In->suspendsIn(Start.as<action::Start>()->Body))
      for (const Effect &Done : Theirs)
        if (Done.kind() == Close && Done.Object) {
          Closes.push_back({Done.Object, Other.top().Id});
          OnlyCloses |= IsSelf && !Round.outlivesRound(Done.Object);
        }
    if (IsSelf)
      continue;
    const bool IsPartner =
        llvm::any_of(Theirs,
                     [&](const Effect &Done) {
                       return Made.contains(Done.Object.root());
                     }) &&
        Round.passesEachRound(Other.top().Id);
    llvm::append_range(IsPartner ? Tasks : Others, Theirs);
  }
  for (const Point At : Round.points())
    if (!(At.Id == Round.Latch && Round.isRecursion()))
      for (Occurrence &Each : All.Changes.at(At))
        if (!Each.IsInTask) {
          // A callback runs later, as a task does, unless it makes the spawn.
          Each.IsInCallback &= !(At == Spawn.top() && passesCallback(Spawn));
          Each.IsLate |= Each.IsInCallback;
          (Each.IsInCallback ? Tasks : Own).push_back({std::move(Each)});
        }
  for (const Effect &Done : Own)
    if (Done.kind() == Close)
      Closes.push_back({Done.Object, Done.node(), Done.IsLate});
}

const Effect *Caps::find(const List &Among, EffectKind Kind, Filter Matches) {
  const auto Found = llvm::find_if(Among, [&](const Effect &Each) {
    return Each.kind() == Kind && Matches(Each);
  });
  return Found == Among.end() ? nullptr : &*Found;
}

const Effect *Caps::find(const List &Among, EffectKind Kind, Place Object) {
  return find(Among, Kind, [&](const Effect &Each) {
    return Kind == Touch ? Object.isWithin(Each.Object)
                         : Object && Each.Object == Object;
  });
}

/// Finds what undoes \p Take.
const Effect *Caps::findGive(const List &Among, const Effect &Take,
                             Filter Matches) {
  return find(Among, Give, [&](const Effect &Each) {
    return Each.Object == Take.Object && Each.unit() == Take.unit() &&
           (!Matches || Matches(Each));
  });
}

const Effect *Caps::findInput(InputKind Kind) const {
  return find(Own, Operation, [&](const Effect &Each) {
    const FunctionEntry &Entry = entryOf(Each);
    return Entry.Input == Kind &&
           (Kind == InputKind::Connection ||
            (Entry.Takes != Unit::Slot && !Entry.Synchronous));
  });
}

bool Caps::followsInput() const {
  // Most recursion walks a structure, and ends with that.
  if (Round.isRecursion())
    return findInput(InputKind::Connection) || findInput(InputKind::Message) ||
           find(Own, Wait, [](const Effect &Each) {
             return Each.Path.leaf().is<action::Wait>() &&
                    Each.as<action::Wait>().Dest;
           });
  return !Round.Around.Leaves || find(Own, Wait, [](const Effect &Each) {
    return Each.Path.leaf().is<action::Wait>();
  }) || find(Own, Operation, [](const Effect &Each) {
    return entryOf(Each).Input != InputKind::None || !entryOf(Each).Synchronous;
  });
}

bool Caps::countsRounds(Place Gauge, bool IsOrdered) const {
  if (Round.isRecursion() && Gauge.step() == PathStep::Param)
    return true;
  return Round.outlivesRound(Gauge) && !find(Own, Reset, Gauge) &&
         (find(Own, Step,
               [&](const Effect &Each) {
                 // A count of attempts need not go up in a round that is none.
                 return Each.Object == Gauge &&
                        (isEachRound(Each) ||
                         (IsOrdered && Each.Path.leaf().is<action::Step>() &&
                          Each.as<action::Step>().IsNumber &&
                          !Each.Path.inner() && Each.direction() > 0 &&
                          !findInput(InputKind::Message) &&
                          !findInput(InputKind::Connection)));
               }) ||
          (IsOrdered && find(Tasks, Step, Gauge)));
}

/// Whether a loop counts through what an object has, such as its ports,
/// although an await once told the object that.
bool Caps::isStateOfObject(const Condition &On, const CallPath &Callers) const {
  const auto IsState = [&](Place Each) {
    return Each.hasRoot(PathStep::Outer) &&
           ((Each.root().number() == 0 && !Round.In.Graph.IsLambda) ||
            (Callers && !Round.Around.IsOverRange && ownerOf(Each)));
  };
  return !findInput(InputKind::Message) && !findInput(InputKind::Connection) &&
         (Round.Around.IsOverRange || On.IsOrdered) &&
         (llvm::any_of(On.Gauges, IsState) ||
          (Callers && llvm::any_of(On.Consulted, [](Place Each) {
             return Each && !Each.isInFrame();
           })));
}

Caps::Count Caps::count(const CallPath &Callers) {
  Count Result = Count::Open;
  for (const Point At : Round.points()) {
    const std::optional<Point> Test = Sources::testOf(At);
    if (!Test || !Round.mayEndAt(At.Id))
      continue;
    const Sources::Input From =
        All.Values.inputOf(Callers.then(CallPath(*Test)));
    const Condition On = All.Values.conditionOf(*Test);
    if (From.IsInput && isStateOfObject(On, Callers))
      Result = Count::Fixed;
    else if (From.IsInput)
      Result = std::min(Result, Count::FromInput);
    else if ((Round.Around.IsOverRange &&
              Round.Around.Condition.contains(At.node().Event)) ||
             llvm::any_of(On.Gauges, [&](Place Gauge) {
               return countsRounds(Gauge, On.IsOrdered);
             }))
      Result =
          std::min(Result, From.DependsOnCaller ? Count::FixedUnlessGivenInput
                                                : Count::Fixed);
  }
  return Result;
}

bool Caps::taskChanges(Place Gauge) const {
  return find(Tasks, Step, Gauge) || find(Tasks, Reset, Gauge) ||
         find(Tasks, Touch, Gauge);
}

/// Whether the task sets \p Flag as it starts, and again later.
bool Caps::taskHolds(Place Flag) const {
  return llvm::all_of(std::array{false, true}, [&](bool IsLate) {
    return find(Tasks, Reset, [&](const Effect &Each) {
      return Each.Object == Flag && Each.IsLate == IsLate;
    });
  });
}

/// Whether \p Gauge follows the number of tasks in flight, or of all that ever
/// started.
bool Caps::gaugesTasks(Place Gauge, bool IsOrdered, bool IsInput) const {
  if (!Round.outlivesRound(Gauge))
    return false;
  if (Gauge == Group)
    return true;
  const auto Steps = [&](Filter Matches) {
    return find(Own, Step, [&](const Effect &Each) {
      return Each.Object == Gauge && Matches(Each) && isEachRound(Each);
    });
  };
  const bool IsSet = find(Own, Reset, Gauge);
  if (taskChanges(Gauge))
    return IsSet || taskHolds(Gauge) || (IsOrdered && !IsInput) ||
           Steps([](const Effect &) { return true; });
  const bool IsUndone = Steps([](const Effect &Each) {
    return Each.direction() < 0 && Each.as<action::Step>().IsNumber;
  });
  return !IsInput && !IsSet && !IsUndone && !find(Own, Reap, Gauge) &&
         (Steps([](const Effect &Each) { return Each.direction() >= 0; }) ||
          (IsOrdered && find(Own, Touch, Gauge)));
}

/// Whether the branch at the leaf of \p Branch depends on the tasks in flight.
bool Caps::testsTasks(const CallPath &Branch) {
  const Point Test = *Sources::testOf(Branch.leaf());
  const Condition On = All.Values.conditionOf(Test);
  const bool IsInput =
      All.Values.inputOf(Branch.withLeaf(CallPath(Test))).IsInput;
  return llvm::any_of(On.Gauges,
                      [&](Place Each) {
                        return gaugesTasks(Branch.lift(Each), On.IsOrdered,
                                           IsInput);
                      }) ||
         llvm::any_of(On.Consulted, [&](Place InLeaf) {
           const Place Asked = Branch.lift(InLeaf);
           return Round.outlivesRound(Asked) &&
                  (On.Claims || Asked.overlaps(Group) ||
                   llvm::any_of(Tasks, [&](const Effect &Each) {
                     return Each.Object.overlaps(Asked) &&
                            Each.kind() != Wait &&
                            (Each.kind() != Touch ||
                             (!Each.isQuery() &&
                              (On.IsOpaque || Each.Object == Asked)));
                   }));
         });
}

/// Whether a function on the way down to the spawn may pass over it.
bool Caps::isGuardedInCallee() {
  CallPath Above(Spawn.top());
  for (CallPath Below = Spawn.inner(); Below; Below = Below.inner()) {
    const Point Next = Below.top();
    for (const Point At : Next.In->points())
      if (Sources::testOf(At) && !At.isInRangeCondition() &&
          Facts.controlOf(*At.In).decidedBy(At.Id)[Next.Id] &&
          (changesOwnCondition(All, At) ||
           testsTasks(Above.then(CallPath(At)))))
        return true;
    Above = Above.then(CallPath(Next));
  }
  return false;
}

bool Caps::holdsPermit(const Effect &Taken) const {
  if (!Round.outlivesRound(Taken.Object))
    return false;
  if (findGive(Tasks, Taken, [](const Effect &Each) { return Each.IsLate; }))
    return true;
  if (Taken.unit() == Unit::Item || findGive(Tasks, Taken) ||
      findGive(Others, Taken))
    return false;
  // The loop keeps nothing for the task if it gives back whatever it takes.
  llvm::BitVector Gives(Round.In.Nodes.size());
  for (const Effect &Each : Own)
    if (Each.kind() == Give && Each.Object == Taken.Object &&
        Each.unit() == Taken.unit())
      Gives.set(Each.node());
  const llvm::BitVector Kept =
      Round.In.reachableFrom(Taken.node(), [&](NodeId Id) {
        return Gives[Id] || !Round.contains(Id) ||
               Point{&Round.In, Id}.isFailure();
      });
  const bool IsKept = !Gives[Taken.node()] &&
                      (Taken.node() == Round.Spawn || Kept[Round.Spawn]) &&
                      !findGive(Own, Taken, [&](const Effect &Each) {
                        return isEachRound(Each);
                      });
  return IsKept &&
         (Taken.unit() == Unit::Permit || find(Tasks, Touch, Taken.Object));
}

/// Whether \p Reaped takes one task, and a round adds more than it takes.
bool Caps::isOutnumbered(const Effect &Reaped) const {
  const Function &Graph = Round.In.Graph;
  const auto LoopOf = [&](NodeId Id) {
    return Graph.loopAround(Round.In.Nodes[Id].Event, Round.In.Nodes[Id].Event);
  };
  std::set<NodeId> Added;
  std::set<NodeId> Taken;
  for (const Effect &Each : Own) {
    if (Each.Object != Reaped.Object)
      continue;
    // A callee or another loop may take any number.
    if (Each.kind() == Reap &&
        (Each.Path.inner() || !Each.as<action::Reap>().TakesOne ||
         (LoopOf(Each.node()) != LoopOf(Round.Latch) &&
          LoopOf(Each.node()) != LoopOf(Round.Spawn))))
      return false;
    if (Each.kind() == Reap)
      Taken.insert(Each.node());
    else if (Each.kind() == Step && Each.direction() > 0 && isEachRound(Each))
      Added.insert(Each.node());
  }
  return Added.size() > Taken.size();
}

bool Caps::isCap(const Effect &Done) const {
  switch (Done.kind()) {
  case Reap:
    return Done.as<action::Reap>().Waits &&
           (!Done.as<action::Reap>().Group || Done.Object == Group) &&
           !isOutnumbered(Done);
  case Take:
    return holdsPermit(Done);
  case Wait:
    // It may be a semaphore whose bodies are out of sight.
    return (Done.Path.leaf().is<action::Apply>() ||
            Round.outlivesRound(Done.Object)) &&
           Done.Object && llvm::any_of(Tasks, [&](const Effect &Each) {
             return Each.Object == Done.Object &&
                    (Each.kind() == Touch ||
                     Done.Path.leaf().is<action::Apply>());
           });
  default:
    return false;
  }
}

bool Caps::isCap(Point Branch) {
  if (!Sources::testOf(Branch) || Branch.isInRangeCondition() ||
      Round.Around.Condition.contains(Branch.node().Event))
    return false;
  llvm::BitVector Decided = Facts.controlOf(Round.In).decidedBy(Branch.Id);
  if (!Decided[Round.Spawn] &&
      (!waitsIn(Round.In, Decided) || find(Own, Reap, [&](const Effect &Each) {
        return Decided[Each.node()] && isOutnumbered(Each);
      })))
    return false;
  return testsTasks(CallPath(Branch));
}

/// Whether \p Branch goes the same way in each round, or else counts through a
/// batch. A cap behind any other can be put off for ever.
bool Caps::isRegular(Point Branch) {
  const std::optional<Point> Test = Sources::testOf(Branch);
  if (!Test)
    return false;
  const Condition On = All.Values.conditionOf(*Test);
  if (llvm::is_contained(On.Gauges, Group))
    return true;
  if (On.IsOpaque || All.Values.inputOf(CallPath(*Test)).IsInput)
    return false;
  const llvm::BitVector Decided =
      Facts.controlOf(Round.In).decidedBy(Branch.Id);
  const unsigned Event = Branch.node().Event;
  return llvm::any_of(Round.In.Graph.Loops,
                      [&](const Loop &Inner) {
                        return Inner.Condition.contains(Event);
                      }) ||
         llvm::none_of(On.Gauges,
                       [&](Place Gauge) { return find(Own, Step, Gauge); }) ||
         find(Own, Reap, [&](const Effect &Each) {
           return Decided[Each.node()] && !Each.as<action::Reap>().TakesOne;
         });
}

llvm::BitVector Caps::findCaps() {
  llvm::BitVector Found(Round.In.Nodes.size());
  for (const Effect &Done : Own)
    if (isCap(Done))
      Found.set(Done.node());
  for (const Point At : Round.points())
    if (At.is<action::Invoke>() ? llvm::any_of(All.WaitingTests.at(At),
                                               [&](const Occurrence &Each) {
                                                 return testsTasks(Each.Path);
                                               })
                                : isCap(At))
      Found.set(At.Id);
  if (isGuardedInCallee() || OnlyCloses || isEndedByRound(Round, Tasks, Closes))
    Found.set(Round.Spawn);

  const llvm::BitVector Leading =
      Round.leadingToSpawn(llvm::BitVector(Found.size()));
  for (bool HasGrown = Found.any(); std::exchange(HasGrown, false);) {
    const llvm::BitVector Free = Round.leadingToSpawn(Found);
    for (const Point At : Round.points())
      if (Free[At.Id] &&
          llvm::any_of(
              At.node().Next,
              [&](NodeId Arm) { return Leading[Arm] && !Free[Arm]; }) &&
          isRegular(At)) {
        Found.set(At.Id);
        HasGrown = true;
      }
  }
  return Found;
}

bool Caps::isReapedInLoop() {
  return find(Own, Reap, Group) || find(Own, Touch, Group) ||
         llvm::any_of(Round.points(), [&](Point At) {
           const std::optional<Point> Test = Sources::testOf(At);
           return Test && llvm::is_contained(
                              All.Values.conditionOf(*Test).Gauges, Group);
         });
}

std::pair<FalseCap, Trail> Caps::findFalseCap() const {
  const auto IsRoom = [](const Effect &Each) {
    return Each.Object && Each.unit() != Unit::Item;
  };
  if (const Effect *Taken = find(Own, Take, [&](const Effect &Each) {
        // A permit that some other callee takes has its own purpose.
        return IsRoom(Each) && !holdsPermit(Each) &&
               Each.node() <= Round.Spawn &&
               (Each.node() != Round.Spawn ||
                Each.Path.leaf().In == Spawn.leaf().In) &&
               (findGive(Own, Each) || findGive(Tasks, Each));
      }))
    return {FalseCap::PermitEndsWithRound, Taken->Path.trail()};
  if (const Effect *Taken = find(Tasks, Take, [&](const Effect &Each) {
        return IsRoom(Each) && Round.outlivesRound(Each.Object);
      }))
    return {Taken->unit() == Unit::Permit || findGive(Tasks, *Taken)
                ? FalseCap::PermitInsideTask
                : FalseCap::QueueBehindTask,
            Taken->Path.trail()};
  if (const Effect *Sleep = find(Own, Operation, [&](const Effect &Each) {
        return entryOf(Each).Sleeps && isEachRound(Each);
      }))
    return {FalseCap::Sleep, Sleep->Path.trail()};
  const bool IsGroup =
      !Group.hasRoot(PathStep::Nowhere) &&
      Spawn.leaf().as<action::Start>()->Site->hasArgument(TypeRole::Group);
  return {IsGroup ? FalseCap::Group : FalseCap::None, {}};
}

} // namespace awaitlint
