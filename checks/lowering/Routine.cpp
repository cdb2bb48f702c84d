//===--- Routine.cpp - A library's coroutine, made from its entry ---------===//

#include "checks/lowering/Routine.h"
#include "checks/lowering/GraphBuilder.h"

namespace awaitlint {

namespace {

class RoutineWriter {
public:
  RoutineWriter(const CallSite &Site, Function &Graph, PlaceTable &Places)
      : Site(Site), Entry(*Site.Entry), Loc(Graph.Loc), Graph(Graph),
        Places(Places), Build(Graph, Places) {}

  void write();

private:
  Place objectAt(unsigned Number) const;
  Argument lend(unsigned Number) const;
  Place emitCall(CallSite Made, Place Dest = {});
  Place call(const Argument &Callable, llvm::ArrayRef<Argument> With = {},
             Place Dest = {});
  Place callOnce(llvm::ArrayRef<Argument> With, Place Heir = {});
  Place await(Place Work, Place Dest, std::optional<TaskTraits> Traits = {});
  Place usePermit(const FunctionEntry &Operation);
  void leaveIf(Place Flag, Relation Holds, BlockId Done);
  void writeChain();
  void writeHandler();
  void writeSpawn();
  void leaveIfDone(BlockId Done);
  void writeLoop();

