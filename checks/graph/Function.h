//===--- Function.h - A function as a graph of events -----------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_GRAPH_FUNCTION_H
#define AWAITLINT_CHECKS_GRAPH_FUNCTION_H

#include "checks/graph/Event.h"
#include "checks/graph/Rewrite.h"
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

/// An object that must be closed by an awaited call.
struct Closable {
  /// The name of the member that does so.
  std::string Closer;
  /// It is a group, and needs that only once it has had a task.
  bool IsGroup = false;
};

enum class MemberAccess : uint8_t {
  None,
  Public,
  Private,
  /// It is a constructor or a destructor.
  Special,
};

/// The name of the global that stands for a literal such as "127.0.0.1".
constexpr llvm::StringLiteral NumericAddress = "numeric address";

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
  /// The Loc of the function around a lambda, and of any other its own.
  clang::SourceLocation Home;
  /// The number of the class whose member that function is, or else 0.
  unsigned Class = 0;
  MemberAccess Access = MemberAccess::None;
  /// It reports a failure by returning an error code.
  bool ReturnsStatus = false;
  bool IsMain = false;
  bool IsCoroutine = false;
  bool IsLambda = false;
  /// It stands for a library's function, and has no source of its own.
  bool IsRoutine = false;
  /// It is a routine that runs its callable after it has waited.
  bool Defers = false;
  /// It is a routine that skips its callable if the task before it fails.
  bool NeedsSuccess = false;
  /// It is a routine that runs several tasks of its callable at the same time.
  bool IsConcurrent = false;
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
  std::vector<Closable> Closables;
  /// The name of each exception type, followed by those of its bases.
  std::vector<std::vector<std::string>> Types;
  /// A loop comes after those inside it.
  std::vector<Loop> Loops;
  /// For each local, the first event in its scope.
  std::vector<unsigned> Declarations;
  std::vector<Rewrite> Rewrites;

  std::optional<Rewrite> rewriteAt(RewriteKind Kind,
                                   clang::SourceLocation Anchor,
                                   llvm::StringRef Subject = {}) const;
  /// Every hazard needs a task, an await or a call that a model describes as
  /// work.
  bool involvesWork() const;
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

/// A function that the class index lists under the number of a member, a global
/// or a class.
struct Mention {
  FunctionId By = NoFunction;
  /// Under a class, the member that it names and that holds objects of that
  /// class. 0 for a function of the class itself.
  unsigned Holder = 0;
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
  /// The functions that may change or wait for what has \p Number, in any file.
  virtual std::vector<Mention> mentionsOf(unsigned Number) = 0;
  virtual PlaceTable &places() = 0;
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_GRAPH_FUNCTION_H
