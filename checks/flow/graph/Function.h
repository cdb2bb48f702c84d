//===--- Function.h - A function as a graph of events -----------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_FLOW_GRAPH_FUNCTION_H
#define AWAITLINT_CHECKS_FLOW_GRAPH_FUNCTION_H

#include "checks/flow/graph/Event.h"
#include "llvm/ADT/SmallVector.h"

namespace awaitlint {

using BlockId = unsigned;

/// A run of events. They are numbered in source order, so a statement is one.
struct Span {
  unsigned Begin = 0;
  unsigned End = 0;

  bool contains(unsigned Index) const { return Begin <= Index && Index < End; }
};

struct Block {
  Span Events;
  llvm::SmallVector<BlockId, 2> Successors;
  /// Where an exception from one of the events goes.
  BlockId Unwind = 0;
};

/// A loop, an `if`, or a case of a `switch`.
struct Region {
  clang::SourceLocation Loc;
  Span Whole;
  Span Condition;
  Span Else;
  /// The locals from this number on are declared inside.
  unsigned FirstLocal = 0;
  bool Suspends = false;
  /// It has a `continue` of a loop around it.
  bool Skips = false;
  /// It has a `break`, `return`, `goto` or `throw`, or a loop's condition.
  bool Leaves = false;
  /// A loop that runs once for each element of a range.
  bool IsOverRange = false;
};

struct Function {
  static constexpr BlockId Entry = 0;
  static constexpr BlockId Exit = 1;
  static constexpr BlockId ThrowExit = 2;

  std::string Name;
  clang::SourceLocation Loc;
  /// The name with its template arguments, if it is an instantiation.
  std::string Instance;
  std::vector<std::string> ParamNames;
  /// The parameters that are references, and so are given an address.
  std::vector<bool> ParamIsReference;
  /// The guards among the parameters.
  std::vector<Place> Guards;
  /// The members that others of the class leave readied, or non-blocking.
  std::vector<Place> Readied;
  std::vector<Place> NonBlocking;
  /// The locals with no name that are objects of the program. Any other stands
  /// for a value, or for an object that lies elsewhere.
  std::vector<Place> Temporaries;
  /// The parameter by which a lambda gets its closure: 1 if that is explicit.
  unsigned ClosureParam = 0;
  bool IsMain = false;
  bool IsCoroutine = false;
  bool IsLambda = false;
  /// It stands for a library's function, and has no source of its own.
  bool IsRoutine = false;
  bool Yields = false;
  bool IsNoexcept = false;
  std::optional<TaskTraits> Task;

  std::vector<Event> Events;
  std::vector<Block> Blocks;
  std::vector<Call> Calls;
  std::vector<Await> Awaits;
  /// The name of each exception type, followed by those of its bases.
  std::vector<std::vector<std::string>> Types;
  std::vector<Region> Loops;
  std::vector<Region> Branches;
  /// For each local, the event after which it is never read.
  llvm::DenseMap<unsigned, unsigned> LastUseOfLocal;

  /// The innermost loop around both events.
  const Region *loopAround(unsigned First, unsigned Second) const;
  /// The branch or the loop that has the event \p Index in its condition.
  const Region *regionDecidedBy(unsigned Index) const;
  bool isLoop(const Region *Part) const;
  /// Whether no branch sets the event \p Index apart from the event \p Anchor.
  bool accompanies(unsigned Index, unsigned Anchor) const;
  /// Whether the event \p Index lies in the `else` of a branch, and the event
  /// \p Anchor in the rest of it.
  bool isInElseOf(unsigned Index, unsigned Anchor) const;
  /// The places that \p Next names.
  llvm::SmallVector<Place> placesIn(const Event &Next) const;
  bool usesParam(unsigned Number) const;
  bool usesCaptures() const { return usesParam(ClosureParam); }
  /// How the source spells \p At, or nothing for a temporary.
  std::string spell(Place At) const;
  void print(llvm::raw_ostream &OS) const;
};

/// Gives the graph of each function that a call or a closure names.
class FunctionSource {
public:
  virtual ~FunctionSource() = default;
  virtual const Function &function(FunctionId Id) = 0;
  /// The function with the body of \p Id, or NoFunction.
  virtual FunctionId definitionOf(FunctionId Id) = 0;
  virtual PlaceTable &places() = 0;
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_FLOW_GRAPH_FUNCTION_H
