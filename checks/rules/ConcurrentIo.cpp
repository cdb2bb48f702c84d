//===--- ConcurrentIo.cpp - Two operations at once on one stream ----------===//

#include "checks/core/LocksTaken.h"
#include "checks/core/Property.h"
#include "checks/core/Signals.h"
#include "checks/rules/Rules.h"

namespace awaitlint {

using namespace action;

/// The operations of one lane exclude each other. Empty if \p Entry has none.
static llvm::StringRef laneOf(const FunctionEntry &Entry) {
  if (!Entry.Lane.empty())
    return Entry.Lane == "none" ? llvm::StringRef() : Entry.Lane;
  if (Entry.Takes != Unit::None || Entry.Gives != Unit::None ||
      Entry.Synchronous)
    return {};
  if (Entry.Flow == Direction::Write && Entry.Grade >= CancelGrade::Partial)
    return "write";
  return Entry.Flow == Direction::Read && Entry.Buffer ? "read" : "";
}

namespace {

/// A task runs beside this one, and has an operation on Stream.
struct InFlight {
  Place Stream;
  /// The handle or the group of that task, or else Nowhere.
  Place Holder;
  const FunctionEntry *Entry = nullptr;
  auto operator<=>(const InFlight &) const = default;
};

class Streams final : public Property<InFlight> {
public:
  explicit Streams(Core &Facts);

  /// The operations among \p Nodes that nothing makes wait their turn.
  Occurrences::List stepsIn(const Flow &In, Span Nodes);
  /// The same for an operand of a fork, whose turn nothing before the fork
  /// decides.
  Occurrences::List stepsOfOperand(const Flow &In, Span Nodes);
  /// The same for the node \p At, or for the task that it starts.
  Occurrences::List stepsAt(Point At);
  bool takesTurns(const CallPath &Step);

private:
  void begin(Point At, Output &Out) override;
  void transfer(Point At, InFlight Now, Output &Out) override;

