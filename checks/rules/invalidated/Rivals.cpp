//===--- Rivals.cpp - Who else changes a member ---------------------------===//

#include "checks/rules/invalidated/Rivals.h"
#include "checks/core/Concurrency.h"

namespace awaitlint {

using namespace action;

using Homes = llvm::DenseSet<clang::SourceLocation>;

static bool runsInCallersTask(Point Call) {
  return Call.as<Invoke>()->When != Occasion::Callback &&
         (Call.node().TaskDepth == 0 || Call.function().IsRoutine);
}

static bool isInFork(Point At) {
  return llvm::any_of(At.In->Forks, [&](const Fork &Each) {
    return llvm::any_of(Each.Bodies,
                        [&](Span Body) { return Body.contains(At.Id); });
  });
}

/// Whether \p Path leads into a task that is spawned and not waited for.
static bool entersSpawn(CallPath Path) {
  for (; Path; Path = Path.inner()) {
    const Point At = Path.top();
    if (At.node().TaskDepth != 0 &&
        llvm::any_of(At.In->points({At.Id, At.In->whole().End}),
                     [&](Point Later) {
                       const auto *Started = Later.as<Start>();
                       return Started && Started->Body.contains(At.Id) &&
                              Started->Site->Entry &&
                              (Started->Group || isAbandoned(Later));
                     }))
      return true;
  }
  return false;
}

/// Whether \p Call is in one operand of a join or a race, and another calls one
/// of \p Others.
static bool runsBeside(Point Call, const Homes &Others) {
  const auto HasCall = [&](Span Body) { return Body.contains(Call.Id); };
  const auto HasOther = [&](Span Body) {
    return !HasCall(Body) && llvm::any_of(Call.In->points(Body), [&](Point At) {
      return At.is<Invoke>() &&
             Others.contains(At.as<Invoke>()->Callee->Graph.Home) &&
             !At.as<Invoke>()->Callee->Graph.IsLambda;
    });
  };
  return llvm::any_of(Call.In->Forks, [&](const Fork &Each) {
    return llvm::any_of(Each.Bodies, HasCall) &&
           llvm::any_of(Each.Bodies, HasOther);
  });
}

/// Adds \p Reader, and the members of its class that call it and wait for it.
static void addCallers(Core &Facts, const Flow &Reader, Homes &Found) {
  if (!Found.insert(Reader.Graph.Home).second)
    return;
  for (const Point Call : Facts.callersOf(Reader))
    if (Reader.Graph.Class != 0 &&
        Call.function().Class == Reader.Graph.Class && runsInCallersTask(Call))
      addCallers(Facts, *Call.In, Found);
}

/// Whether \p Writer runs only as a step of one of the functions \p Own.
static bool isStepOf(Core &Facts, const Flow &Writer, Homes &Own) {
  const Function &Graph = Writer.Graph;
  if (Own.contains(Graph.Home))
    return true;
  const llvm::ArrayRef<Point> Calls = Facts.callersOf(Writer);
  const std::optional<Memory> &AtReturn = Writer.Outside.AtReturn;
  const bool GivesTask =
      Graph.IsCoroutine ||
      (AtReturn &&
       AtReturn->has<fact::Task>(Facts.places().root(PathStep::Result)));
  if (Calls.empty() || !(GivesTask || Graph.Access == MemberAccess::Private))
    return false;
  // This ends the search in a recursive function.
  Own.insert(Graph.Home);
  if (llvm::all_of(Calls, [&](Point Call) {
        return runsInCallersTask(Call) && !runsBeside(Call, Own) &&
               isStepOf(Facts, *Call.In, Own);
      }))
    return true;
  Own.erase(Graph.Home);
  return false;
}

/// Whether \p Writer is an entry point of the class of \p Reader, and another
/// one calls \p Reader.
static bool sharesHelper(Core &Facts, const Flow &Writer, const Flow &Reader) {
  const auto IsEntryPoint = [&](const Flow &Each) {
    return Each.Graph.Access == MemberAccess::Public &&
           Each.Graph.Class == Reader.Graph.Class && !isSetUp(Each.Graph) &&
           Facts.callersOf(Each).empty();
  };
  return IsEntryPoint(Writer) &&
         llvm::any_of(Facts.callersOf(Reader), [&](Point Call) {
           return Call.function().Home != Writer.Graph.Home &&
                  IsEntryPoint(*Call.In);
         });
}

/// Whether each caller of \p Reader has \p Object in a local that it lends to
/// no other task.
static bool isOneTasksOwn(Core &Facts, const Flow &Reader, Place Object) {
  const llvm::ArrayRef<Point> Calls = Facts.callersOf(Reader);
  return !Calls.empty() && llvm::all_of(Calls, [&](Point Call) {
    const Place Local = Call.as<Invoke>()->Names->toCaller(Object);
    return Local.isInFrame() && Call.node().TaskDepth == 0 &&
           Call.function().IsCoroutine && !isInFork(Call) &&
           !Call.In->isExposed(Local);
  });
}

/// Whether \p Made is all that an accessor does: it sets the member, or hands
/// it over. The owner calls those before or after the object's work.
static bool isOwnersChange(const Change &Made) {
  const Point At = Made.Path.leaf();
  const auto *Moved = At.as<Move>();
  return !Made.Path.inner() && !At.function().IsCoroutine &&
         (Moved ? Moved->Dest.hasRoot(PathStep::Result)
                : Made.How == ChangeKind::Replacement &&
                      llvm::StringRef(At.function().Name)
                          .starts_with_insensitive("set"));
}

/// Whether \p Made can happen while \p Reader is suspended. \p Own are the
/// functions of the reader's task.
static bool isOfAnotherTask(Core &Facts, const Change &Made,
                            const Flow &Reading, Homes &Own) {
  const Function &Reader = Reading.Graph;
  const Flow &Writer = *Made.Path.top().In;
  const Function &Changer = Made.Path.leaf().function();
  // One function may set up several handlers.
  if (Reader.IsLambda && Writer.Graph.IsLambda &&
      Writer.Graph.Home == Reader.Home)
    return Writer.Graph.Loc != Reader.Loc && Changer.Loc != Reader.Loc &&
           Facts.callersOf(Writer).size() <= 1 &&
           llvm::all_of(Facts.callersOf(Writer), [](Point Call) {
             return !Call.function().IsCoroutine;
           });
  return Changer.Home != Reader.Home &&
         (entersSpawn(Made.Path) || sharesHelper(Facts, Writer, Reading) ||
          (!isSetUp(Writer.Graph) && (runsBeside(Made.Path.top(), Own) ||
                                      !isStepOf(Facts, Writer, Own))));
}

static bool isUnderThreadLock(CallPath Path) {
  for (; Path; Path = Path.inner())
    if (threadLockAt(Path.top()))
      return true;
  return false;
}

bool Rivals::takesTurns(const Change &Made, const LocksTaken::Set &Held) {
  const auto IsGuarded = [&](const CallPath &Path) {
    return LocksTaken::exclude(Locks.around(Path), Held);
  };
  if (Held.empty() || IsGuarded(Made.Path))
    return !Held.empty();
  // A helper leaves the lock to its callers, which may be in another file.
  for (const Place Lock : llvm::make_first_range(Held))
    if (Lock != Facts.nowhere())
      for (const Flow *User : Index.usersOf(Lock))
        for (const Change &Each : Index.changesIn(*User, User->whole()))
          if (&Each.Path.leaf().event() == &Made.Path.leaf().event() &&
              IsGuarded(Each.Path))
            return true;
  return false;
}

const Change *Rivals::find(Place Object, const CallPath &Suspension,
                           const CallPath &Use,
                           llvm::function_ref<bool(ChangeKind)> Harms) {
  const Place Member = Index.memberOf(Object);
  const Point Top = Use.top();
  // Once a group is joined, the work that could interfere has ended.
  if (!Member || isSetUp(Top.function()) ||
      llvm::any_of(Top.In->points({0, Suspension.top().Id}), [](Point At) {
        return At.is<Reap>() && At.as<Reap>()->Waits;
      }))
    return nullptr;
  if (isOneTasksOwn(Facts, *Top.In, Object))
    return nullptr;
  Homes Own;
  addCallers(Facts, *Top.In, Own);
  std::optional<LocksTaken::Set> Held;
  const Change *Best = nullptr;
  for (const Change &Each : Index.changesOf(Member)) {
    if (!Harms(Each.How) || isOwnersChange(Each) ||
        (Best && Best->How != ChangeKind::Insertion) ||
        !isOfAnotherTask(Facts, Each, *Top.In, Own))
      continue;
    if (threadLockAt(Suspension.top()) && isUnderThreadLock(Each.Path))
      continue;
    if (!Held)
      Held = Locks.around(Suspension);
    const NodeId Resumed = std::min(Suspension.top().Id, Top.Id);
    if (!takesTurns(Each, *Held) && !Signs.joinsFirst(Each) &&
        !Signs.asksFirst(Each, *Top.In, Top.In->whole()) &&
        !Signs.announces(Each, *Top.In, {Resumed, Top.Id}))
      Best = &Each;
  }
  return Best;
}

} // namespace awaitlint
