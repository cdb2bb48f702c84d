//===--- Solver.cpp - Runs functions to a fixed point ---------------------===//

#include "checks/flow/dataflow/Solver.h"
#include "checks/flow/dataflow/Alternatives.h"
#include "checks/flow/dataflow/Blocking.h"
#include "checks/flow/dataflow/Interpreter.h"
#include "checks/flow/dataflow/SpawnLoops.h"

namespace awaitlint {

static constexpr unsigned MaxCallDepth = 12;
/// Past this many entry states, a function no longer sees its callers' numbers.
static constexpr unsigned MaxExactContexts = 16;
static constexpr unsigned MaxContexts = 512;

const Summary *Solver::summaryOf(FunctionId Id, State Entry) {
  std::map<State, Summary> &Known = Contexts[Id];
  if (Known.size() >= MaxExactContexts && !Known.contains(Entry) &&
      Entry.countMarks() == 0)
    Entry.eraseScalars([](Place) { return true; });
  if (const auto Found = Known.find(Entry); Found != Known.end())
    return &Found->second;
  if (Active.contains(Id) || Active.size() >= MaxCallDepth ||
      Known.size() == MaxContexts)
    return nullptr;
  Summary Solved = solve(Id, Entry);
  return &Known.emplace(std::move(Entry), std::move(Solved)).first->second;
}

const Summary *Solver::rootSummaryOf(FunctionId Id) {
  if (const auto Found = Roots.find(Id); Found != Roots.end())
    return &Found->second;
  if (Active.contains(Id))
    return nullptr;
  const Function &Graph = Functions.function(Id);
  State Entry;
  for (const Place Guard : Graph.Guards)
    Entry.add({.Kind = FactKind::Holds,
               .At = Guard,
               .Flags = Fact::Handed,
               .Origin = Trails.get(Graph, Graph.Events.size(), Graph.Loc)});
  for (const Place Service : Graph.Readied)
    Entry.add({FactKind::Reserved, Service});
  return &Roots.emplace(Id, solve(Id, std::move(Entry))).first->second;
}

Summary Solver::solve(FunctionId Id, State Entry) {
  Active.insert(Id);
  const Function &Graph = Functions.function(Id);
  Summary Result;
  Interpreter Machine(*this, Graph, Result);
  std::vector<Alternatives> Incoming(Graph.Blocks.size());
  // In source order, a join is mostly run once, after all the paths into it.
  std::set<std::pair<unsigned, BlockId>> Pending;
  const auto Reach = [&](BlockId Next, State Arriving) {
    const bool IsExit = Next == Function::Exit || Next == Function::ThrowExit;
    const unsigned Begin = Graph.Blocks[Next].Events.Begin;
    if (!IsExit)
      Machine.prune(Arriving, Begin);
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
    for (const unsigned Index : llvm::seq(Run.Events.Begin, Run.Events.End)) {
      Outcomes After = Machine.apply(Index, std::move(Live));
      Live = Alternatives::merged(std::move(After.Normal));
      for (State &Each : After.Thrown)
        Reach(Run.Unwind, std::move(Each));
    }
    for (const BlockId Next : Run.Successors)
      for (const State &Each : Live)
        Reach(Next, Each);
  }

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
  Active.erase(Id);
  return Result;
}

} // namespace awaitlint
