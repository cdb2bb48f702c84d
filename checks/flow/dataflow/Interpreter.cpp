//===--- Interpreter.cpp - Dispatch, branches and exceptions --------------===//

#include "checks/flow/dataflow/Interpreter.h"
#include "checks/flow/dataflow/Alternatives.h"
#include "llvm/Support/SaveAndRestore.h"

namespace awaitlint {

/// Above the number of any local in a function.
static constexpr unsigned FirstScratch = 1U << 30;

Interpreter::Scratch::Scratch(Interpreter &Owner)
    : At(Owner.Places.root(PathStep::Local, FirstScratch + Owner.Scratches++)),
      Owner(Owner) {}

Interpreter::Interpreter(Solver &Engine, const Function &Graph, Summary &Out)
    : Engine(Engine), Places(Engine.functions().places()), Graph(Graph),
      Out(Out), Nowhere(Places.root(PathStep::Nowhere)) {}

Outcomes Interpreter::apply(unsigned EventIndex, States Before) {
  Index = EventIndex;
  States After;
  for (State &S : Before) {
    Recent.clear();
    accessPlaces(S, Graph.Events[Index]);
    for (State &Each : step(Graph.Events[Index], std::move(S))) {
      for (const Effect &Done : Recent)
        settleBorrows(Each, Done);
      After.push_back(std::move(Each));
    }
  }
  return {std::move(After), std::exchange(Raised, {})};
}

States Interpreter::step(const Event &Next, State S) {
  const Place Dest = S.resolve(Next.Dest);
  const Place Source = S.resolve(Next.Source);
  switch (Next.Kind) {
  case EventKind::Constant:
    S.setRange(Dest, Range::exactly(Next.Value));
    break;
  case EventKind::Copy:
    if (Next.Flag)
      retain(S, S.resolve(Source.deref()));
    copy(S, Dest, Source, Next.Type);
    break;
  case EventKind::Move:
    move(S, Dest, Source, Next.Type);
    break;
  case EventKind::Address:
    if (Next.Flag)
      retain(S, Source);
    S.add({FactKind::Refers, Dest, Source, 1});
    break;
  case EventKind::Derive:
    read(S, Dest);
    derive(S, Dest, Source, Next.Type);
    break;
  case EventKind::Measure:
    measure(S, Dest, Source);
    break;
  case EventKind::Clamp:
    S.setRange(Dest, Range());
    if (!isAwaited(S, Source))
      clamp(S, Dest);
    break;
  case EventKind::Pick:
    pick(S, Dest, Source, Next.Flag);
    break;
  case EventKind::Step:
    advance(S, Dest, Next.Value);
    record({EffectKind::Step, Dest, Next.Value,
            Next.Type == Shape::Count ? Effect::IsCount : 0U});
    break;
  case EventKind::Store:
    // Input has no say in the size of what is filled at fixed positions.
    if (Next.Flag)
      S.erase(FactKind::Awaited, Source);
    store(S, Dest, Source);
    break;
  case EventKind::Closure:
    S.add({FactKind::Closure, Dest, {}, Next.Value});
    break;
  case EventKind::Allocate:
    S.add({FactKind::Unshared, Dest});
    break;
  case EventKind::Own:
    S.add({FactKind::Destructor, Dest, {}, Next.Value});
    break;
  case EventKind::Destroy:
    if (Next.Flag)
      record({EffectKind::Reset, Dest});
    destroy(S, Dest);
    clamp(S, Dest);
    break;
  case EventKind::EndScope:
    endScope(S, Next.Value);
    break;
  case EventKind::Lock:
    lock(S, Next);
    break;
  case EventKind::Unlock:
    unlock(S, Next);
    break;
  case EventKind::Test:
    if (!test(Next, S))
      return {};
    break;
  case EventKind::Call:
    return call(Next, std::move(S));
  case EventKind::Await:
    return await(Next, std::move(S));
  case EventKind::Throw:
    raise(std::move(S), Next.Value == AnyType ? Trail() : here());
    return {};
  case EventKind::Catch:
    if (!mayCatch(Next, S))
      return {};
    break;
  case EventKind::Repeat:
    for (const Fact &Each : S.factsOf(FactKind::Spawned))
      if (Each.Origin.startsIn(Graph) &&
          Graph.Loops[Next.Value].Whole.contains(Each.Origin.index()))
        Repeated.emplace(Next.Value, Each);
    break;
  }
  States After;
  After.push_back(std::move(S));
  return After;
}

bool Interpreter::test(const Event &Next, State &S) {
  Place Left = S.resolve(Next.Source);
  Place Right = S.resolve(Next.Dest);
  Relation Holds = Next.Holds;
  recordTest(Next, S, Left, Right);
  for (const Place Side : {Left, Right}) {
    read(S, Side);
    for (const Fact &Doubt : S.select([&](const Fact &Each) {
           return Each.is(FactKind::Blurs) && Each.At.overlaps(Side);
         }))
      S.erase([&](const Fact &Each) {
        if (Doubt.Value != 0)
          return Each.Kind == FactKind(Doubt.Value);
        return Doubt.Target ? Each.At.isWithin(Doubt.Target) &&
                                  (Each.isMark() || Each.isRunningWork())
                            : Each.isMark();
      });
  }

  // A counter meets any one value once, whether or not that value is known.
  if (Holds == Relation::EQ && Right && !S.rangeOf(Right).exact())
    for (const Event &Each : Graph.Events)
      if (Each.Kind == EventKind::Step &&
          (Each.Dest == Next.Source || Each.Dest == Next.Dest))
        S.add({FactKind::Blurs,
               S.resolve(Each.Dest),
               {},
               int64_t(FactKind::Consumed)});

  if (Right && (isAwaited(S, Right) || S.rangeOf(Left).exact()) &&
      !S.rangeOf(Right).exact()) {
    std::swap(Left, Right);
    Holds = mirrored(Holds);
  }
  if ((Holds == Relation::LT || Holds == Relation::LE) && isAwaited(S, Left) &&
      !isAwaited(S, Right)) {
    for (const Fact &Size : S.select([&](const Fact &Each) {
           return Each.is(FactKind::Measures) && Each.At == Left;
         }))
      clamp(S, Size.Target);
    clamp(S, Left);
  }

  const std::optional<int64_t> Bound =
      Next.Dest ? S.rangeOf(Right).exact() : Next.Value;
  if (!Bound)
    return true;
  const Range Before = S.rangeOf(Left);
  const std::optional<Range> After = Before.where(Holds, *Bound);
  if (!After)
    return false;
  S.setRange(Left, *After);
  // A guard, an optional or a pointer that tests empty holds nothing, and a
  // stream that does is closed.
  if (!Before.exact() && After->exact() == 0)
    S.erase([&](const Fact &Each) {
      return Each.At.isWithin(Left) &&
             Each.is(FactKind::Holds, FactKind::Permit, FactKind::Destructor,
                     FactKind::Lost);
    });
  return true;
}

void Interpreter::recordTest(const Event &Next, const State &S, Place Left,
                             Place Right) {
  Effect Tested{EffectKind::Test};
  if (Next.Holds != Relation::EQ && Next.Holds != Relation::NE)
    Tested.Flags |= Effect::IsOrdered;
  llvm::SmallVector<Place> Gauges = {Left};
  if (Right)
    Gauges.push_back(Right);
  for (const Place Side : {Left, Right}) {
    if (isAwaited(S, Side))
      Tested.Flags |= Effect::IsInput;
    if (S.find(FactKind::Opaque, Side))
      Tested.Flags |= Effect::IsOpaque;
    for (const Fact &Size : S.factsOf(FactKind::Measures))
      if (Size.At == Side)
        Gauges.push_back(Size.Target);
  }
  for (const Place Gauge : Gauges) {
    Tested.Object = Gauge;
    record(Tested);
  }
}

bool Interpreter::mayCatch(const Event &Next, const State &S) const {
  const std::optional<Fact> Thrown =
      S.find(FactKind::Thrown, Places.root(PathStep::Exception));
  if (!Thrown || Next.Value == AnyType)
    return true;
  const Trail From = Thrown->Origin.last();
  const std::vector<std::string> &Lineage =
      From.call()
          ? From.call()->ExpiryType
          : From.function().Types[From.function().Events[From.index()].Value];
  return Lineage.empty() ||
         llvm::is_contained(Lineage, Graph.Types[Next.Value].front()) ==
             (Next.Holds == Relation::EQ);
}

/// Throws a failure that nothing in the source calls for. Whether it can follow
/// a lost race is unknown, so the path forgets the loss.
void Interpreter::raiseFailure(State S) {
  S.erase([](const Fact &Each) {
    return Each.is(FactKind::Lost, FactKind::Progress, FactKind::Unread,
                   FactKind::Orphan) ||
           Each.isRunningWork();
  });
  raise(std::move(S), {});
}

void Interpreter::raise(State S, Trail From) {
  // Few programs join their work on the way out with an exception.
  S.erase([](const Fact &Each) { return Each.is(FactKind::Borrowed); });
  if (From)
    S.add({.Kind = FactKind::Thrown,
           .At = Places.root(PathStep::Exception),
           .Origin = From});
  Raised.push_back(std::move(S));
}

Trail Interpreter::here(clang::SourceLocation Loc) const {
  return Engine.trails().get(Graph, Index, Loc);
}

void Interpreter::record(Effect Done) {
  // A destructor that blocks is reported where it usually runs.
  if (IsUnwinding && Done.Kind == EffectKind::Block)
    return;
  Done.Event = Index;
  Out.Does.insert(Done);
  if (!Done.Task)
    Recent.push_back(Done);
}

void Interpreter::report(Hazard Found) {
  if (const auto Known = Out.Hazards.find(Found); Known != Out.Hazards.end()) {
    if (Found.Kind != HazardKind::HeldLock || Found.Object == Known->Object)
      return;
    std::vector<Trail> &Others = Known->OtherLocks;
    const auto Slot = llvm::lower_bound(Others, Found.Cause);
    if (Slot == Others.end() || *Slot != Found.Cause)
      Others.insert(Slot, Found.Cause);
    return;
  }
  if (Found.Name.empty())
    Found.Name = Graph.spell(Found.Object);
  Out.Hazards.insert(std::move(Found));
}

void Interpreter::count(WorkUse Use, const std::optional<Fact> &Task) {
  if (!Task)
    return;
  const Trail Made = Task->Origin.last();
  std::optional<std::string> &Unknown = Engine.Sites[{Use, Made.loc()}];
  if (Task->Value == NoFunction && Made.call()->Body == Visibility::Hidden)
    Unknown = Made.call()->Name;
}

Outcomes Interpreter::isolate(llvm::function_ref<States()> Body) {
  Outcomes Result;
  std::swap(Result.Thrown, Raised);
  std::swap(Result.Does, Out.Does);
  Result.Normal = Alternatives::merged(Body());
  std::swap(Result.Thrown, Raised);
  std::swap(Result.Does, Out.Does);
  return Result;
}

Outcomes Interpreter::rehearse(llvm::function_ref<States()> Body) {
  const llvm::SaveAndRestore Keep(Out.Suspends);
  const llvm::SaveAndRestore Quiet(Recent, {});
  Accesses Own = std::exchange(Out.Touches, {});
  Outcomes Result = isolate(Body);
  Result.Touches = std::exchange(Out.Touches, std::move(Own));
  return Result;
}

} // namespace awaitlint
