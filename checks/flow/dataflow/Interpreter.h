//===--- Interpreter.h - What each event does to a state --------*- C++ -*-===//
//
// The transfer functions of the dataflow. A member that can fork returns the
// states that go on, and leaves those that throw in Raised.
//
//===----------------------------------------------------------------------===//

#ifndef AWAITLINT_CHECKS_FLOW_DATAFLOW_INTERPRETER_H
#define AWAITLINT_CHECKS_FLOW_DATAFLOW_INTERPRETER_H

#include "checks/flow/dataflow/Solver.h"

namespace awaitlint {

class CallContext;

struct Outcomes {
  States Normal;
  States Thrown;
  Effects Does = {};
  Accesses Touches = {};
};

/// A task that was still running when the loop numbered first came round.
using RepeatedSpawn = std::pair<unsigned, Fact>;

/// How many tasks of different origins a container is known to hold.
constexpr unsigned MaxTasksInRange = 4;

/// Work that is about to be run.
struct Work {
  Place At;
  /// Where it is awaited, or passed as an operand.
  Trail Site;
  std::optional<TaskTraits> Traits = {};
  /// It belongs to the caller of the combinator.
  bool IsLent = false;
  /// The range, if it stands for several of its elements.
  Place Range = {};
  /// An adapter lets it run on when it is cancelled.
  bool Detaches = false;
  /// Its guard may take it out of the race.
  bool IsGuarded = false;
  /// Its position among the operands, disabled ones included.
  unsigned Number = 0;
};

/// Where the result of work goes, and what its type says of it.
struct Delivery {
  Place Dest;
  Holdings Holds = {};
  /// Which members of a tuple are a status.
  std::vector<bool> Statuses = {};
  bool IsVoid = false;
  bool IsOptional = false;

  /// Whether a failure of \p Site arrives as a value.
  bool hasStatus(const Call &Site) const {
    return Site.ReportsStatus || (!Statuses.empty() && Statuses.front());
  }
};

/// What cancelling an operand may cost.
struct Risk {
  Place Object;
  CancelGrade Grade;
  Trail Step;
  Place Buffer = {};
};

/// An operand, and what came of running it alone.
struct Trial {
  Work Operand;
  Outcomes Alone;
  llvm::SmallVector<Risk, 2> Risks;
  /// The operation that it is, if it is nothing more.
  const Call *Operation = nullptr;
  std::optional<Fact> Task = {};

  /// The steps that take an async lock or a permit.
  llvm::SmallVector<Effect> lockSteps() const;
};

class Interpreter {
public:
  Interpreter(Solver &Engine, const Function &Graph, Summary &Out);

  Outcomes apply(unsigned EventIndex, States Before);
  /// Drops what no event from \p Next on can read.
  void prune(State &S, unsigned Next);
  /// Ends the function's locals and parameters.
  States leave(States Before, bool Throws);
  const std::set<RepeatedSpawn> &repeatedSpawns() const { return Repeated; }

private:
  /// A temporary of the interpreter's own.
  class Scratch {
  public:
    explicit Scratch(Interpreter &Owner);
    Scratch(const Scratch &) = delete;
    ~Scratch() { --Owner.Scratches; }
    const Place At;

  private:
    Interpreter &Owner;
  };

  // Interpreter.cpp: dispatch, branches and exceptions.
  States step(const Event &Next, State S);
  bool test(const Event &Next, State &S);
  void recordTest(const Event &Next, const State &S, Place Left, Place Right);
  bool mayCatch(const Event &Next, const State &S) const;
  void raiseFailure(State S);
  void raise(State S, Trail From);
  Trail here() const { return here(Graph.Events[Index].Loc); }
  Trail here(clang::SourceLocation Loc) const;
  void record(Effect Done);
  void report(Hazard Found);
  void count(WorkUse Use, const std::optional<Fact> &Task);
  /// Runs \p Body, and keeps what it throws and does from the function.
  Outcomes isolate(llvm::function_ref<States()> Body);
  /// The same, for what another task does: it doesn't suspend this one.
  Outcomes rehearse(llvm::function_ref<States()> Body);

