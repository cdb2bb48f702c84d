//===--- GraphBuilder.cpp - Appends events and blocks ---------------------===//

#include "checks/lowering/GraphBuilder.h"

namespace awaitlint {

GraphBuilder::GraphBuilder(Function &Graph, PlaceTable &Places)
    : Graph(Graph), Places(Places) {
  Graph.Blocks.resize(Function::ThrowExit + 1);
  open(Function::Entry);
}

void GraphBuilder::endScope(unsigned First, clang::SourceLocation Loc) {
  if (First != nextLocal())
    emit(Loc, event::EndScope{First});
}

BlockId GraphBuilder::newBlock() {
  Graph.Blocks.emplace_back();
  return Graph.Blocks.size() - 1;
}

void GraphBuilder::open(BlockId Next) {
  Current = Next;
  Graph.Order.push_back(Next);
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

void GraphBuilder::filter(BlockId Edge, const Event &Filter, BlockId Target) {
  start(Edge);
  Graph.Events.push_back(Filter);
  jump(Target);
}

void GraphBuilder::branch(clang::SourceLocation Loc, const event::Test &Filter,
                          BlockId Passes, BlockId Fails) {
  const BlockId Edges[] = {newBlock(), newBlock()};
  jump(Edges);
  filter(Edges[0], {Loc, Filter}, Passes);
  filter(Edges[1],
         {Loc, event::Test{Filter.Left, opposite(Filter.Holds), Filter.Value,
                           Filter.Right, Filter.AsksIfFailed}},
         Fails);
}

void GraphBuilder::branch(clang::SourceLocation Loc, const event::Catch &Filter,
                          BlockId Passes, BlockId Fails) {
  const BlockId Edges[] = {newBlock(), newBlock()};
  jump(Edges);
  filter(Edges[0], {Loc, Filter}, Passes);
  filter(Edges[1],
         {Loc, event::Catch{Filter.Type, !Filter.Matches, Filter.IsOwn}},
         Fails);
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
  for (const Event &Each : Graph.Events)
    for (const Place At : Graph.placesIn(Each))
      if (At.hasRoot(PathStep::Param))
        Graph.Params[At.root().number()].IsUsed = true;
}

} // namespace awaitlint
