//===--- DanglingBorrow.cpp - Work outlives what it borrows ---------------===//

#include "checks/core/History.h"
#include "checks/core/Occurrences.h"
#include "checks/core/Property.h"
#include "checks/core/Signals.h"
#include "checks/rules/Rules.h"
#include "checks/rules/borrow/Batches.h"
#include "checks/rules/borrow/BorrowFix.h"

namespace awaitlint {

using namespace action;

namespace {

/// What becomes of work when its holder ends.
enum class Drop : uint8_t { Ends, Detaches, Joins };

struct Borrow {
  Place Owner;
  /// The handle, the group or the executor of the work. Nowhere if it has none.
  Place Holder;
  Drop OnDrop = Drop::Ends;
  bool Runs = false;
  /// The handle of work that is in a group.
  Place Member = {};
  auto operator<=>(const Borrow &) const = default;
};

class Borrows final : public Property<Borrow> {
public:
  explicit Borrows(Core &Facts);

  /// Where the work that \p At makes or starts needs \p Owner afterwards.
  CallPath findUse(Point At, Place Owner);

private:
  void begin(Point At, Output &Out) override;
  void transfer(Point At, Borrow Now, Output &Out) override;
  bool endsOwner(Point At, const End &Ended, Place Owner);
  bool leavesArgument(Point At, const Borrow &Now);
  bool isStoppedWithScope(Point At, const CallPath &Birth);

