//===--- Solver.cpp - Runs functions to a fixed point ---------------------===//

#include "checks/flow/dataflow/Solver.h"
#include "checks/flow/dataflow/Alternatives.h"
#include "checks/flow/dataflow/Blocking.h"
#include "checks/flow/dataflow/Interpreter.h"
#include "checks/flow/dataflow/SpawnLoops.h"
#include "checks/flow/dataflow/Thinning.h"
#include "clang/Basic/Stack.h"
#include "llvm/ADT/BitVector.h"

namespace awaitlint {

/// Past this many entry states, a function no longer sees its callers' numbers.
static constexpr unsigned MaxExactContexts = 16;
static constexpr unsigned MaxContexts = 512;
/// All runs of a function together get the steps of this many.
static constexpr unsigned MaxLongestRuns = 4;

/// About how many comparisons of two effects take as long as a step.
static constexpr unsigned ComparisonsInStep = 256;

static uint64_t stepsOf(const State &S) {
  return 1 + S.facts().size() + S.scalars().size();
}

/// The blocks that there is more than one way into.
static llvm::BitVector findJoins(const Function &Graph) {
  llvm::BitVector Entered(Graph.Blocks.size());
  llvm::BitVector Joins(Graph.Blocks.size());
  Joins.set(Function::Entry);
  for (const Block &Each : Graph.Blocks) {
    Joins.set(Each.Unwind);
    for (const BlockId Next : Each.Successors)
      (Entered[Next] ? Joins : Entered).set(Next);
  }
  return Joins;
}

const Summary *Solver::summaryOf(FunctionId Id, State Entry) {
  std::map<State, Summary> &Known = Contexts[Id];
  Usage &Used = Spent[Id];
  if (Used.Contexts >= MaxExactContexts && !Known.contains(Entry) &&
      Entry.countMarks() == 0)
    Entry.eraseScalars([](Place) { return true; });
  if (const auto Found = Known.find(Entry); Found != Known.end())
    return &Found->second;
  if (Used.Contexts == MaxContexts || Used.Steps / MaxLongestRuns > MaxSteps)
    return nullptr;
  std::optional<Summary> Solved = solve(Id, Entry);
  if (!Solved)
    return nullptr;
  ++Used.Contexts;
  return &Known.emplace(std::move(Entry), std::move(*Solved)).first->second;
}

const Summary *Solver::rootSummaryOf(FunctionId Id) {
  if (const auto Found = Roots.find(Id); Found != Roots.end())
    return &Found->second;

  const Function &Graph = Functions.function(Id);
  State Entry;
  for (const Place Guard : Graph.Guards)
    Entry.add({.Kind = FactKind::Holds,
               .At = Guard,
               .Flags = Fact::Handed,
               .Origin = Trails.get(Graph, Graph.Events.size(), Graph.Loc)});
  for (const Place Service : Graph.Readied)
    Entry.add({FactKind::Reserved, Service});
  std::optional<Summary> Solved = solve(Id, std::move(Entry));
  return Solved ? &Roots.emplace(Id, std::move(*Solved)).first->second
                : nullptr;
}

std::optional<Summary> Solver::solve(FunctionId Id, State Entry) {
  if (Skipped.contains(Id) || !Active.insert(Id).second)
    return std::nullopt;
  std::optional<Summary> Solved;
  clang::runWithSufficientStackSpace(
      [] {}, [&] { Solved = reachFixedPoint(Id, std::move(Entry)); });
  Active.erase(Id);
  if (!Solved)
    Skipped.insert(Id);
  return Solved;
}

std::optional<Summary> Solver::reachFixedPoint(FunctionId Id, State Entry) {
  uint64_t &Steps = Spent[Id].Steps;
  const uint64_t StepsBefore = Steps;
  const Function &Graph = Functions.function(Id);
  Summary Result;
  Interpreter Machine(*this, Graph, Result);
  std::vector<Alternatives> Incoming(Graph.Blocks.size());
  const llvm::BitVector Joins = findJoins(Graph);
  // In source order, a join is mostly run once, after all the paths into it.
  std::set<std::pair<unsigned, BlockId>> Pending;
  const auto Reach = [&](BlockId Next, State Arriving) {
    const bool IsExit = Next == Function::Exit || Next == Function::ThrowExit;
    const unsigned Begin = Graph.Blocks[Next].Events.Begin;
    if (!IsExit)
      Machine.prune(Arriving, Begin);
    Steps += stepsOf(Arriving);
    if (Incoming[Next].add(std::move(Arriving)) && !IsExit)
      Pending.emplace(Begin, Next);
  };

  for (const Place Socket : Graph.NonBlocking)
    Entry.add({FactKind::Prepared, Entry.resolve(Socket)});
  Reach(Function::Entry, std::move(Entry));
  while (!Pending.empty()) {
    const BlockId Current = Pending.extract(Pending.begin()).value().second;
    const Block &Run = Graph.Blocks[Current];
    States Live = Incoming[Current].takeFresh();
    // Every cycle has a join, so only joins must remember what they have seen.
    if (!Joins[Current])
      Incoming[Current] = {};
    for (const unsigned Index : llvm::seq(Run.Events.Begin, Run.Events.End)) {
      for (const State &Each : Live)
        Steps += stepsOf(Each);
      if (Steps - StepsBefore > MaxSteps)
        return std::nullopt;
      Outcomes After = Machine.apply(Index, std::move(Live));
      Live = Alternatives::merged(std::move(After.Normal));
      for (State &Each : After.Thrown)
        Reach(Run.Unwind, std::move(Each));
    }
    for (const BlockId Next : Run.Successors)
      for (const State &Each : Live)
        Reach(Next, Each);
  }

  // Each spawn in a loop is judged by pairs of effects.
  Steps += Machine.repeatedSpawns().size() * Result.Does.size() *
           Result.Does.size() / ComparisonsInStep;
  if (Steps - StepsBefore > MaxSteps)
    return std::nullopt;

  Result.Returns =
      Machine.leave(Incoming[Function::Exit].takeFresh(), /*Throws=*/false);
  if (!Graph.IsNoexcept)
    Result.Throws = Machine.leave(Incoming[Function::ThrowExit].takeFresh(),
                                  /*Throws=*/true);
  judgeSpawnLoops(Graph, Machine.repeatedSpawns(), Result);
  judgeBlocking(Graph, Result);
  std::erase_if(Result.Touches, [](const auto &Each) {
    return !Each.first.first.hasRoot(PathStep::Outer);
  });
  thin(Graph, Result);
  return Result;
}

} // namespace awaitlint