  // Values.cpp: copies, moves and taints.
  void copy(State &S, Place Dest, Place Source, Shape Type);
  void move(State &S, Place Dest, Place Source, Shape Type);
  void derive(State &S, Place Dest, Place Source, Shape Type);
  void measure(State &S, Place Dest, Place Source);
  void store(State &S, Place Container, Place Item);
  void pick(State &S, Place Dest, Place Container, bool IsOwned);
  void read(State &S, Place At);
  void advance(State &S, Place Counter, int64_t By);
  static void clamp(State &S, Place At);
  static llvm::SmallVector<Place> withPointees(const State &S, Place At);
  static llvm::SmallVector<Place> pointeesOf(const State &S, Place At);
  static Facts taintsOf(const State &S, Place At);
  static bool isAwaited(const State &S, Place At);

  // Accesses.cpp
  void accessPlaces(State &S, const Event &Next);
  void access(State &S, Place Written, bool IsRead);
  void accessPointees(State &S, Place Holder);
  void accessArguments(State &S, const Fact &Task);
  void noteAccess(const State &S, Place At, AccessKind Kind, Trail Where);
  void retain(State &S, Place Object);
  void agePointers(State &S);
  void checkPointer(State &S, Place Pointer);

  // Borrows.cpp
  Facts borrowsOf(const State &S, Place Holder, const Accesses &Touches,
                  bool IsInline);
  void endBorrows(State &S, Place Whole);
  void reportBorrow(const State &S, const Fact &Borrow);
  void settleBorrows(State &S, const Effect &Done);
  static void returnBorrows(State &S, Place Holder);

  // Blocking.cpp
  Place worker() const { return Places.root(PathStep::Global); }
  void block(State &S, const Call &Site, Place Subject);
  void enterExecutor(State &S, const Call &Site, bool IsAwaited) const;
  static void prepare(State &S, Place Object);

  // Services.cpp
  States becomeReady(State S, const Fact &Task, const Delivery &Result);
  void spendReadiness(State &S, Place Service);

  // Lifetimes.cpp
  void endScope(State &S, unsigned First);
  bool isUsedLater(Place At) const;
  void destroy(State &S, Place Whole);
  void empty(State &S, Place Whole);
  static void keepSharedPointees(State &S, Place Whole);
  void runDestructor(State &S, const Fact &Destructor);
  void drop(State &S, const Fact &Ending, Place Whole);

  // Locks.cpp
  void lock(State &S, const Event &Next) const;
  void unlock(State &S, const Event &Next) const;
  bool skipsUnlock(const State &S, const Fact &Held) const;
  void markLeakedLocks(State &S) const;
  void leakLock(State &S, Fact Held) const;
  /// Stands for the mutexes that were left locked when their names ended.
  Place unnamedMutex() const { return worker().element(); }
  static void handOverLocks(State &S, Place Given);
  void expectUnlock(State &S, Place Given) const;
  static Facts locksKeptFrom(const State &S, Place Awaited);
  void takeHoldings(State &S, const Holdings &Holds, Trail From, Place Pool);
  static void park(State &S, const Trial &Loser, Trail Race);
  static void unpark(State &S, Place Holder);
  void waitForLock(State &S, Place Lock, Trail Where);

  // Calls.cpp: calls with a body.
  States call(const Event &Next, State S);
  void bindArguments(State &S, const Call &Site, Place Frame);
  static Place objectOf(const State &S, const Call &Site, Place Frame,
                        unsigned Number);
  States callClosure(State S, Place Closure, Place Dest, Trail Site);
  States invoke(State S, FunctionId Id, Place Frame, Place Dest, Trail Site);
  void adopt(const State &S, const Summary &Callee, FunctionId Id,
             const CallContext &Context, Trail Site);

