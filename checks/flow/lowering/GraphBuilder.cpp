//===--- GraphBuilder.cpp - Appends events and blocks ---------------------===//

#include "checks/flow/lowering/GraphBuilder.h"

namespace awaitlint {

GraphBuilder::GraphBuilder(Function &Graph, PlaceTable &Places)
    : Graph(Graph), Places(Places) {
  Graph.Blocks.resize(Function::ThrowExit + 1);
  open(Function::Entry);
}

void GraphBuilder::endScope(unsigned First, clang::SourceLocation Loc) {
  if (First != NextLocal)
    emit({.Kind = EventKind::EndScope, .Loc = Loc, .Value = First});
}

BlockId GraphBuilder::newBlock() {
  Graph.Blocks.emplace_back();
  return Graph.Blocks.size() - 1;
}

void GraphBuilder::open(BlockId Next) {
  Current = Next;
  Graph.Blocks[Next].Events = {nextEvent(), nextEvent()};
  Graph.Blocks[Next].Unwind = Handler;
}

void GraphBuilder::start(BlockId Next) {
  jump(Next);
  open(Next);
}

// Events that follow a jump are in no block, and so never run.
void GraphBuilder::jump(llvm::ArrayRef<BlockId> Targets) {
  if (!Current)
    return;
  Block &Ended = Graph.Blocks[*Current];
  Ended.Events.End = nextEvent();
  Ended.Successors.assign(Targets.begin(), Targets.end());
  Current.reset();
}

void GraphBuilder::branch(Event Filter, BlockId Passes, BlockId Fails) {
  const BlockId Edges[] = {newBlock(), newBlock()};
  jump(Edges);
  start(Edges[0]);
  emit(Filter);
  jump(Passes);
  start(Edges[1]);
  Filter.Holds = opposite(Filter.Holds);
  emit(Filter);
  jump(Fails);
}

void GraphBuilder::choose(llvm::function_ref<void(BlockId, BlockId)> Decide,
                          llvm::function_ref<void()> Passes,
                          llvm::function_ref<void()> Fails) {
  const BlockId Yes = newBlock();
  const BlockId No = newBlock();
  const BlockId Join = newBlock();
  Decide(Yes, No);
  start(Yes);
  Passes();
  jump(Join);
  start(No);
  Fails();
  start(Join);
}

void GraphBuilder::finish() {
  jump(Function::Exit);
  for (const auto &[Index, Each] : llvm::enumerate(Graph.Events))
    for (const Place At : Graph.placesIn(Each))
      if (At.hasRoot(PathStep::Local))
        Graph.LastUseOfLocal[At.root().number()] = Index;
  // A use in a loop comes round again, unless the local is new in each round.
  for (auto &[Local, LastUse] : Graph.LastUseOfLocal)
    for (const Region &Loop : Graph.Loops)
      if (Local < Loop.FirstLocal && Loop.Whole.contains(LastUse))
        LastUse = Loop.Whole.End - 1;
}

} // namespace awaitlint