  Occurrences Uses;
  History Sharing;
  Signals Joins;
  Sources Values;
};

enum Ownership : uint8_t { Allocated, Shared };

} // namespace

static void selectUse(Point At, Occurrences::List &Found) {
  const auto *Used = At.as<Use>();
  if (const Place Object = Used ? Used->Object : At.as<Share>()->Object)
    Found.push_back(
        {CallPath(At), Object.wholeObject(), {}, At.action().index()});
}

static void askForShares(Point At, Question Asked, History::Reply &Out) {
  if (const auto *Made = At.as<Allocate>(); Made && Made->Object == Asked.About)
    return Out.Found.push_back({Asked.About, Allocated});
  if (const auto *Copied = At.as<Share>();
      Copied && Copied->Object == Asked.About)
    return Out.Found.push_back({Asked.About, Shared});
  if (const auto *Moved = At.as<Move>();
      Moved && Asked.About.isWithin(Moved->Dest))
    Asked.About = Asked.About.rebase(Moved->Dest, Moved->Source);
  Out.Earlier.push_back(Asked);
}

Borrows::Borrows(Core &Facts)
    : Property(Facts, {.Births = kindsOf<Make, Start>(),
                       .Changes = kindsOf<Poll, Finish, Reap, Apply, Move,
                                          Store, End, Escape, Forget>(),
                       .Trust = Flags::MayChange}),
      Uses(Facts, kindsOf<Use, Share>(), selectUse),
      Sharing(Facts, kindsOf<Allocate, Share>(), askForShares), Joins(Facts),
      Values(Facts) {}

static llvm::ArrayRef<Loan> loansAt(Point At) {
  return At.is<Start>() ? At.as<Start>()->Loans : At.as<Make>()->Loans;
}

CallPath Borrows::findUse(Point At, Place Owner) {
  const auto *Started = At.as<Start>();
  const bool IsInline = Started && Started->IsInline;
  const llvm::ArrayRef<Loan> Loans = loansAt(At);
  CallPath Early;
  CallPath Late;
  Places Shares;
  for (const Occurrence &Each :
       Uses.within(*At.In, Started ? Started->Body : At.as<Make>()->Preview)) {
    if (llvm::none_of(Loans, [&](const Loan &One) {
          return One.Owner == Owner && (Each.Object.overlaps(One.Target) ||
                                        Each.Object.overlaps(Owner));
        }))
      continue;
    // Work that takes a share before it lets go of its caller needs no loan.
    if (IsInline && !Each.IsLate && Each.Path.leaf().is<Share>()) {
      if (!Owner.isInFrame())
        return {};
      if (!Each.Object.isInFrame() &&
          !Each.Path.leaf().event().as<event::Call>())
        Shares.push_back(Each.Object);
    }
    // A shared pointer that came as an argument is hardly the last one.
    if ((Owner.hasRoot(PathStep::Param) && Each.Object.isWithin(Owner) &&
         Each.Object.derefs() > Owner.derefs()) ||
        llvm::any_of(Shares,
                     [&](Place Own) { return Each.Object.isWithin(Own); }))
      continue;
    if (CallPath &First = Each.IsLate ? Late : Early; !First)
      First = Each.Path;
  }
  return Late || IsInline ? Late : Early;
}

void Borrows::begin(Point At, Output &Out) {
  const auto *Started = At.as<Start>();
  Borrow Next{{}, Started ? Started->Handle : At.as<Make>()->Holder};
  if (Started) {
    Next.Runs = true;
    Next.OnDrop = Started->Detaches ? Drop::Detaches : Drop::Ends;
    if (Started->Group) {
      Next.Member = std::exchange(Next.Holder, Started->Group);
    } else if (!Next.Holder && Started->Host.isInFrame() &&
               !Started->Host.root().name().empty()) {
      // Work with no group ends with the event loop or the pool of a variable.
      Next.Holder = Started->Host;
      Next.OnDrop = Started->HasOwnThread ? Drop::Joins : Drop::Ends;
    } else if (!Next.Holder) {
      Next.Holder = Facts.nowhere();
    }
  }
  for (const Loan &Each : loansAt(At))
    if (findUse(At, Each.Owner))
      Out.add({Each.Owner, Next.Holder, Next.OnDrop, Next.Runs, Next.Member});
}

bool Borrows::endsOwner(Point At, const End &Ended, Place Owner) {
  if (!Ended.covers(Owner) || (Ended.Whole && !Ended.Whole.isInFrame()))
    return false;
  if (Owner.derefs() != 0) {
    // An object on the heap ends with the only pointer that owns it.
    const Place Heap = Owner.wholeObject();
    if (!Heap.parent().isInFrame())
      return false;
    const History::Answer &Past = Sharing.before(At, {Heap});
    return Past.has(Allocated) && !Past.has(Shared) && Past.Open.empty();
  }
  // An assignment ends what the object owns, but not the object.
  return Ended.How == Ending::Scope || Ended.How == Ending::Function ||
         isIndirectPart(Owner, Ended.Whole);
}

/// Whether the work of \p Now can still run once \p Ended has ended its owner.
static bool outlives(Point At, const End &Ended, const Borrow &Now) {
  if (Now.OnDrop == Drop::Detaches)
    return true;
  if (Now.OnDrop == Drop::Joins)
    return !Ended.covers(Now.Holder) ||
           (Now.Owner.hasRoot(PathStep::Local) &&
            Now.Holder.root().number() < Now.Owner.root().number());
  return !Ended.covers(Now.Holder) &&
         (!Now.Holder.isInFrame() || At.In->isLiveAfter(Now.Holder, At.Id));
}

/// Whether \p Owner is an object of the program, that ends while it runs on.
static bool isWorthReporting(Point At, Place Owner) {
  const Function &Graph = At.function();
  const Place Root = Owner.root();
  return !(Graph.IsMain && At.node().Event + 2 >= Graph.Events.size()) &&
         (Root.step() != PathStep::Local || !Root.name().empty() ||
          llvm::is_contained(Graph.Temporaries, Root));
}

/// Whether \p At waits for, stops or hands over the work in \p Holder.
static bool settles(Point At, const Borrow &Now) {
  const Place Holder = Now.Holder;
  if (const auto *Polled = At.as<Poll>())
    return Holder.isWithin(Polled->Holder) ||
           Now.Member.isWithin(Polled->Holder);
  if (const auto *Ended = At.as<Finish>())
    return Holder.isWithin(Ended->Holder);
  if (const auto *Reaped = At.as<Reap>())
    return Reaped->Waits && (!Reaped->Group || Holder.isWithin(Reaped->Group));
  if (const auto *Done = At.as<Apply>())
    return Holder.isWithin(Done->Subject) &&
           (At.applies(FunctionRole::Abort) ||
            (Done->Site->Entry->Blocks && !Done->Site->Entry->Expires));
  // The task around a lazy one has the same loans.
  if (const auto *Made = At.as<Make>())
    return !Now.Runs && Holder != Made->Holder && Holder.isWithin(Made->Holder);
  const auto *Given = At.as<Escape>();
  return Given && Holder.isWithin(Given->Object);
}

/// Whether nothing shows that the exception at \p At can end a scope early. An
/// endless loop is meant to last as long as the program.
static bool isUnlikely(Point At, const Borrow &Now) {
  const auto *Raised = At.as<Raise>();
  if (!Raised)
    return false;
  const unsigned Event = At.node().Event;
  // Work with no handle is safe only on the paths that wait for its signal. A
  // procedure that is out of sight has no other way to fail than to throw.
  const auto *Call = At.event().as<event::Call>();
  const Evidence Needed =
      Now.Holder.hasRoot(PathStep::Nowhere) && !(Call && Call->Dest)
          ? Evidence::Hidden
          : Evidence::Failure;
  return Raised->Why < Needed ||
         llvm::any_of(
             At.function().Loops,
             [&](const Loop &Each) {
               return !Each.Leaves && Each.Whole.contains(Event);
             });
}

/// Whether the failure at \p At keeps its function from running the event loop,
/// so that the work of \p Birth never gets its turn.
static bool skipsEventLoop(Point At, const CallPath &Birth) {
  const auto *Started = Birth.leaf().as<Start>();
  if (!At.is<Raise>() || At.function().IsCoroutine || !Started ||
      Started->HasOwnThread)
    return false;
  return llvm::any_of(
      At.In->points({At.Id, At.In->whole().End}), [&](Point Later) {
        const auto *Run = Later.as<Reap>();
        return Run && Run->Waits && !Run->Group && Later.node().TaskDepth == 0;
      });
}

/// The spawn that takes over the running work of \p Now at \p At, if one does.
static const Start *findAdopter(Point At, const Borrow &Now) {
  const auto *Given = At.as<Escape>();
  if (!Given || !Given->IsGiven || !Now.Runs ||
      !Now.Holder.isWithin(Given->Object) || !At.site() ||
      At.site()->role() != FunctionRole::Spawn)
    return nullptr;
  for (const Point Next : At.In->points({At.Id, At.In->whole().End}))
    if (Next.is<Start>() || Next.node().Event != At.node().Event)
      return Next.as<Start>();
  return nullptr;
}

/// Whether \p At closes the object of the operation that \p Birth starts, or a
/// lasting one that its task was given, such as the timer of a watchdog.
static bool closesObject(Point At, const CallPath &Birth) {
  const Apply *Done = At.applies(FunctionRole::Close);
  const auto *Started = Birth.leaf().as<Start>();
  if (!Done || !Started)
    return false;
  if (Started->IsOperation)
    return Birth.lift(Started->Host).overlaps(Done->Subject);
  return !Done->Subject.isInFrame() &&
         llvm::any_of(Started->Reach, [&](Place Each) {
           return Birth.lift(Each) == Done->Subject;
         });
}

/// Whether \p At awaits a member of the object whose constructor started the
/// work of \p Birth. That is taken to know how to end it.
static bool awaitsMaker(Point At, const CallPath &Birth) {
  const Function &Graph = At.function();
  const unsigned Index = At.node().Event;
  const auto *Call = At.event().as<event::Call>();
  const auto *Maker = Birth.top().as<Invoke>();
  const CallSite *Made = Birth.top().site();
  if (!Call || !Maker || !Made || !Made->Arguments.front().At ||
      Maker->Callee->Graph.Access != MemberAccess::Special ||
      Graph.Calls[Call->Site].Arguments.front().At !=
          Made->Arguments.front().At)
    return false;
  for (unsigned Later = Index + 1;
       Later != Graph.Events.size() && Graph.areInOneStatement(Index, Later);
       ++Later)
    if (const auto *Awaited = Graph.Events[Later].as<event::Await>())
      return Graph.Awaits[Awaited->Site].IsVoid;
  return false;
}

/// Whether a function with no caller in sight returns at \p At, and leaves the
/// work running with an argument that is likely to be a temporary.
bool Borrows::leavesArgument(Point At, const Borrow &Now) {
  const Function &Graph = At.function();
  const Place Root = Now.Owner.root();
  return At.is<Exit>() && !At.as<Exit>()->Throws &&
         Now.Holder.hasRoot(PathStep::Nowhere) &&
         Root.hasRoot(PathStep::Outer) && Root.number() < Graph.Params.size() &&
         Graph.Params[Root.number()].IsValue && !Graph.IsLambda &&
         Facts.callersOf(*At.In).empty() && !Facts.isShadowed(*At.In);
}

/// Whether a guard that ends together with the owner, at \p At, stops the work.
bool Borrows::isStoppedWithScope(Point At, const CallPath &Birth) {
  for (const Point Next : At.In->points({At.Id, At.In->whole().End})) {
    if (Next.node().Event != At.node().Event)
      break;
    if (Joins.stops(Next, Birth))
      return true;
  }
  return false;
}

void Borrows::transfer(Point At, Borrow Now, Output &Out) {
  if (const Start *Adopter = findAdopter(At, Now)) {
    Now.Holder = Adopter->Group    ? Adopter->Group
                 : Adopter->Handle ? Adopter->Handle
                                   : Facts.nowhere();
    Now.OnDrop = Adopter->Detaches ? Drop::Detaches : Drop::Ends;
    return Out.add(Now);
  }
  const CallPath *Birth = Out.birth();
  if (settles(At, Now) || isUnlikely(At, Now) ||
      (Birth && (Joins.mayJoin(At, *Birth, Now.Holder) ||
                 Joins.stops(At, *Birth) || closesObject(At, *Birth) ||
                 awaitsMaker(At, *Birth) || skipsEventLoop(At, *Birth))))
    return;
  if (Birth && leavesArgument(At, Now))
    return Out.report(Now);
  if (Now.Holder && Now.Holder.step() == PathStep::Element &&
      joinsLastBatch(Facts, Values, At, Now.Holder.parent()))
    return;
  if (Birth && Now.Holder.hasRoot(PathStep::Nowhere) &&
      waitsIfPending(Facts, Joins, At, *Birth))
    return;
  // What fails to start more work is taken to fail before it starts any.
  if (At.is<Raise>() && Out.birth() && Now.Holder.hasRoot(PathStep::Nowhere) &&
      At.function().areInOneStatement(At.node().Event,
                                      Out.birth()->top().node().Event))
    return;
  if (At.is<Raise>())
    Out.noteMilestone();
  if (const auto *Given = At.as<Escape>();
      Given && Given->IsGiven && Now.Owner.isWithin(Given->Object) &&
      isIndirectPart(Now.Owner, Given->Object))
    return;
  if (const Apply *Done = At.applies(FunctionRole::Detach);
      Done && Done->Subject == Now.Holder) {
    Now.Holder = Facts.nowhere();
    return Out.add(Now);
  }

  const auto *Ended = At.as<End>();
  if (Ended && endsOwner(At, *Ended, Now.Owner)) {
    if (outlives(At, *Ended, Now) && isWorthReporting(At, Now.Owner) &&
        !(Birth && isStoppedWithScope(At, *Birth)))
      Out.report(Now);
    return;
  }
  if (!Ended || !Ended->owns(Now.Owner))
    Now.Owner = followObject(Now.Owner, At.action());
  Now.Holder = followValue(Now.Holder, At.action());
  Now.Member = followValue(Now.Member, At.action());
  if (!Now.Holder && Ended && Now.OnDrop == Drop::Detaches)
    Now.Holder = Facts.nowhere();
  // Only a function's own variables end in sight.
  if (Now.Holder && !Now.Owner.hasGlobalRoot())
    Out.add(Now);
}

static Finding describe(Core &Facts, const Borrows::Hazard &Found,
                        const CallPath &Needed) {
  const Trail Use = Needed.trail().last();
  const Trail At = Found.Birth.trail().asWritten();
  const Loan &Lent =
      *llvm::find_if(loansAt(Found.Birth.leaf()), [&](const Loan &Each) {
        return Each.Owner == Found.Born.Owner;
      });
  const bool IsClosure = Lent.IsClosure;
  const std::string Name =
      Found.Where.leaf().function().spell(Found.Reported.Owner.root());
  const std::string Owner =
      Found.Where.leaf().function().IsRoutine &&
              Found.Reported.Owner.hasRoot(PathStep::Param)
          ? "the wrapper's copy of an argument"
      : Lent.IsCoroutine
          ? "its closure" + (Name.empty() ? "" : " '" + Name + "'")
      : IsClosure ? (Name.empty() ? "a lambda" : "the lambda '" + Name + "'")
                  : quoted(Name, "a temporary");
  Finding Result(
      At, Lent.IsCoroutine ? "this coroutine lambda outlives " + Owner +
                                 ", which holds its captures"
          : IsClosure
              ? "this work outlives " + Owner + ", whose captures it uses"
              : "this work outlives " + Owner + ", which it borrows");
  Result.Rank = (Found.Milestone ? 2 : 0) + (IsClosure ? 1 : 0);
  if (At.next())
    Result.note(At, "the work is made or started here");
  if (&Use.function() != &At.function() && !Use.function().IsRoutine)
    Result.note(Use.loc(), "the work uses it here");
  if (Found.Milestone)
    Result.note(Found.Milestone.trail(), "an exception can leave from here");
  Result.note(Found.Arrival.leaf().event().Loc,
              Found.Where.leaf().is<Exit>()
                  ? "the argument for " + Owner +
                        " may end once this function returns"
                  : Owner + " ends here");
  Result.advise({}, IsClosure ? "pass the captures as parameters, or keep the "
                                "lambda alive until its work ends"
                              : "give the work a copy or a share of its own, "
                                "or await its end first");
  Result.Fix = findBorrowFix(Facts, Found.Birth, Lent, Needed);
  return Result;
}

Findings checkDanglingBorrow(Core &Facts) {
  Borrows Loans(Facts);
  Findings Found;
  for (const Borrows::Hazard &Each : Loans.hazards())
    Found.push_back(describe(
        Facts, Each, Loans.findUse(Each.Birth.leaf(), Each.Born.Owner)));
  return Found;
}

} // namespace awaitlint