  // OpaqueCalls.cpp: calls with no body and no entry.
  void callOpaque(State &S, const Call &Site, Visibility Body, Place Frame,
                  Place Dest, Shape Type);
  void release(State &S, const Call &Site, Visibility Body, Place Frame);
  void useArguments(State &S, const Call &Site, Place Frame, Trail Where);
  void share(State &S, Place Holder);
  void expectCallback(State &S, Place Closure);
  static void giveUp(State &S, Place Frame, Place Dest);

  // Tasks.cpp: calls that make or control work.
  States callModelled(State S, const Call &Site, Place Frame, Place Dest);
  void makeTask(State &S, const Call &Site, Place Frame, Place Dest,
                FunctionId Body, bool IsWork);

  // Awaits.cpp
  States await(const Event &Next, State S);
  States run(State S, const Work &Awaited, const Delivery &Result);
  States runTask(State S, const Fact &Task, const Delivery &Result);
  void waitBlindly(State &S, Place Awaited, const Delivery &Result, Trail Site);
  bool isRefused(const State &S, const Work &Awaited);
  void checkFresh(State &S, const Work &Awaited, bool IsRaced);
  void suspend(State &S, bool KeepsScalars);
  static bool hasAbortHandleInFrame(const State &S, Place Handle);
  void noteJoining(const State &S, const Fact &Task);

  // Operations.cpp
  void operate(State &S, const Fact &Task, const Delivery &Result, bool Waits);
  void use(State &S, Place Object, const FunctionEntry &By, Trail Where);
  void reportLoss(const Fact &Loss, Trail Use);
  static void realise(State &S, Fact Potential);
  static void close(State &S, Place Object);

  // Operands.cpp
  llvm::SmallVector<Work> operandsOf(const State &S, const Fact &Task);
  Trial tryAlone(const State &S, const Work &Operand, const Delivery &Result);
  States adapt(State S, const Call &Site, const Work &Inner,
               const Delivery &Result);

  // Combinators.cpp
  States race(State S, const Fact &Task, const Delivery &Result);
  States join(State S, const Fact &Task, const Delivery &Result);
  States runToDeadline(State S, const Fact &Task, const Delivery &Result);

  // Losers.cpp
  static llvm::SmallVector<Risk, 2> risksOf(const Trial &Tried, Place Dest);
  bool isPrivate(const State &S, Place Object) const;
  void lose(State &S, const Fact &Race, const Trial &Loser, const Trial *Winner,
            Place Returned);
  void markLoss(State &S, const Trial &Loser, const Risk &Cost, Trail Cause,
                Place Returned, unsigned Flags);
  void abandon(State &S, const Fact &Race, const Trial &Loser, LoserFate Fate);
  void dropLastHold(State &S, Fact Orphan, Place Whole);

  // Spawns.cpp
  static std::optional<unsigned> groupOf(const Call &Site);
  void spawn(State &S, const Call &Site, Place Frame, Place Dest);
  Work bindCallable(State &S, const Call &Site, Place Frame, Work Callable);
  void start(State &S, const Call &Site, Place Frame,
             llvm::ArrayRef<Work> Parts);
  void detach(State &S, const Fact &Task, Place Group, unsigned Flags = 0);
  void reap(Place Group, bool Waits, Unit Takes = Unit::None);

  Solver &Engine;
  PlaceTable &Places;
  const Function &Graph;
  Summary &Out;
  const Place Nowhere;

  /// The event being applied.
  unsigned Index = 0;
  States Raised;
  /// Where the locks were taken that the awaited coroutine suspends under.
  std::set<Trail> HeldInOperand;
  /// What the event has done that may end a borrow.
  llvm::SmallVector<Effect> Recent;
  bool IsUnwinding = false;
  unsigned Scratches = 0;
  std::set<RepeatedSpawn> Repeated;
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_FLOW_DATAFLOW_INTERPRETER_H
