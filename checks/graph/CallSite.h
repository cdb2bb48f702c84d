//===--- CallSite.h - What is known of a call -------------------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_GRAPH_CALLSITE_H
#define AWAITLINT_CHECKS_GRAPH_CALLSITE_H

#include "checks/graph/Place.h"
#include "checks/model/Entries.h"
#include "checks/model/Visibility.h"
#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/STLExtras.h"
#include <functional>

namespace awaitlint {

/// Numbers the functions of a Program from 1.
using FunctionId = unsigned;
constexpr FunctionId NoFunction = 0;

/// What the analysis needs to know of the type of a value.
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
  Shape Type = Shape::Object;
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
  /// The library goes on referring to it, and makes no copy.
  bool IsBorrowed = false;
  /// None unless a model calls it a container.
  std::optional<Stability> Keeps = {};

  /// Whether the callee can write to the object that this stands for.
  bool mayChange() const {
    return Pointee == PathStep::Deref ? !IsPointeeConst
                                      : How != Passing::ConstReference;
  }
};

/// What a result holds by its type, for when no body shows it.
struct Holdings {
  Place Guard;
  Place Permit;
};

/// Something that a call depends on, and that no model describes.
struct Gap {
  enum Reason : uint8_t {
    None,
    /// The callee is given a task or a coroutine lambda.
    GivenWork,
    /// The call is virtual, and gives something to await.
    Virtual,
    /// The source doesn't show all that the type of the result does.
    TaskType,
  };
  Reason Why = None;
  /// Of the callee or the type, as a model spells it.
  std::string Name = {};
};

struct CallSite {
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
  /// The callee is not declared `noexcept`.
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
  /// The result is a running request for a permit or an async lock.
  bool RequestsLock = false;
  /// It takes a permit of a semaphore that is made with just one, or its limit
  /// is 1.
  bool HasOnePermit = false;
  /// It is the close that its object needs before it ends.
  bool Closes = false;
  /// It is the constructor of a thread.
  bool StartsThread = false;
  /// Its object has a pool of threads, and it is given a callable.
  bool Offloads = false;
  Gap Unknown = {};

  FunctionRole role() const { return Entry ? Entry->Role : FunctionRole::None; }
  /// The number of the argument that \p Ref names, if the call has it.
  std::optional<unsigned> numberOf(ArgumentRef Ref) const;
  /// The number of the argument that the entry works on.
  std::optional<unsigned> subject() const;
  /// Whether \p Given is an array of buffers to read or write. The operation
  /// copies the array, but not the bytes.
  bool isBufferSequence(const Argument &Given) const;
  bool hasArgument(TypeRole Role) const {
    return llvm::is_contained(
        llvm::map_range(Arguments, std::mem_fn(&Argument::Role)), Role);
  }
};

/// The number of the argument \p Ref among \p Count, of which 0 is the object.
/// With no \p Ref it is the object, if there is one, and else the first.
std::optional<unsigned> argumentNumber(ArgumentRef Ref, bool HasObject,
                                       size_t Count);

struct AwaitSite {
  bool MaySuspend = true;
  bool IsYield = false;
  bool IsVoid = false;
  bool IsOptional = false;
  /// The operand is a group, and its tasks are awaited.
  bool IsGroup = false;
  /// The operand is a variable that is moved from.
  bool IsExpiring = false;
  /// The awaiter's members are called around this event.
  bool RunsAwaiter = false;
  /// The coroutine goes on in a pool of threads.
  bool Hops = false;
  std::optional<TaskTraits> Task;
  Holdings Holds;
  /// For a result that is a tuple, which of its members are a status.
  std::vector<bool> Statuses;
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_GRAPH_CALLSITE_H
