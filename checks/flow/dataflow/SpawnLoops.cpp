//===--- SpawnLoops.cpp - Whether anything caps a loop that spawns --------===//
//
// A cap is spread over the loop, its callees and the task, and holds over many
// rounds. So it is judged from the effects of all paths, once they are known.
//
//===----------------------------------------------------------------------===//

#include "checks/flow/dataflow/SpawnLoops.h"

namespace awaitlint {

namespace {

class LoopJudge {
public:
  LoopJudge(const Function &Graph, const Region &Loop, const Fact &Spawn,
            const std::set<RepeatedSpawn> &Spawns, const Effects &All);
  llvm::SmallVector<Hazard, 2> verdict() const;

private:
  using Filter = llvm::function_ref<bool(const Effect &)>;

  static const Effect *find(llvm::ArrayRef<Effect> Among, EffectKind Kind,
                            Filter Matches);
  static const Effect *find(llvm::ArrayRef<Effect> Among, EffectKind Kind,
                            Place Object);
  static const Effect *findGive(llvm::ArrayRef<Effect> Among,
                                const Effect &Take, Filter Matches = {});
  const Effect *
  findOperation(llvm::function_ref<bool(const FunctionEntry &)> Matches) const;

  bool outlivesRound(Place Object) const;
  bool happensEachRound(const Effect &Done) const;
  bool endsLoop(const Effect &Test) const;
  bool holdsBack(const Effect &Test) const;
  bool isInput(const Effect &Test) const;
  bool taskChanges(Place Gauge) const;

  bool endsOnInput() const;
  bool followsInput() const;
  bool hasFixedCount() const;
  bool testsNumberInFlight(const Effect &Test) const;
  bool holdsPermit(const Effect &Take) const;
  bool isOutnumbered(const Effect &Reap) const;
  bool makesTooLittleRoom(const Effect &Test) const;
  bool waitsForTasks(const Effect &Reap) const;
  bool isCapped() const;
  bool isNeverReaped() const;
  std::pair<FalseCap, Trail> falseCap() const;

