//===--- Event.h - What a lowered function does -----------------*- C++ -*-===//
//
// Events are plain values: nothing here points into the AST. An event that
// writes Dest initialises it, so an assignment destroys the old value first.
//
//===----------------------------------------------------------------------===//

#ifndef AWAITLINT_CHECKS_FLOW_GRAPH_EVENT_H
#define AWAITLINT_CHECKS_FLOW_GRAPH_EVENT_H

#include "checks/flow/graph/Place.h"
#include "checks/model/Entries.h"
#include "checks/model/Visibility.h"
#include "clang/Basic/SourceLocation.h"

namespace awaitlint {

/// Numbers the functions of a Program from 1.
using FunctionId = unsigned;
constexpr FunctionId NoFunction = 0;

enum class EventKind : uint8_t {
  // Values.
  /// Dest = Value. An optional holds 0 or 1, and a variant its index.
  Constant,
  Copy,
  Move,
  /// Dest = &Source.
  Address,
  /// Dest is computed from Source, among other things.
  Derive,
  /// Dest is the size of Source.
  Measure,
  /// Dest becomes the lesser of itself and Source.
  Clamp,
  /// Dest is some element of the container Source.
  Pick,
  /// The counter or container Dest grows or shrinks by Value, 0 if unknown.
  Step,
  /// Source is moved into the container Dest.
  Store,
  /// Dest is a callable that runs the function Value.
  Closure,
  // Lifetimes.
  /// Dest is on the heap, and one pointer owns it.
  Allocate,
  /// The function Value runs when Dest ends.
  Own,
  Destroy,
  /// Destroys the locals from number Value on.
  EndScope,
  // Locks. Dest is a guard or a bare mutex.
  Lock,
  Unlock,
  // Control.
  /// Goes on only if Source stands in Holds to Dest, or else to Value.
  Test,
  /// Value numbers the Call or the Await.
  Call,
  Await,
  /// Value numbers the exception's type, or is AnyType.
  Throw,
  /// Goes on only if the exception may be of the type Value, or may not be.
  Catch,
  /// The back edge of the loop Value.
  Repeat,
};

constexpr int64_t AnyType = -1;

enum class Relation : uint8_t { EQ, NE, LT, GE, GT, LE };

/// Each relation stands beside its opposite.
constexpr Relation opposite(Relation Holds) {
  return static_cast<Relation>(static_cast<unsigned>(Holds) ^ 1U);
}

/// The relation with its sides swapped.
constexpr Relation mirrored(Relation Holds) {
  using enum Relation;
  constexpr Relation Mirrors[] = {EQ, NE, GT, LE, LT, GE};
  return Mirrors[static_cast<unsigned>(Holds)];
}

/// What the flow layer needs to know of the type of a value.
enum class Shape : uint8_t {
  Object,
  /// A flag, an enumerator or an error code.
  Scalar,
  /// An integer, or a sum of them, that may count something.
  Count,
  /// A pointer, a view or a shared pointer.
  Pointer,
  /// A guard or a unique pointer, which is empty once moved from.
  Owner,
  /// A task that can be awaited once.
  OneShot,
};

struct Event {
  EventKind Kind = {};
  clang::SourceLocation Loc;
  Place Dest = {};
  Place Source = {};
  int64_t Value = 0;
  Shape Type = Shape::Object;
  Relation Holds = Relation::EQ;
  /// Lock: Dest is a guard. Destroy: a constant takes its place. Pick: Source
  /// owns its elements. Copy, Address: Dest shares the ownership of its
  /// pointee. Store: to a fixed position. EndScope: by an exception.
  bool Flag = false;
};

enum class Passing : uint8_t {
  /// The argument is a temporary that the callee takes over.
  Value,
  MutableReference,
  ConstReference,
};

struct Argument {
  Place At;
  clang::SourceLocation Loc;
  Passing How = Passing::ConstReference;
  /// The step from the argument to the object that it stands for, if any.
  std::optional<PathStep> Pointee;
  bool IsPointeeConst = false;
  /// Of the argument, or of its elements if it is a range.
  std::optional<TaskTraits> Task;
  bool IsRange = false;
  bool IsAwaitable = false;
  TypeRole Role = TypeRole::None;
  /// A group that keeps its finished tasks.
  bool Retains = false;
  /// Pool or AnyExecutor, if it names one that the work may run on.
  TypeRole Executor = TypeRole::None;
};

/// What a result holds by its type, for when no body shows it.
struct Holdings {
  Place Guard;
  Place Permit;
};

struct Call {
  /// Empty for a lambda, or a callee that isn't known.
  std::string Name;
  Visibility Body = Visibility::Library;
  /// NoFunction with a visible body calls the closure in argument 0. A hidden
  /// callee may turn out to have a body in another file.
  FunctionId Callee = NoFunction;
  const FunctionEntry *Entry = nullptr;
  /// Number 0 is the object, and has no place in a call without one.
  std::vector<Argument> Arguments;

  std::optional<TaskTraits> Task;
  bool IsAwaitable = false;
  /// Nothing happens unless the result is awaited or started.
  bool IsInert = false;
  /// The task has its own copy of each argument that was passed by reference.
  bool KeepsArguments = false;
  /// Whether a handler in this function might catch what the call throws.
  bool MayThrow = false;
  Holdings Holds;

  /// The token that cancels the call when its time is up.
  const TypeEntry *Deadline = nullptr;
  /// The status that a cancelled operation reports.
  std::optional<int64_t> CancelCode;
  /// The exception that reports expiry, and its bases.
  std::vector<std::string> ExpiryType;
  /// Whether a failure is a value, in the result or else in StatusSink.
  bool ReportsStatus = false;
  /// The argument that points to where the status goes, or 0.
  unsigned StatusSink = 0;

  FunctionRole role() const { return Entry ? Entry->Role : FunctionRole::None; }
  /// The number of the argument that \p Ref names, if the call has it.
  std::optional<unsigned> numberOf(ArgumentRef Ref) const;
  /// The number of the argument that the entry works on.
  std::optional<unsigned> subject() const;
};

/// The number of the argument \p Ref among \p Count, of which 0 is the object.
/// With no \p Ref it is the object, if there is one, and else the first.
std::optional<unsigned> argumentNumber(ArgumentRef Ref, bool HasObject,
                                       size_t Count);

struct Await {
  bool MaySuspend = true;
  bool IsYield = false;
  bool IsVoid = false;
  bool IsOptional = false;
  /// The operand is a group, and its tasks are awaited.
  bool IsGroup = false;
  /// The awaiter's members are called around this event.
  bool RunsAwaiter = false;
  std::optional<TaskTraits> Task;
  Holdings Holds;
  /// For a result that is a tuple, which of its members are a status.
  std::vector<bool> Statuses;
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_FLOW_GRAPH_EVENT_H