  const CallSite &Site;
  const FunctionEntry &Entry;
  /// The argument that is the callable.
  const unsigned Work = Site.numberOf(Entry.Work).value_or(0);
  clang::SourceLocation Loc;
  Function &Graph;
  PlaceTable &Places;
  GraphBuilder Build;
};

} // namespace

Place RoutineWriter::objectAt(unsigned Number) const {
  const Place Param = Places.root(PathStep::Param, Number);
  return Site.Arguments[Number].How == Passing::Value ? Param : Param.deref();
}

Argument RoutineWriter::lend(unsigned Number) const {
  Argument Lent = Site.Arguments[Number];
  Lent.At = objectAt(Number);
  Lent.How = Passing::MutableReference;
  return Lent;
}

Place RoutineWriter::emitCall(CallSite Made, Place Dest) {
  if (!Dest)
    Dest = Build.newLocal();
  Build.emit(Loc, event::Call{Dest, Shape::Object,
                              static_cast<unsigned>(Graph.Calls.size())});
  Graph.Calls.push_back(std::move(Made));
  return Dest;
}

Place RoutineWriter::call(const Argument &Callable,
                          llvm::ArrayRef<Argument> With, Place Dest) {
  CallSite Made{.Body = Visibility::Visible, .Arguments = {Callable}};
  llvm::append_range(Made.Arguments, With);
  return emitCall(std::move(Made), Dest);
}

/// Calls the callable. One that isn't kept ends as soon as it returns, and
/// leaves its captures to \p Heir.
Place RoutineWriter::callOnce(llvm::ArrayRef<Argument> With, Place Heir) {
  Argument Callable = lend(Work);
  const Place Dest = Build.newLocal();
  if (Entry.Keeps || Site.Arguments[Work].How != Passing::Value) {
    if (Heir)
      Build.emit(Loc, event::Copy{Heir, Callable.At});
    return call(Callable, With, Dest);
  }
  const Place Brief = Graph.Temporaries.emplace_back(Build.newLocal());
  Build.emit(Loc, event::Move{Brief, std::exchange(Callable.At, Brief)});
  call(Callable, With, Dest);
  if (Heir)
    Build.emit(Loc, event::Move{Heir, Brief});
  Build.endScope(Brief.number(), Loc);
  return Dest;
}

/// A callable that returns no task has run to its end already.
Place RoutineWriter::await(Place Work, Place Dest,
                           std::optional<TaskTraits> Traits) {
  Build.emit(Loc, event::Await{Dest, Work,
                               static_cast<unsigned>(Graph.Awaits.size())});
  Graph.Awaits.push_back({.MaySuspend = Traits.has_value(), .Task = Traits});
  return Dest;
}

Place RoutineWriter::usePermit(const FunctionEntry &Operation) {
  const std::optional<unsigned> Pool = Site.subject();
  if (Entry.Takes == Unit::None || !Pool)
    return {};
  return emitCall({.Name = Site.Name,
                   .Entry = &Operation,
                   .Arguments = {lend(*Pool)},
                   .IsAwaitable = true,
                   .HasOnePermit = Site.HasOnePermit});
}

void RoutineWriter::writeChain() {
  static const FunctionEntry Acquire{.Role = FunctionRole::Operation,
                                     .Takes = Unit::Permit};
  static const FunctionEntry Lock{
      .Role = FunctionRole::Operation, .Takes = Unit::Permit, .Locks = true};
  static const FunctionEntry LockShared{.Role = FunctionRole::Operation,
                                        .Takes = Unit::Permit,
                                        .Locks = true,
                                        .IsShared = true};
  static const FunctionEntry Release{.Role = FunctionRole::Operation,
                                     .Gives = Unit::Permit,
                                     .Synchronous = true};
  llvm::SmallVector<Argument> With;
  if (const std::optional<unsigned> First = Site.numberOf(Entry.After))
    With.push_back({.At = await(objectAt(*First), Build.newLocal(),
                                Site.Arguments[*First].Task),
                    .Loc = Loc,
                    .How = Passing::Value});
  if (Entry.Lends)
    for (unsigned Number = 1; Number < Work; ++Number)
      With.push_back(lend(Number));
  if (Entry.Role == FunctionRole::Invoke)
    for (unsigned Number = Work + 1; Number < Site.Arguments.size(); ++Number)
      With.push_back(lend(Number));
  if (const Place Wait = usePermit(Entry.IsShared ? LockShared
                                   : Entry.Locks  ? Lock
                                                  : Acquire))
    await(Wait, Build.newLocal());
  await(callOnce(With), Places.root(PathStep::Result));
  usePermit(Release);
}

void RoutineWriter::writeHandler() {
  const unsigned First = Site.numberOf(Entry.After).value_or(0);
  const Place Result = Places.root(PathStep::Result);
  const BlockId Landing = Build.newBlock();
  const BlockId Outer = Build.exchangeHandler(Landing);
  Build.start(Build.newBlock());
  await(objectAt(First), Result, Site.Arguments[First].Task);
  Build.jump(Function::Exit);
  Build.exchangeHandler(Outer);
  Build.start(Landing);
  await(callOnce({}), Result);
}

/// Nothing waits for the task that the callable returns.
void RoutineWriter::writeSpawn() {
  Graph.Task = {TaskStart::Eager, TaskAwait::Repeatable, TaskDrop::Detaches};
  if (!Entry.IsInline)
    await({}, Build.newLocal(), Graph.Task);
  callOnce({});
  Build.endScope(0, Loc);
}

void RoutineWriter::leaveIf(Place Flag, Relation Holds, BlockId Done) {
  const BlockId Next = Build.newBlock();
  Build.branch(Loc, event::Test{Flag, Holds}, Done, Next);
  Build.start(Next);
}

static bool isOverRange(const FunctionEntry &Entry, unsigned Work) {
  return Entry.Rounds == RoundCount::Range && !Entry.Until && Work > 1;
}

void RoutineWriter::leaveIfDone(BlockId Done) {
  if (const std::optional<unsigned> Until = Site.numberOf(Entry.Until)) {
    leaveIf(call(lend(*Until)), Relation::NE, Done);
  } else if (isOverRange(Entry, Work)) {
    const Place Left = Build.newLocal();
    for (unsigned Number = 1; Number < Work; ++Number)
      Build.emit(Loc, event::Measure{Left, objectAt(Number)});
    leaveIf(Left, Relation::EQ, Done);
  }
}

void RoutineWriter::writeLoop() {
  const BlockId Head = Build.newBlock();
  const BlockId Done = Build.newBlock();
  Argument Callable = lend(Work);
  // The library moves the callable when its first task has to be waited for.
  if (!Entry.Keeps) {
    Callable.At = Build.newLocal();
    const unsigned First = Build.nextLocal();
    leaveIfDone(Done);
    const Place Started = callOnce({}, Callable.At);
    const Place Stop = await(Started, Build.newLocal());
    if (Entry.Rounds == RoundCount::UntilResult)
      leaveIf(Stop, Relation::NE, Done);
    Build.endScope(First, Loc);
  }

  Loop Rounds{.Loc = Loc, .FirstLocal = Build.nextLocal()};
  Rounds.IsOverRange = isOverRange(Entry, Work);
  Rounds.Leaves = Rounds.IsOverRange ||
                  Entry.Rounds == RoundCount::UntilResult || Entry.Until;
  Rounds.Whole.Begin = Rounds.Condition.Begin = Build.nextEvent();
  Build.start(Head);
  leaveIfDone(Done);
  Rounds.Condition.End = Build.nextEvent();
  if (Rounds.IsOverRange && Site.Arguments[1].Keeps)
    Build.emit(Loc, event::Pick{Build.newLocal().deref(), objectAt(1),
                                /*IsOwned=*/true, event::Lookup::Round,
                                Site.Arguments[1].Keeps});
  const Place Round = call(Callable);
  const Place Stop = await(Round, Build.newLocal());
  if (Entry.Rounds == RoundCount::UntilResult) {
    // The callable decides, so its own tests count as the loop's.
    leaveIf(Stop, Relation::NE, Done);
    Rounds.Condition.End = Build.nextEvent();
  }
  Build.endScope(Rounds.FirstLocal, Loc);
  Build.emit(Loc, event::Repeat{});
  Build.jump(Head);
  Rounds.Whole.End = Build.nextEvent();
  Graph.Loops.push_back(Rounds);
  Build.start(Done);
}

void RoutineWriter::write() {
  Graph.Name = Site.Name;
  Graph.IsCoroutine = true;
  Graph.Defers = Entry.Role != FunctionRole::Chain || Entry.After;
  Graph.NeedsSuccess = Entry.After && !Entry.OnFailure && !Entry.RunsAlways;
  Graph.IsConcurrent = Entry.IsConcurrent && !Site.HasOnePermit;
  for (const Argument &Passed : Site.Arguments) {
    const bool IsReference = Passed.How != Passing::Value;
    Graph.Params.push_back(
        {"", IsReference, IsReference || Passed.Type == Shape::Pointer});
  }
  Graph.Task = Site.Task.value_or(TaskTraits());
  if (Entry.Role == FunctionRole::Repeat)
    writeLoop();
  else if (Entry.Role == FunctionRole::Spawn)
    writeSpawn();
  else
    Entry.OnFailure ? writeHandler() : writeChain();
  Build.finish();
}

void lowerRoutine(const CallSite &Site, Function &Graph, PlaceTable &Places) {
  RoutineWriter(Site, Graph, Places).write();
}

} // namespace awaitlint
