//===--- Routine.cpp - A library's coroutine, made from its entry ---------===//

#include "checks/lowering/Routine.h"
#include "checks/lowering/GraphBuilder.h"

namespace awaitlint {

namespace {

class RoutineWriter {
public:
  RoutineWriter(const CallSite &Site, clang::SourceLocation Loc,
                Function &Graph, PlaceTable &Places)
      : Site(Site), Entry(*Site.Entry), Loc(Loc), Graph(Graph), Places(Places),
        Build(Graph, Places) {}

  void write();

private:
  Place objectAt(unsigned Number) const;
  Argument lend(unsigned Number) const;
  Place emitCall(CallSite Made, Place Dest = {});
  Place callArgument(ArgumentRef Callable, llvm::ArrayRef<Argument> With = {});
  Place await(Place Work, Place Dest, std::optional<TaskTraits> Traits = {});
  Place usePermit(const FunctionEntry &Operation);
  void leaveIf(Place Flag, Relation Holds, BlockId Done);
  void writeChain();
  void writeLoop();

  const CallSite &Site;
  const FunctionEntry &Entry;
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

Place RoutineWriter::callArgument(ArgumentRef Callable,
                                  llvm::ArrayRef<Argument> With) {
  const std::optional<unsigned> Number = Site.numberOf(Callable);
  if (!Number)
    return Build.newLocal();
  CallSite Made{.Body = Visibility::Visible, .Arguments = {lend(*Number)}};
  llvm::append_range(Made.Arguments, With);
  if (Entry.Role != FunctionRole::Chain || Entry.Keeps ||
      Site.Arguments[*Number].How != Passing::Value)
    return emitCall(std::move(Made));

  // The callable ends as soon as it returns.
  const Place Dest = Build.newLocal();
  const Place Brief = Graph.Temporaries.emplace_back(Build.newLocal());
  Build.emit(
      Loc, event::Move{Brief, std::exchange(Made.Arguments.front().At, Brief)});
  emitCall(std::move(Made), Dest);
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
                   .IsAwaitable = true});
}

void RoutineWriter::writeChain() {
  static const FunctionEntry Acquire{.Role = FunctionRole::Operation,
                                     .Takes = Unit::Permit};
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
    for (unsigned Number = 1; Number < Site.numberOf(Entry.Work); ++Number)
      With.push_back(lend(Number));
  if (const Place Wait = usePermit(Acquire))
    await(Wait, Build.newLocal());
  await(callArgument(Entry.Work, With), Places.root(PathStep::Result));
  usePermit(Release);
}

void RoutineWriter::leaveIf(Place Flag, Relation Holds, BlockId Done) {
  const BlockId Next = Build.newBlock();
  Build.branch(Loc, event::Test{Flag, Holds}, Done, Next);
  Build.start(Next);
}

void RoutineWriter::writeLoop() {
  Loop Rounds{.Loc = Loc, .FirstLocal = Build.nextLocal()};
  Rounds.IsOverRange = Entry.Rounds == RoundCount::Range && !Entry.Until &&
                       Site.numberOf(Entry.Work) > 1U;
  Rounds.Leaves = Rounds.IsOverRange ||
                  Entry.Rounds == RoundCount::UntilResult || Entry.Until;
  const BlockId Head = Build.newBlock();
  const BlockId Done = Build.newBlock();
  Build.start(Head);
  if (Entry.Until) {
    leaveIf(callArgument(Entry.Until), Relation::NE, Done);
  } else if (Rounds.IsOverRange) {
    const Place Left = Build.newLocal();
    for (unsigned Number = 1; Number < Site.numberOf(Entry.Work); ++Number)
      Build.emit(Loc, event::Measure{Left, objectAt(Number)});
    leaveIf(Left, Relation::EQ, Done);
  }
  Rounds.Condition.End = Build.nextEvent();

  const Place Stop = await(callArgument(Entry.Work), Build.newLocal());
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
  Graph.Loc = Loc;
  Graph.IsCoroutine = Graph.IsRoutine = true;
  for (const Argument &Passed : Site.Arguments) {
    const bool IsReference = Passed.How != Passing::Value;
    Graph.Params.push_back(
        {"", IsReference, IsReference || Passed.Type == Shape::Pointer});
  }
  Graph.Task = Site.Task.value_or(TaskTraits());
  Entry.Role == FunctionRole::Repeat ? writeLoop() : writeChain();
  Build.finish();
}

void lowerRoutine(const CallSite &Site, clang::SourceLocation Loc,
                  Function &Graph, PlaceTable &Places) {
  RoutineWriter(Site, Loc, Graph, Places).write();
}

} // namespace awaitlint