  ClassIndex Index;
  LocksTaken Locks;
  Occurrences Steps;
  Signals Joins;
};

} // namespace

static void selectStep(Point At, Occurrences::List &Found) {
  const Operation &Step = *At.as<Operation>();
  if (Step.Waits && Step.Object && !laneOf(*Step.Entry).empty())
    Found.push_back({CallPath(At),
                     Step.Object,
                     {},
                     reinterpret_cast<uintptr_t>(Step.Entry)});
}

Streams::Streams(Core &Facts)
    : Property(Facts,
               {.Births = kindsOf<Start>(),
                .Changes = kindsOf<Operation, Apply, Poll, Reap, Move, End>(),
                .Trust = Flags::MayChange}),
      Index(Facts), Locks(Facts, Index),
      Steps(Facts, kindsOf<Operation>(), selectStep, {.EntersTasks = true}),
      Joins(Facts) {}

/// Whether the code before \p At asks a flag or a queue that it also changes,
/// or waits for a signal.
static bool asksForTurn(Point At) {
  const auto All = At.In->points();
  return llvm::any_of(At.In->points({1, At.Id}), [&](Point Before) {
    Place Gauge;
    if (const auto *Tested = Before.as<Test>())
      Gauge = Tested->Left;
    else if (const auto *Measured = Before.as<Measure>())
      Gauge = Before.isInRangeCondition() ? Place() : Measured->Container;
    else if (const auto *Moved = Before.as<Move>())
      // Each task waits for the one before it, which a member holds.
      return Moved->Type == Shape::OneShot && ownerOf(Moved->Source);
    else if (Before.is<External>())
      return Before.site() && Before.site()->role() == FunctionRole::Spins;
    else if (const auto *Waited = Before.as<Wait>())
      return !Before.site() && !Waited->Signals.empty();
    return (ownerOf(Gauge) || Gauge.hasGlobalRoot() || Before.is<Measure>()) &&
           Gauge && !Gauge.isInFrame() && llvm::any_of(All, [&](Point Each) {
             return (Each.is<End>() && Each.as<End>()->Whole == Gauge) ||
                    (Each.is<Step, Store>() && mentions(Each.action(), Gauge));
           });
  });
}

bool Streams::takesTurns(const CallPath &Step) {
  for (CallPath Rest = Step; Rest; Rest = Rest.inner())
    if (asksForTurn(Rest.top()))
      return true;
  return !Locks.before(Step).empty();
}

Occurrences::List Streams::stepsIn(const Flow &In, Span Nodes) {
  Occurrences::List Found = Steps.within(In, Nodes);
  llvm::erase_if(Found, [&](const Occurrence &Each) {
    return Each.IsInCallback || takesTurns(Each.Path);
  });
  return Found;
}

Occurrences::List Streams::stepsOfOperand(const Flow &In, Span Nodes) {
  Occurrences::List Found = Steps.within(In, Nodes);
  llvm::erase_if(Found, [&](const Occurrence &Each) {
    return Each.IsInCallback ||
           (Each.Path.inner() && takesTurns(Each.Path.inner()));
  });
  return Found;
}

Occurrences::List Streams::stepsAt(Point At) {
  const auto *Started = At.as<Start>();
  return stepsIn(*At.In, Started ? Started->Body : Span{At.Id, At.Id + 1});
}

static bool clash(const FunctionEntry &Left, const FunctionEntry &Right) {
  return laneOf(Left) == laneOf(Right);
}

void Streams::begin(Point At, Output &Out) {
  const Start &Started = *At.as<Start>();
  const Place Holder = Started.Group    ? Started.Group
                       : Started.Handle ? Started.Handle
                                        : Facts.nowhere();
  for (const Occurrence &Each : stepsAt(At))
    // A stream that the task owns is new for each task.
    if (llvm::any_of(Started.Loans, [&](const Loan &Lent) {
          return Each.Object.isWithin(Lent.Target);
        }))
      Out.add({Each.Object, Holder, &entryOf(Each)});
}

/// Whether \p At may wait for the task of \p Now, stop it or take it out of
/// sight.
static bool mayEnd(Point At, const InFlight &Now) {
  if (const auto *Done = At.as<Apply>();
      Done && Done->Subject.overlaps(Now.Stream))
    return true;
  // A wrapper or a continuation goes on holding the handle.
  if (At.is<Escape>() && At.site() && At.site()->Task &&
      At.site()->Body != Visibility::Hidden)
    return false;
  bool Ends = false;
  if (At.is<Poll, Finish, Reap, Apply, Escape>())
    forEachOperand(At.action(),
                   [&](Place Each) { Ends |= Now.Holder.isWithin(Each); });
  return Ends && !Now.Holder.hasRoot(PathStep::Nowhere);
}

void Streams::transfer(Point At, InFlight Now, Output &Out) {
  // A task that is given the handle waits for it.
  if (const auto *Started = At.as<Start>();
      Started && Now.Holder.isWithin(Started->Handle))
    return Out.add({Now.Stream, Started->Handle, Now.Entry});
  if (At.is<Operation, Start>() &&
      llvm::any_of(stepsAt(At), [&](const Occurrence &Each) {
        return Each.Object == Now.Stream && clash(entryOf(Each), *Now.Entry);
      }))
    return Out.report(Now);
  if (mayEnd(At, Now) ||
      (Out.birth() && Joins.mayJoin(At, *Out.birth(), Now.Holder)))
    return;
  Place Holder = followValue(Now.Holder, At.action());
  if (!Holder && At.is<End>() && Out.birth() &&
      Out.birth()->leaf().as<Start>()->Detaches)
    Holder = Facts.nowhere();
  if (Holder)
    Out.add({followObject(Now.Stream, At.action()), Holder, Now.Entry});
}

static Finding describe(Trail At, const std::string &Stream,
                        const CallPath &First, const CallPath &Second) {
  const llvm::StringRef Lane = laneOf(*First.leaf().site()->Entry);
  Finding Result(At, "two " + Lane.str() + "s can be in flight on " +
                         quoted(Stream, "one stream") + " at once, so " +
                         (Lane == "write"  ? "their bytes interleave"
                          : Lane == "read" ? "each gets a part of the input"
                                           : "one of them fails"));
  Result.note(First.trail(), "one " + Lane + " is here");
  Result.note(Second.trail(), "the other is here");
  Result.advise({}, Lane == "write"
                        ? "send through a queue that one task drains, or take "
                          "an async lock for each message"
                        : "let one task do them all, one after the other");
  return Result;
}

static void checkFork(Streams &Marks, const Flow &In, const Fork &Operands,
                      Findings &Found) {
  Occurrences::List Earlier;
  for (const Span Body : Operands.Bodies) {
    const Occurrences::List Own = Marks.stepsOfOperand(In, Body);
    for (const Occurrence &Second : Own)
      for (const Occurrence &First : Earlier)
        if (First.Object == Second.Object &&
            clash(entryOf(First), entryOf(Second))) {
          Found.push_back(describe(Operands.Origin.asWritten(),
                                   In.Graph.spell(First.Object), First.Path,
                                   Second.Path));
          return;
        }
    llvm::append_range(Earlier, Own);
  }
  // The tasks that a loop makes share a stream that is no element itself.
  if (Operands.IsOverRange)
    for (const Occurrence &Each : Earlier)
      if (const Trail Made = Each.Path.top().node().At;
          Each.Object.derefs() == 0 && Each.Object.hasRoot(PathStep::Outer) &&
          Made.startsIn(In.Graph) &&
          In.Graph.loopAround(Made.index(), Made.index())) {
        Found.push_back(describe(Operands.Origin.asWritten(),
                                 In.Graph.spell(Each.Object), Each.Path,
                                 Each.Path));
        return;
      }
}

static bool isInElement(Place At) {
  return At && (At.step() == PathStep::Element || isInElement(At.parent()));
}

/// Checks a call of a library's loop whose rounds run at the same time.
static void checkConcurrentRounds(Streams &Marks, Point Call, Findings &Found) {
  for (const Occurrence &Each :
       Marks.stepsOfOperand(*Call.In, {Call.Id, Call.Id + 1}))
    if (!isInElement(Each.Object)) {
      Found.push_back(describe(Call.node().At.asWritten(),
                               Call.function().spell(Each.Object), Each.Path,
                               Each.Path));
      return;
    }
}

Findings checkConcurrentIo(Core &Facts) {
  Streams Marks(Facts);
  Findings Found;
  for (const Flow *In : Facts.ownFlows()) {
    for (const Fork &Each : In->Forks)
      checkFork(Marks, *In, Each, Found);
    for (const Point At : In->points())
      if (const auto *Call = At.as<Invoke>();
          Call && Call->Callee->Graph.IsConcurrent && !At.node().IsInPreview)
        checkConcurrentRounds(Marks, At, Found);
  }
  const auto FindStep = [&](const CallPath &Path, const InFlight &Mark) {
    for (const Occurrence &Each : Marks.stepsAt(Path.leaf()))
      if (Each.Object == Mark.Stream && clash(entryOf(Each), *Mark.Entry))
        return Path.withLeaf(Each.Path);
    return CallPath();
  };
  for (const Streams::Hazard &Each : Marks.hazards()) {
    const CallPath Second = FindStep(Each.Where, Each.Reported);
    if (Marks.takesTurns(Second) || Marks.takesTurns(Each.Birth))
      continue;
    const CallPath &Spawn =
        Each.Where.leaf().is<Start>() ? Each.Where : Each.Birth;
    Found.push_back(describe(Spawn.trail().asWritten(),
                             Each.spell(&InFlight::Stream),
                             FindStep(Each.Birth, Each.Born), Second));
  }
  return Found;
}

} // namespace awaitlint
