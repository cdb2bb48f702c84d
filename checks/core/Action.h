//===--- Action.h - What a function does to which object --------*- C++ -*-===//
//
// Actions are what checks read. Unlike events, they name the object behind a
// known pointer, and spell out what an await, a race or the end of a scope
// does.
//
//===----------------------------------------------------------------------===//

#ifndef AWAITLINT_CHECKS_CORE_ACTION_H
#define AWAITLINT_CHECKS_CORE_ACTION_H

#include "checks/core/Memory.h"
#include "checks/graph/Event.h"
#include "llvm/ADT/ArrayRef.h"
#include <bitset>

namespace awaitlint {

class Bindings;
class Flow;

/// Numbers the nodes of a flow. Only a loop leads to a lower one.
using NodeId = unsigned;

/// An argument of a call.
struct Passed {
  const Argument *Formal = nullptr;
  /// The value that the callee takes over, or the one that it refers to.
  Place Value;
  /// What that stands for, behind any pointer or optional.
  Place Object;
  /// Value, and all that it points to.
  llvm::ArrayRef<Place> Reach;

  bool mayChange() const { return Value && Formal->mayChange(); }
};

/// An object that a task refers to and doesn't own.
struct Loan {
  Place Target;
  /// Target, or the container that owns it.
  Place Owner;
  /// It is the closure of a lambda, and that of a coroutine.
  bool IsClosure = false;
  bool IsCoroutine = false;
};

/// Work that is awaited, or is given to a combinator.
struct Operand {
  Place Holder;
  /// Where it is awaited or passed.
  Trail Site;
  std::optional<TaskTraits> Traits = {};
  /// It belongs to the caller of the combinator.
  bool IsLent = false;
  /// The container, if it stands for all the elements of one.
  Place Range = {};
  /// An adapter lets it run on when it is cancelled.
  bool Detaches = false;
  /// The flag that takes it out of the race when it is false.
  Place Guard = {};
  /// Its position among the operands.
  unsigned Number = 0;

  /// Whether an await uses it up.
  bool isOneShot() const {
    return Traits && !Range &&
           (Traits->Await == TaskAwait::Once ||
            Traits->Await == TaskAwait::ValueOnce);
  }
  bool isEager() const { return Traits && Traits->Start == TaskStart::Eager; }
};

/// An operand that can lose, with what is known of it as the race begins.
struct Contestant : Operand {
  std::optional<fact::Task> Made = {};
  /// The operation that it is, if it is nothing more.
  const CallSite *Operation = nullptr;
  /// A running task that detaches, and whose handle is among its arguments.
  Trail HeldWork = {};
  /// The abort handle of its task, if there is just one.
  Place Stopper = {};
  llvm::ArrayRef<Loan> Loans = {};
  /// The nodes in which it runs to its end, and where its result then is.
  Span Body = {};
  Place Dest = {};
};

namespace action {

using event::Address;
using event::Allocate;
using event::Assign;
using event::Clamp;
using event::Copy;
using event::Derive;
using event::Leave;
using event::Measure;
using event::Move;
using event::Open;
using event::Pick;
using event::Repeat;
using event::Step;
using event::Store;
using event::Test;

// Control.

struct Enter {};

struct Exit {
  bool Throws = false;
};

/// Any one of the successors follows.
struct Branch {};

enum class Evidence : uint8_t {
  /// Only a handler shows that the program expects it.
  None,
  /// A function of the user's with no body in sight is not `noexcept`.
  Hidden,
  /// Input or output fails.
  Failure,
  /// The source throws it, or a combinator does.
  Explicit,
};

/// Starts a path that an exception takes.
struct Raise {
  Evidence Why = Evidence::None;
  /// The exception's type and its bases, if they are known.
  const std::vector<std::string> *Lineage = nullptr;
  /// It carries on the exception that left the callee before it.
  bool IsFromCallee = false;
};

struct Catch {
  const std::string *Type = nullptr;
  bool Matches = true;
  bool IsOwn = false;
};

// Objects.

/// An object on the heap that outlasts the pointer by which it was named.
struct Renaming {
  Place From;
  Place To;
};

enum class Ending : uint8_t {
  Scope,
  /// The parameters end as well.
  Function,
  /// The value ends, and its storage stays.
  Value,
  /// The same, and a constant takes its place.
  Reset,
};

/// Ends Whole, or else the locals from number FirstLocal on, the last first.
struct End {
  Place Whole;
  unsigned FirstLocal = 0;
  Ending How = Ending::Scope;
  llvm::ArrayRef<Renaming> Renamings = {};

