//===--- Function.h - A function as a graph of events -----------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_GRAPH_FUNCTION_H
#define AWAITLINT_CHECKS_GRAPH_FUNCTION_H

#include "checks/graph/Event.h"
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

struct Loop {
  clang::SourceLocation Loc;
  Span Whole;
  Span Condition;
  /// The locals from this number on are declared inside.
  unsigned FirstLocal = 0;
  /// It has a condition, a `break`, a `return`, a `goto` or a `throw`.
  bool Leaves = false;
  /// It runs once for each element of a range.
  bool IsOverRange = false;
};

struct Parameter {
  std::string Name;
  /// It is given an address.
  bool IsReference = false;
  /// It is a reference, a pointer, a view or a guard.
  bool Points = false;
  bool IsUsed = false;
  /// It is a reference to a constant string or number, and so may well be bound
  /// to a temporary.
  bool IsValue = false;
};

struct Function {
  static constexpr BlockId Entry = 0;
  static constexpr BlockId Exit = 1;
  static constexpr BlockId ThrowExit = 2;

  std::string Name;
  clang::SourceLocation Loc;
  /// The name with its template arguments, if it is an instantiation.
  std::string Instance;
  /// Number 0 is `this`.
  std::vector<Parameter> Params;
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
  /// It is a routine that runs its callable after it has waited.
  bool Defers = false;
  /// It is another project's, so the reader can't act on a finding in it.
  bool IsInDependency = false;
  bool Yields = false;
  bool IsNoexcept = false;
  std::optional<TaskTraits> Task;

  std::vector<Event> Events;
  std::vector<Block> Blocks;
  /// The blocks in the order of the source. Only a loop leads backwards.
  std::vector<BlockId> Order;
  std::vector<CallSite> Calls;
  std::vector<AwaitSite> Awaits;
  /// The name of each exception type, followed by those of its bases.
  std::vector<std::vector<std::string>> Types;
  /// A loop comes after those inside it.
  std::vector<Loop> Loops;
  /// For each local, the first event in its scope.
  std::vector<unsigned> Declarations;

  /// The innermost loop around both events.
  const Loop *loopAround(unsigned First, unsigned Second) const;
  bool areInOneStatement(unsigned Left, unsigned Right) const;
  /// The places that \p Next names.
  llvm::SmallVector<Place> placesIn(const Event &Next) const;
  bool usesParam(unsigned Number) const {
    return Number < Params.size() && Params[Number].IsUsed;
  }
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
  /// Whether \p Id is in the file that is linted, and may have findings.
  virtual bool isOwn(FunctionId Id) = 0;
  virtual PlaceTable &places() = 0;
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_GRAPH_FUNCTION_H