  const Function &Graph;
  const Region &Loop;
  const Fact &Spawn;
  /// What the loop does, what the task does, and what those of other branches
  /// do.
  llvm::SmallVector<Effect> Own;
  llvm::SmallVector<Effect> Tasks;
  llvm::SmallVector<Effect> Others;
};

} // namespace

LoopJudge::LoopJudge(const Function &Graph, const Region &Loop,
                     const Fact &Spawn, const std::set<RepeatedSpawn> &Spawns,
                     const Effects &All)
    : Graph(Graph), Loop(Loop), Spawn(Spawn) {
  // Tasks that start together, and work on one new object, share their cap.
  std::set<Place> Made;
  for (const Effect &Done : All)
    if (Done.Task == Spawn.Origin && Done.Object && !outlivesRound(Done.Object))
      Made.insert(Done.Object.root());
  std::set<Trail> Partners;
  for (const Effect &Done : All)
    if (Done.Task && Made.contains(Done.Object.root()) &&
        llvm::any_of(llvm::make_second_range(Spawns), [&](const Fact &Each) {
          return Each.Origin == Done.Task;
        }))
      Partners.insert(Done.Task);
  for (const Effect &Done : All) {
    if (!Loop.Whole.contains(Done.Event))
      continue;
    const bool Shares =
        Done.Task == Spawn.Origin ||
        (Partners.contains(Done.Task) && happensEachRound(Done));
    (!Done.Task ? Own : Shares ? Tasks : Others).push_back(Done);
  }
}

const Effect *LoopJudge::find(llvm::ArrayRef<Effect> Among, EffectKind Kind,
                              Filter Matches) {
  const Effect *Found = llvm::find_if(Among, [&](const Effect &Each) {
    return Each.Kind == Kind && Matches(Each);
  });
  return Found == Among.end() ? nullptr : Found;
}

const Effect *LoopJudge::find(llvm::ArrayRef<Effect> Among, EffectKind Kind,
                              Place Object) {
  return find(Among, Kind, [&](const Effect &Each) {
    return Kind == EffectKind::Touch ? Object.isWithin(Each.Object)
                                     : Object && Each.Object == Object;
  });
}

/// Finds what undoes \p Take.
const Effect *LoopJudge::findGive(llvm::ArrayRef<Effect> Among,
                                  const Effect &Take, Filter Matches) {
  return find(Among, EffectKind::Give, [&](const Effect &Give) {
    return Give.Object == Take.Object && Give.Value == Take.Value &&
           (!Matches || Matches(Give));
  });
}

const Effect *LoopJudge::findOperation(
    llvm::function_ref<bool(const FunctionEntry &)> Matches) const {
  return find(Own, EffectKind::Operation, [&](const Effect &Each) {
    return Matches(*Each.Where.last().call()->Entry);
  });
}

bool LoopJudge::outlivesRound(Place Object) const {
  return Object && !(Object.hasRoot(PathStep::Local) &&
                     Object.root().number() >= Loop.FirstLocal);
}

/// Whether no branch sets \p Done apart from the spawn.
bool LoopJudge::happensEachRound(const Effect &Done) const {
  return Graph.accompanies(Done.Event, Spawn.Origin.index());
}

bool LoopJudge::endsLoop(const Effect &Test) const {
  const Region *Part = Graph.regionDecidedBy(Test.Event);
  return !Test.has(Effect::Decides) && Part &&
         (Part == &Loop || (Part->Leaves && !Graph.isLoop(Part) &&
                            Graph.loopAround(Test.Event, Test.Event) == &Loop));
}

/// Whether \p Test can make the loop wait, or pass over the spawn.
bool LoopJudge::holdsBack(const Effect &Test) const {
  const Region *Part = Graph.regionDecidedBy(Test.Event);
  if (Test.has(Effect::Decides))
    return !Test.Where || Test.Where == Spawn.Origin ||
           Test.Event != Spawn.Origin.index();
  // Its answer is kept for a later branch.
  if (!Part)
    return Test.has(Effect::IsOrdered) || taskChanges(Test.Object) ||
           !find(Own, EffectKind::Step, [&](const Effect &Step) {
             return Step.Object == Test.Object && !Step.has(Effect::IsCount);
           });
  if (Part == &Loop || Part->IsOverRange)
    return false;
  // A loop inside this one that waits may also leave by a `break`.
  const Region *Around = Graph.loopAround(Test.Event, Test.Event);
  return Part->Skips || Part->Suspends ||
         Part->Whole.contains(Spawn.Origin.index()) ||
         (Part->Leaves && Around != &Loop && Around->Suspends);
}

bool LoopJudge::isInput(const Effect &Test) const {
  return find(Own, EffectKind::Test, [&](const Effect &Each) {
    return Each.Event == Test.Event && Each.Object == Test.Object &&
           Each.has(Effect::IsInput);
  });
}

bool LoopJudge::taskChanges(Place Gauge) const {
  return find(Tasks, EffectKind::Step, Gauge) ||
         find(Tasks, EffectKind::Reset, Gauge) ||
         find(Tasks, EffectKind::Touch, Gauge);
}

bool LoopJudge::endsOnInput() const {
  return find(Own, EffectKind::Test, [&](const Effect &Test) {
    return endsLoop(Test) && Test.has(Effect::IsInput);
  });
}

bool LoopJudge::followsInput() const {
  return !Loop.Leaves || findOperation([](const FunctionEntry &Entry) {
    return Entry.Input != InputKind::None || !Entry.Synchronous;
  }) || find(Own, EffectKind::Wait, [](const Effect &) { return true; }) ||
         endsOnInput();
}

bool LoopJudge::hasFixedCount() const {
  if (Loop.IsOverRange)
    return !find(Own, EffectKind::Test, [&](const Effect &Test) {
      return Loop.Condition.contains(Test.Event) && Test.has(Effect::IsInput);
    });
  return find(Own, EffectKind::Test, [&](const Effect &Test) {
    const Place Gauge = Test.Object;
    return endsLoop(Test) && !isInput(Test) && outlivesRound(Gauge) &&
           !find(Own, EffectKind::Reset, Gauge) &&
           (find(Own, EffectKind::Step,
                 [&](const Effect &Step) {
                   return Step.Object == Gauge && happensEachRound(Step);
                 }) ||
            (Test.has(Effect::IsOrdered) &&
             find(Tasks, EffectKind::Step, Gauge)));
  });
}

bool LoopJudge::testsNumberInFlight(const Effect &Test) const {
  const Place Gauge = Test.Object;
  if (!holdsBack(Test) || (Test.has(Effect::IsOpaque) &&
                           Graph.isInElseOf(Test.Event, Spawn.Origin.index())))
    return false;
  const bool Branches =
      Test.has(Effect::Decides) || Graph.regionDecidedBy(Test.Event);
  if (Test.has(Effect::IsOpaque) && !isInput(Test) && !endsLoop(Test) &&
      Branches)
    return true;
  if (!outlivesRound(Gauge))
    return false;
  if (Gauge == Spawn.At)
    return !makesTooLittleRoom(Test);

  const auto Steps = [&](auto Matches) {
    return find(Own, EffectKind::Step, [&](const Effect &Step) {
      return Step.Object == Gauge && happensEachRound(Step) && Matches(Step);
    });
  };
  const bool Rises = Steps([](const Effect &Step) { return Step.Value >= 0; });
  const bool Falls = Steps([](const Effect &Step) { return Step.Value < 0; });
  const bool IsSet = find(Own, EffectKind::Reset, Gauge);
  const bool IsOrdered = Test.has(Effect::IsOrdered);
  if (taskChanges(Gauge))
    return Rises || Falls || IsSet || (IsOrdered && !isInput(Test));
  // A flag that only the spawn sets lets it happen once.
  const Effect *Setter = find(Own, EffectKind::Reset, Gauge);
  if (Setter && Branches && !IsOrdered && !isInput(Test) &&
      Setter->Event > Test.Event && happensEachRound(*Setter) &&
      !find(Own, EffectKind::Step, Gauge) &&
      !find(Own, EffectKind::Reset, [&](const Effect &Other) {
        return Other.Object == Gauge && Other.Event != Setter->Event;
      }))
    return true;
  // With no part for the task, it is a limit on all that is ever started.
  const bool IsUndone = Steps([](const Effect &Step) {
    return Step.Value < 0 && Step.has(Effect::IsCount);
  });
  return !isInput(Test) && !IsSet && !IsUndone &&
         !find(Own, EffectKind::Reap, Gauge) &&
         (Rises || (IsOrdered && find(Own, EffectKind::Touch, Gauge)));
}

bool LoopJudge::holdsPermit(const Effect &Take) const {
  if (Take.Object && !outlivesRound(Take.Object))
    return false;
  if (findGive(Tasks, Take,
               [](const Effect &Give) { return !Give.has(Effect::IsEarly); }))
    return true;
  if (Unit(Take.Value) == Unit::Item || findGive(Tasks, Take) ||
      findGive(Others, Take))
    return false;
  // A branch that takes a permit and gives it back has its own use for it.
  const bool LoopGives = findGive(Own, Take, [&](const Effect &Give) {
    return happensEachRound(Give) ||
           (!happensEachRound(Take) &&
            Graph.accompanies(Take.Event, Give.Event));
  });
  return !LoopGives && (Unit(Take.Value) == Unit::Permit ||
                        find(Tasks, EffectKind::Touch, Take.Object));
}

/// Whether \p Reap takes one task, and a round adds more than it takes.
bool LoopJudge::isOutnumbered(const Effect &Reap) const {
  if (Unit(Reap.Value) != Unit::Item)
    return false;
  std::set<unsigned> Added;
  std::set<unsigned> Taken;
  const Region *Round =
      Graph.loopAround(Spawn.Origin.index(), Spawn.Origin.index());
  for (const Effect &Each : Own) {
    if (Each.Object != Reap.Object)
      continue;
    const Region *Around = Graph.loopAround(Each.Event, Each.Event);
    const bool Repeats = Around != &Loop && Around != Round;
    // A callee or another loop may take any number.
    if (Each.Kind == EffectKind::Reap &&
        (Repeats || Unit(Each.Value) != Unit::Item))
      return false;
    if (Each.Kind == EffectKind::Reap)
      Taken.insert(Each.Event);
    else if (Each.Kind == EffectKind::Step && Each.Value > 0 &&
             happensEachRound(Each))
      Added.insert(Each.Event);
  }
  return Added.size() > Taken.size();
}

/// Whether \p Test only guards a wait for fewer tasks than a round adds.
bool LoopJudge::makesTooLittleRoom(const Effect &Test) const {
  const Region *Part = Graph.regionDecidedBy(Test.Event);
  return Part && !Part->Skips && !Part->Leaves &&
         !Part->Whole.contains(Spawn.Origin.index()) &&
         find(Own, EffectKind::Reap, [&](const Effect &Reap) {
           return Part->Whole.contains(Reap.Event) && isOutnumbered(Reap);
         });
}

bool LoopJudge::waitsForTasks(const Effect &Reap) const {
  if (!Reap.has(Effect::Waits) || (Reap.Object && Reap.Object != Spawn.At) ||
      isOutnumbered(Reap))
    return false;
  // Input can put off for ever a wait that it has a say in.
  const auto IsUpToInput = [&](const Effect &Test) {
    const Region *Part = Graph.regionDecidedBy(Test.Event);
    return Test.has(Effect::IsInput) && Part &&
           Part->Whole.contains(Reap.Event) &&
           !Part->Whole.contains(Spawn.Origin.index()) && !Graph.isLoop(Part);
  };
  return happensEachRound(Reap) ||
         ((!Reap.Object || outlivesRound(Reap.Object)) &&
          !find(Own, EffectKind::Test, IsUpToInput));
}

bool LoopJudge::isCapped() const {
  return find(Own, EffectKind::Reap,
              [&](const Effect &Reap) { return waitsForTasks(Reap); }) ||
         find(Own, EffectKind::Test,
              [&](const Effect &Test) { return testsNumberInFlight(Test); }) ||
         find(Own, EffectKind::Take,
              [&](const Effect &Take) { return holdsPermit(Take); }) ||
         // It may be a semaphore whose bodies are out of sight.
         find(Own, EffectKind::Wait, [&](const Effect &Wait) {
           return outlivesRound(Wait.Object) &&
                  find(Tasks, EffectKind::Touch, [&](const Effect &Touch) {
                    return Touch.Object == Wait.Object;
                  });
         });
}

bool LoopJudge::isNeverReaped() const {
  return Spawn.has(Fact::Retained) && !find(Own, EffectKind::Reap, Spawn.At) &&
         !find(Own, EffectKind::Touch, Spawn.At) &&
         !find(Own, EffectKind::Test, Spawn.At);
}

std::pair<FalseCap, Trail> LoopJudge::falseCap() const {
  for (const Effect &Take : Own)
    if (Take.Kind == EffectKind::Take && Unit(Take.Value) != Unit::Item &&
        (findGive(Own, Take) || findGive(Tasks, Take)))
      return {FalseCap::PermitEndsWithRound, Take.Where};
  for (const Effect &Take : Tasks) {
    if (Take.Kind != EffectKind::Take || Unit(Take.Value) == Unit::Item ||
        !outlivesRound(Take.Object))
      continue;
    const bool IsPermit =
        Unit(Take.Value) == Unit::Permit || findGive(Tasks, Take);
    return {IsPermit ? FalseCap::PermitInsideTask : FalseCap::QueueBehindTask,
            Take.Where};
  }
  if (const Effect *Sleep =
          find(Own, EffectKind::Operation, [&](const Effect &Each) {
            return Each.Where.last().call()->Entry->Sleeps &&
                   happensEachRound(Each);
          }))
    return {FalseCap::Sleep, Sleep->Where};
  const Call *Site = Spawn.Origin.last().call();
  const bool IsGroup = Site && !Spawn.At.hasRoot(PathStep::Nowhere) &&
                       llvm::any_of(Site->Arguments, [](const Argument &Each) {
                         return Each.Role == TypeRole::Group;
                       });
  return {IsGroup ? FalseCap::Group : FalseCap::None, {}};
}

llvm::SmallVector<Hazard, 2> LoopJudge::verdict() const {
  if (hasFixedCount() || !followsInput())
    return {};
  Hazard Found{.Kind = HazardKind::UnboundedSpawn,
               .At = Spawn.Origin,
               .Object = Spawn.At,
               .Name = Graph.spell(Spawn.At),
               .Loop = Loop.Loc};
  const Effect *Input = findOperation([](const FunctionEntry &Entry) {
    return Entry.Input == InputKind::Connection;
  });
  Found.IsPerConnection = Input;
  Found.IsCounted = endsOnInput();
  if (!Input)
    Input = findOperation([](const FunctionEntry &Entry) {
      return Entry.Input == InputKind::Message && Entry.Takes != Unit::Slot &&
             !Entry.Synchronous;
    });
  Found.Via = Input ? Input->Where : Trail();

  llvm::SmallVector<Hazard, 2> Hazards;
  if (!isCapped()) {
    Hazard &Uncapped = Hazards.emplace_back(Found);
    std::tie(Uncapped.Obstacle, Uncapped.Cause) = falseCap();
  }
  if (isNeverReaped()) {
    Found.Obstacle = FalseCap::UnreapedGroup;
    Found.Flags = Fact::Retained;
    Hazards.push_back(std::move(Found));
  }
  return Hazards;
}

void judgeSpawnLoops(const Function &Graph,
                     const std::set<RepeatedSpawn> &Spawns, Summary &Solved) {
  // A loop is numbered after those inside it, so the innermost verdict stands.
  for (const auto &[Number, Spawn] : Spawns) {
    const llvm::SmallVector<Hazard, 2> Found =
        LoopJudge(Graph, Graph.Loops[Number], Spawn, Spawns, Solved.Does)
            .verdict();
    if (Found.empty())
      continue;
    Solved.Hazards.insert(Found.begin(), Found.end());
    for (State &Exit : llvm::concat<State>(Solved.Returns, Solved.Throws))
      Exit.erase([&](const Fact &Each) {
        return Each.is(FactKind::Spawned) && Each.Origin == Spawn.Origin;
      });
  }
}

} // namespace awaitlint
