//===--- Entries.h - What a model can say about a declaration ---*- C++ -*-===//
//
// The vocabulary shared by model files and annotations. docs/models.md is its
// reference.
//
//===----------------------------------------------------------------------===//

#ifndef AWAITLINT_CHECKS_MODEL_ENTRIES_H
#define AWAITLINT_CHECKS_MODEL_ENTRIES_H

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace awaitlint {

enum class TypeRole : uint8_t {
  None,
  // Work and its control.
  Task,
  Immediate,
  Group,
  Permit,
  StopToken,
  DeadlineToken,
  StatusToken,
  Failure,
  Result,
  Assertion,
  Hop,
  Thread,
  EventLoop,
  Pool,
  AnyExecutor,
  Strand,
  // Locks.
  Mutex,
  Guard,
  DeferTag,
  TryTag,
  AdoptTag,
  // Wrappers that the analysis sees through.
  Optional,
  UniquePointer,
  SharedPointer,
  View,
  Variant,
  Tuple,
  Container,
  Callable,
  ScopeGuard,
  Scalar,
  Status,
  EmptyTag,
  InPlaceTag,
};

enum class FunctionRole : uint8_t {
  None,
  // Work and its control.
  Operation,
  Race,
  Timeout,
  Join,
  Bundle,
  Adapter,
  Spawn,
  Abort,
  AbortHandle,
  Detach,
  Enter,
  Reap,
  Close,
  Immediate,
  StatusSink,
  NonBlocking,
  NoEffect,
  Token,
  Resume,
  Forever,
  Always,
  Pool,
  // Services.
  Ready,
  Call,
  // Locks.
  Lock,
  TryLock,
  Unlock,
  OwnsLock,
  DisownLock,
  Blocks,
  Spins,
  // Access to values.
  Same,
  Address,
  Content,
  ContentAddress,
  Truth,
  Lacks,
  Value,
  Get,
  GetIf,
  Holds,
  Element,
  Size,
  IsEmpty,
  PerThread,
  Clamp,
  Tie,
  Iterator,
  // Changes to values.
  Make,
  Emplace,
  Assign,
  Swap,
  Exchange,
  Step,
  Store,
  Remove,
  Resize,
  Clear,
  // Running callables.
  Invoke,
  Chain,
  Repeat,
  Visit,
};

/// Whether a call with \p Role can be a hazard whatever type it returns.
constexpr bool startsWork(FunctionRole Role) {
  return Role == FunctionRole::Spawn || Role == FunctionRole::Race ||
         Role == FunctionRole::Timeout || Role == FunctionRole::Call;
}

/// What it costs when an operation loses a race, in rising order.
enum class CancelGrade : uint8_t {
  Stateless,
  /// Nothing, as long as its buffer is kept.
  Buffered,
  Consuming,
  Partial,
  Poisoning,
};

enum class TaskStart : uint8_t { Lazy, Eager };
enum class TaskAwait : uint8_t {
  Once,
  /// Once if it has a value. With none, a second await returns at once.
  ValueOnce,
  /// An await of an lvalue only refers to the value.
  RvalueOnce,
  Repeatable,
  Shared,
};
enum class TaskDrop : uint8_t { Cancels, Detaches };
/// What a library's function is that has no entry and returns a task.
enum class UnlistedCall : uint8_t { Wait, Work };
enum class Direction : uint8_t { Both, Read, Write };
enum class InputKind : uint8_t { None, Message, Connection };

/// What an operation takes from its object, or gives to it.
enum class Unit : uint8_t { None, Permit, Slot, Item };

/// What a combinator does with an operand that has not finished.
enum class LoserFate : uint8_t { Cancelled, Destroyed, Detached, Kept };

/// What a combinator does with what a loser has taken.
enum class ResultFate : uint8_t {
  Discarded,
  Returned,
  /// A finished operand never loses, but an unfinished one loses its progress.
  Atomic,
};

/// How the caller of a combinator learns who won.
enum class OutcomeForm : uint8_t {
  Unknown,
  Index,
  /// A pair of the winner's index and its result.
  Pair,
  Order,
  /// A tuple with an optional result for each operand.
  Each,
  Optional,
  /// The operand's own result, or an error in its place.
  Error,
  Throws,
};

/// How an adapter turns an exception into a value.
enum class Wrapper : uint8_t { None, Optional, Tuple };

enum class LossCondition : uint8_t {
  Never,
  OnThreads,
  /// Only if another task can reach the object.
  IfShared,
  Always,
};

/// What stays valid when an element is added to a container.
enum class Stability : uint8_t { Nothing, References, Iterators };

/// What ends a library's loop.
enum class RoundCount : uint8_t { Range, Endless, UntilResult };

/// What a call is given to run, in rising order.
enum class Runnable : uint8_t {
  Anything,
  Callable,
  /// A callable that returns a task.
  Coroutine,
};

struct TypeEntry;

struct TaskTraits {
  TaskStart Start = TaskStart::Lazy;
  TaskAwait Await = TaskAwait::Once;
  TaskDrop Drop = TaskDrop::Cancels;
  UnlistedCall Unlisted = UnlistedCall::Wait;
  /// Its tasks never change threads, and keep their state in `thread_local`.
  bool IsSharded = false;
  /// Its tasks go back to their own executor after each await.
  bool IsSticky = false;
  /// Nothing shows the failure of a task whose handle was dropped.
  bool Swallows = false;
  const TypeEntry *Entry = nullptr;
};

/// Names an argument of a call: the object, the last one, or one by position.
struct ArgumentRef {
  enum Anchor : uint8_t { Unset, This, Last, Position };
  Anchor From = Unset;
  unsigned Index = 0;

  explicit operator bool() const { return From != Unset; }
};

/// A way out, offered if the declaration that it needs is in sight.
struct Advice {
  std::optional<CancelGrade> For;
  std::string Needs;
  std::string Text;
  /// It says to lend the operand, which then stands still between races.
  bool Lends = false;
  /// It says to carry on from what the cancelled operand reports.
  bool Resumes = false;
};

/// Overrides a combinator's ResultFate for two families of operations.
struct PairFact {
  std::string Operand;
  std::string Rival;
  LossCondition Loses = LossCondition::Always;
};

struct TypeEntry {
  std::vector<std::string> Names;
  TypeRole Role = TypeRole::None;
  TaskTraits Task;
  /// A group that keeps its finished tasks until they are reaped.
  bool Retains = false;
  Stability Keeps = Stability::Iterators;
  /// A container whose subscript adds an element that is missing.
  bool IsKeyed = false;
  /// The member that must be awaited before an object ends.
  std::string Closer;
  /// The constant that a cancelled operation reports.
  std::string Code;
  /// The exception that reports it otherwise.
  std::string Throws;
  std::vector<Advice> Advices;
};

struct FunctionEntry {
  std::vector<std::string> Names;
  FunctionRole Role = FunctionRole::None;

  /// Makes Names the members of every type that has this role.
  std::optional<TypeRole> Of;
  /// Limit the entry to calls with an argument of each of these types.
  std::string With, AndWith;
  /// Limits the entry to overloads with this many parameters.
  std::optional<unsigned> Arity;
  /// Limits the entry to functions with C linkage.
  bool IsExternC = false;
  /// Limits the entry to calls that are given at least this.
  Runnable Runs = Runnable::Anything;
  /// Limits the entry to instances with this enumerator as a template argument.
  std::string Specialized;

  /// What the function works on: by default its object, else argument 0.
  ArgumentRef Object;

  /// Whether the thread waits in it.
  bool Blocks = false;
  /// What it waits for is the end of threads.
  bool Joins = false;
  /// It may give up before what it waits for has happened.
  bool Expires = false;
  /// The name that it looks up. With a numeric address it doesn't wait.
  ArgumentRef Host;

  // Operations.
  CancelGrade Grade = CancelGrade::Stateless;
  ArgumentRef Buffer;
  /// Another argument that it refers to until it ends.
  ArgumentRef Borrows;
  /// It has its own copy of what its views show.
  bool Copies = false;
  Direction Flow = Direction::Both;
  InputKind Input = InputKind::None;
  Unit Takes = Unit::None;
  Unit Gives = Unit::None;
  std::string Family;
  bool Synchronous = false;
  bool Sleeps = false;
  /// Whether the count that a cancelled call reports is enough to carry on.
  bool Resumable = true;
  /// It waits for an async lock, and its result is the guard.
  bool Locks = false;
  /// Others may hold that lock in the same mode.
  bool IsShared = false;
  /// Two operations of one lane must not be in flight on one object.
  std::string Lane;
  /// It is expected to fail at times, and then to fail again at once.
  bool Fails = false;
  /// It finds its channel closed only when every sender has ended.
  bool NeedsLastSender = false;
  /// After it, a synchronous call on its object returns at once.
  bool Readies = false;
  /// Its result is a future that is ready.
  bool IsReady = false;
  /// The coroutine goes on with the executor that it is given.
  bool Hops = false;
  /// The only argument that can say which executor that is.
  ArgumentRef Executor;
  /// An executor that it is given, and that the coroutine doesn't go on with.
  ArgumentRef Bypasses;

  // Combinators, adapters and spawns.
  ArgumentRef Work;
  ArgumentRef Handler;
  /// It moves its work out of an lvalue too.
  bool Consumes = false;
  /// If it is eager it starts its work at once, whatever type it returns.
  TaskStart Start = TaskStart::Lazy;
  /// An adapter whose result is lazy, whatever type that has.
  bool IsInert = false;
  ArgumentRef Group;
  /// A spawn that runs its work up to the first suspension before it returns.
  bool IsInline = false;
  /// A spawn that does so when a coroutine calls it, unless it is given a pool.
  bool Dispatches = false;
  /// An invoke that copies the callable and its arguments into the task. Any
  /// other role keeps the callable in place until the task from it has ended.
  bool Keeps = false;
  /// The flag that takes an adapted operand out of a race when it is false.
  ArgumentRef Guard;
  LoserFate Losers = LoserFate::Cancelled;
  LoserFate Lent = LoserFate::Cancelled;
  /// The fate of a lent one-shot task that the combinator itself started.
  LoserFate LentLazy = LoserFate::Cancelled;
  Wrapper Wraps = Wrapper::None;
  ResultFate Results = ResultFate::Discarded;
  OutcomeForm Outcome = OutcomeForm::Unknown;
  std::vector<PairFact> Pairs;
  bool FailFast = false;
  /// A race that goes on when an operand throws.
  bool AwaitsSuccess = false;
  /// A spawn that shows nobody the failure of its task.
  bool Swallows = false;
  std::string Code;
  std::string Throws;

  // Chains and loops.
  /// The task whose result the callable gets.
  ArgumentRef After;
  /// The callable runs only if that task fails.
  bool OnFailure = false;
  /// It runs whether that task fails or not.
  bool RunsAlways = false;
  /// Whether the callable gets the arguments in front of it, for a spawn those
  /// that follow it, and for an invoke what its object holds.
  bool Lends = false;
  /// Several tasks of the callable run at the same time.
  bool IsConcurrent = false;
  /// The most of those that run at once.
  ArgumentRef Limit;
  /// The callable that ends the loop when it returns true.
  ArgumentRef Until;
  RoundCount Rounds = RoundCount::Range;

  /// What a try-lock returns when it got the lock.
  int Success = 1;
  /// An unlock whose result locks again when it ends.
  bool Restores = false;
  /// Whether an access throws if the object holds something else.
  bool Checked = false;
  /// The failure that this test finds must then be taken from the object.
  bool MustTake = false;

  std::vector<Advice> Advices;

  bool takesLock() const { return Locks || Takes == Unit::Permit; }
};

enum class FixKind : uint8_t {
  /// The awaited form of a blocking call.
  Twin,
  /// The form of a call that moves the coroutine to its executor.
  Hop,
  /// What stands for the call of a coroutine lambda, and keeps its closure.
  Closure,
  /// The same for a lambda that a call which is awaited runs later.
  Continuation,
  /// A guard that can be unlocked early, for one that can't.
  Guard,
  /// How a member function gets a share of its object.
  Share,
};

/// How a library spells a fix. An empty list fits anything.
struct FixEntry {
  FixKind Kind = FixKind::Twin;
  /// The functions or classes that it is for.
  std::vector<std::string> Of;
  /// The task types.
  std::vector<std::string> In;
  std::optional<unsigned> Arity;
  /// The code, with placeholders in braces.
  std::string Write;
  /// The code for a call whose last argument takes an error code.
  std::string WithStatus;
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_MODEL_ENTRIES_H