  bool covers(Place At) const;
  /// Whether \p At is covered, and lies behind no pointer that ends.
  bool owns(Place At) const {
    return covers(At) && At.derefs() == (Whole ? Whole.derefs() : 0);
  }
  /// What \p At is called afterwards, or null if it has ended.
  Place survivor(Place At) const;
};

/// Object is read or written, through Pointer if that is known.
struct Use {
  Place Object;
  Place Pointer = {};
};

/// Code that is out of sight takes charge of the tasks and guards in Object.
struct Escape {
  Place Object;
  /// It gets the object itself, and not just access to it.
  bool IsGiven = false;
};

/// A callback or another task can reach Object from now on.
struct Expose {
  Place Object;
};

/// A second pointer may now keep Object alive.
struct Share {
  Place Object;
};

/// Anything may have happened to Object, or the name now stands for another.
struct Forget {
  Place Object;
};

struct Lock {
  /// A guard, or the mutex itself.
  Place Holder;
  Place Mutex;
  bool IsGuard = false;
  /// False for an unlock.
  bool Locks = true;
  bool IsTry = false;
};

// Calls.

enum class Occasion : uint8_t {
  Call,
  /// A coroutine is awaited.
  Await,
  Destructor,
  /// A destructor runs on the way to a handler.
  Unwinding,
  /// Code that is out of sight may call it, now or later.
  Callback,
};

/// Runs a function whose body is known.
struct Invoke {
  const Flow *Callee = nullptr;
  const Bindings *Names = nullptr;
  Occasion When = Occasion::Call;
  /// The Raise that follows if the callee throws.
  std::optional<NodeId> Unwind = {};
};

/// Runs a function of which only the declaration is known.
struct External {
  Place Dest;
  Shape Type = Shape::Object;
  /// It is the user's, and so may do anything to what it can change.
  bool IsHidden = false;
  llvm::ArrayRef<Passed> Arguments = {};
  bool IsDestructor = false;
};

/// A call that a model describes takes effect on Subject.
struct Apply {
  const CallSite *Site = nullptr;
  Place Subject;
  Place Dest = {};
  /// Subject, and all that it points to.
  llvm::ArrayRef<Place> Reach = {};
};

// Tasks.

/// Starts a path that another task takes. It never joins this task's path.
struct BeginTask {
  /// The path only shows what a lazy task would do, and is never taken.
  bool IsPreview = false;
};

/// A lazy task is made, and is not awaited at once.
struct Make {
  Place Holder;
  llvm::ArrayRef<Loan> Loans = {};
  /// Empty if it has no loans.
  Span Preview = {};
};

/// A task starts to run beside this one.
struct Start {
  const CallSite *Site = nullptr;
  /// Each may be null.
  Place Handle = {};
  Place Group = {};
  /// The event loop or the pool that runs it.
  Place Host = {};
  Span Body = {};
  llvm::ArrayRef<Loan> Loans = {};
  /// All that the arguments of the call point to, and the sources of their stop
  /// tokens.
  llvm::ArrayRef<Place> Reach = {};
  /// It runs on when its handle is dropped.
  bool Detaches = false;
  /// A stop token can end it.
  bool IsStoppable = false;
  /// It runs up to its first suspension before the call returns.
  bool IsInline = false;
  /// Its group keeps it when it has finished.
  bool IsRetained = false;
  /// Its host runs it on threads of its own.
  bool HasOwnThread = false;
  /// It is a library's operation with a callback, and Host is its object.
  bool IsOperation = false;
};

/// A `co_await` or a `co_yield` that may suspend begins.
struct Await {
  Place Holder;
  /// What the operand points to.
  llvm::ArrayRef<Place> Given = {};
  bool HasBody = false;
};

/// The wait for the work in Holder begins.
struct Poll {
  Place Holder;
  std::optional<TaskAwait> Kind = {};
  /// It enters a race, which it may lose.
  bool IsRaced = false;
};

/// The work in Holder has returned or thrown.
struct Finish {
  Place Holder;
  bool UsesUp = false;
  /// It is a coroutine that has thrown.
  bool HasFailed = false;
};

struct Suspend {};

/// A wait that no model or body explains has ended.
struct Wait {
  Place Dest;
  /// What was awaited, and all that it points to.
  llvm::ArrayRef<Place> Reach = {};
  /// Those of them through which another task may end the wait.
  llvm::ArrayRef<Place> Signals = {};
  /// What a hidden coroutine that gives no result works on.
  Place Subject = {};
};

/// An operation of a library begins.
struct Operation {
  const FunctionEntry *Entry = nullptr;
  Place Object;
  /// Nowhere if it has none, or keeps its own.
  Place Buffer;
  bool Waits = false;
  /// Another object in which it keeps its progress, if there is one.
  Place Borrowed = {};
};

/// That operation has succeeded.
struct Deliver {
  const FunctionEntry *Entry = nullptr;
  Place Object;
  Place Buffer;
  Place Dest;
  /// The parts of Dest that are no status.
  llvm::ArrayRef<Place> Data = {};
};

struct Take {
  Place Pool;
  Unit What = Unit::Permit;
  /// Where an attempt that doesn't wait says whether it succeeded.
  Place Answer = {};
  /// An object holds the permit, and gives it back when it ends.
  bool IsGuarded = false;
};

struct Give {
  Place Pool;
  Unit What = Unit::Permit;
};

/// Finished tasks leave Group, or every group if that is null.
struct Reap {
  Place Group;
  bool Waits = false;
  bool TakesOne = false;
};

enum class Destination : uint8_t {
  /// A pool for blocking work, until a Hop with Back.
  Visit,
  Back,
  /// Such a pool, from now on.
  Stay,
  /// An event loop, from now on.
  Home,
};

/// The task goes on with another executor.
struct Hop {
  Destination To = Destination::Stay;
};

enum class Progress : uint8_t { Unknown, Unfinished, Finished };

/// An operand loses the race at this node's trail.
struct Lose {
  const Contestant *Loser = nullptr;
  /// Null when time ran out.
  const Contestant *Winner = nullptr;
  LoserFate Fate = LoserFate::Cancelled;
  /// Known where the result of the race tells it.
  Progress Got = Progress::Unknown;
  /// Where the loser's result is handed back, if it is.
  Place Returned = {};
  /// Null for a call that its own deadline cancels.
  const FunctionEntry *Combinator = nullptr;
};

/// The value of Verdict tells who won a race.
struct Decide {
  Place Verdict;
  /// Whether it has been assigned the value that does.
  bool IsKnown = false;
};

} // namespace action

using Action = std::variant<
    action::Enter, action::Exit, action::Branch, action::Raise, action::Catch,
    action::Test, action::Repeat, action::Assign, action::Copy, action::Move,
    action::Address, action::Derive, action::Measure, action::Clamp,
    action::Pick, action::Step, action::Store, action::Allocate, action::End,
    action::Use, action::Escape, action::Expose, action::Share, action::Forget,
    action::Lock, action::Invoke, action::External, action::Apply,
    action::BeginTask, action::Make, action::Start, action::Await, action::Poll,
    action::Finish, action::Suspend, action::Wait, action::Operation,
    action::Deliver, action::Take, action::Give, action::Reap, action::Hop,
    action::Lose, action::Decide, action::Open, action::Leave>;

using ActionKinds = std::bitset<std::variant_size_v<Action>>;

template <typename... Kinds> ActionKinds kindsOf() {
  ActionKinds Set;
  (Set.set(Action(Kinds()).index()), ...);
  return Set;
}

/// Calls \p Visit with each place whose value \p What needs.
void forEachOperand(const Action &What, llvm::function_ref<void(Place)> Visit);

/// Whether \p At itself is one of those places.
bool mentions(const Action &What, Place At);
/// Whether \p What takes the tasks in \p At out of sight.
bool hides(const Action &What, Place At);
/// Whether \p What looks at the value of \p At, or of a part of it.
bool reads(const Action &What, Place At);
/// Calls \p Visit with each place that \p What reads or writes.
void forEachPlace(const Action &What, llvm::function_ref<void(Place)> Visit);

/// The pointers and optionals that \p What follows.
Places followedBy(const Action &What);

/// Where the value that lies at \p At is after \p What, or null if it has
/// ended.
Place followValue(Place At, const Action &What);
/// The same for an object, which stays behind when its value is moved from.
Place followObject(Place At, const Action &What);

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_CORE_ACTION_H
