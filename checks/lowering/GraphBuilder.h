//===--- GraphBuilder.h - Appends events and blocks -------------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_LOWERING_GRAPHBUILDER_H
#define AWAITLINT_CHECKS_LOWERING_GRAPHBUILDER_H

#include "checks/graph/Function.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace awaitlint {

/// Each block is written in one go, so events lie in the order of the source.
class GraphBuilder {
public:
  GraphBuilder(Function &Graph, PlaceTable &Places);

  void emit(clang::SourceLocation Loc, const event::Any &What) {
    Graph.Events.push_back({Loc, What});
  }
  unsigned nextEvent() const { return Graph.Events.size(); }

  Place newLocal(llvm::StringRef Name = {}) {
    Graph.Declarations.push_back(nextEvent());
    return Places.root(PathStep::Local, nextLocal() - 1, Name);
  }
  unsigned nextLocal() const { return Graph.Declarations.size(); }
  /// Ends every local from number \p First on, if there is one.
  void endScope(unsigned First, clang::SourceLocation Loc);

  BlockId newBlock();
  /// Goes on in \p Next, falling into it unless the current block has ended.
  void start(BlockId Next);
  /// Ends the current block. Any of \p Targets may follow.
  void jump(llvm::ArrayRef<BlockId> Targets);
  /// Ends the current block with a filter and with its opposite.
  void branch(clang::SourceLocation Loc, const event::Test &Filter,
              BlockId Passes, BlockId Fails);
  void branch(clang::SourceLocation Loc, const event::Catch &Filter,
              BlockId Passes, BlockId Fails);
  /// Runs \p Passes or \p Fails, as \p Decide chooses, and joins the two.
  void choose(llvm::function_ref<void(BlockId, BlockId)> Decide,
              llvm::function_ref<void()> Passes,
              llvm::function_ref<void()> Fails);

  /// Sets where the exceptions of the blocks started from now on go.
  BlockId exchangeHandler(BlockId Next) { return std::exchange(Handler, Next); }

  /// Ends the last block, and finds the parameters that are used.
  void finish();

private:
  void open(BlockId Next);
  void filter(BlockId Edge, const Event &Filter, BlockId Target);

  Function &Graph;
  PlaceTable &Places;
  std::optional<BlockId> Current;
  BlockId Handler = Function::ThrowExit;
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_LOWERING_GRAPHBUILDER_H
