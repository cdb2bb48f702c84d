//===--- Walk.cpp - Carries marks through one flow ------------------------===//

#include "checks/core/Walk.h"

namespace awaitlint {

using action::Invoke;
using action::Occasion;

/// How often, on average, a walk may bring scalars to each node.
static constexpr size_t VisitsOfNode = 64;

Scalars passScalars(Core &Facts, Point Call, Scalars &Known, Flags Trust) {
  const Invoke &Invoked = *Call.as<Invoke>();
  if (Invoked.When == Occasion::Callback)
    return {};
  Scalars Passed;
  Places Taken;
  for (Scalars::Entry Each : Known.entries()) {
    const Place Name = Facts.Values.nameIn(Invoked, Each.At);
    const Place Other = Facts.Values.nameIn(Invoked, Each.Minus);
    if (Name || Other)
      Taken.push_back(Name ? Each.At : Each.Minus);
    if (Name && !Each.Minus)
      Passed.set({Name, {}, Each.Values, Each.Tells});
  }
  Known.erase([&](Place At) {
    return llvm::is_contained(Taken, At) || At.isWithin(Invoked.Names->Dest);
  });
  if (Trust == Flags::MayChange && Call.suspends())
    forgetShared(*Call.In, Known);
  return Passed;
}

Walk::Walk(Solver &Engine, const Flow &In, bool UsesScalars,
           const CallPath *Birth)
    : Engine(Engine), Marks(Engine.Marks), In(In), Birth(Birth),
      UsesScalars(UsesScalars), Budget(VisitsOfNode * In.Nodes.size()),
      Pending(In) {}

void Walk::begin(Point At, std::optional<MarkId> Mark, Scalars Known) {
  Transition Born;
  Marks.beginAt(At, Born);
  if (!Mark) {
    for (const MarkId Each : Born.Reported)
      Result.add({CallPath(At), Each, Each});
    return;
  }
  Born.Next = {*Mark};
  goOn(At, {*Mark, std::move(Known)}, Born);
}

void Walk::resume(Point Call, const Outcome &Inside, const Scalars &Rest) {
  const Bindings &Names = *Call.as<Invoke>()->Names;
  for (const Outcome::Exit &Left : Inside.Exits)
    if (const std::optional<MarkId> Mark = Marks.rename(
            Left.Mark, [&](Place At) { return Names.toCaller(At); }))
      comeBack(Call, {*Mark, Rest}, Left);
}

Outcome Walk::run() {
  while (auto Next = Pending.next())
    step({&In, Next->first}, std::move(Next->second));
  return std::move(Result);
}

void Walk::step(Point At, Token Arriving) {
  const bool MayEnterTask =
      EntersTasks ||
      (Marks.Is.EntersTasks && Arriving.Mark >= Tracker::FirstMark);
  if ((!MayEnterTask && At.is<action::BeginTask>()) || (Stops && Stops(At.Id)))
    return;
  if (Budget == 0)
    Arriving.Known = {};
  else
    --Budget;
  if (Observer)
    Observer(At, Arriving);
  Transition Done{Birth};
  if (Arriving.Mark < Tracker::FirstMark)
    Done.Next = {Arriving.Mark};
  else
    Marks.carry(At, Arriving.Mark, Done);
  for (const MarkId Each : Done.Reported)
    Result.add({CallPath(At), Arriving.Mark, Each, Arriving.Milestone});
  goOn(At, std::move(Arriving), Done);
}

void Walk::goOn(Point At, Token Arriving, const Transition &Done) {
  if (Done.Next.empty())
    return;
  if (Done.IsMilestone)
    Arriving.Milestone = CallPath(At);
  if (UsesScalars) {
    if (!evaluate(At, Arriving.Known, trustOf(Arriving.Mark)))
      return;
    if (const auto *Decided = At.as<action::Decide>();
        Decided && Marks.Is.FollowsVerdict && Birth &&
        Birth->top().node().Event == At.node().Event)
      Arriving.Known.setClue(Decided->Verdict,
                             Decided->IsKnown ? Clue::Verdict : Clue::Unclear);
    if (Done.Doubted)
      Arriving.Known.setClue(Done.Doubted, Clue::Unclear);
  }
  for (const auto &[Number, Mark] : llvm::enumerate(Done.Next)) {
    // A mark that is copied may meet its copy.
    const bool Merges = Done.Next.size() > 1;
    const bool IsLast = Number + 1 == Done.Next.size();
    // NOLINTNEXTLINE(bugprone-use-after-move)
    Token Each = IsLast ? std::move(Arriving) : Arriving;
    Each.Mark = Mark;
    if (const auto *Left = At.as<action::Exit>())
      Result.add(Each, Left->Throws);
    else if (At.is<Invoke>())
      call(At, std::move(Each));
    else
      Pending.addAfter(At.Id, std::move(Each), Merges);
  }
}

/// Whether a replay may learn something from the callee at \p Call.
bool Walk::mayTellMore(Point Call, const Scalars &Passed) {
  const Bindings &Names = *Call.as<Invoke>()->Names;
  const auto IsReadLater = [&](Place At) {
    return At.hasRoot(PathStep::Result) ||
           (At.isInFrame() && In.isLiveAfter(At, Call.Id));
  };
  return !Passed.entries().empty() || IsReadLater(Names.Dest) ||
         Call.as<Invoke>()->Callee->Outside.Throws ==
             action::Evidence::Explicit ||
         llvm::any_of(Names.pairs(), [&](const Bindings::Pair &Each) {
           return Each.InCallee.hasRoot(PathStep::Outer) &&
                  IsReadLater(Each.InCaller);
         });
}

void Walk::call(Point At, Token Arriving) {
  const Invoke &Invoked = *At.as<Invoke>();
  const Bindings &Names = *Invoked.Names;
  PlaceTable &Table = Engine.Facts.All.functions().places();
  const bool IsCallback = Invoked.When == Occasion::Callback;

  std::optional<MarkId> Inside;
  Places Outside;
  if (Arriving.Mark >= Tracker::FirstMark &&
      (Marks.isCarriedInto(At, Arriving.Mark) ||
       llvm::any_of(Marks.placesOf(Arriving.Mark), [&](Place Each) {
         return bool(Engine.Touched.nameIn(Invoked, Each));
       })))
    Inside = Marks.rename(Arriving.Mark, [&](Place Each) {
      if (const Place Name = Engine.Touched.nameIn(Invoked, Each))
        return Name;
      if (const Places Known = Names.toCallee(Each); !Known.empty())
        return Known.front();
      Outside.push_back(Each);
      return Table.root(PathStep::Elsewhere, Outside.size() - 1);
    });

  std::optional<Scalars> Passed;
  if (UsesScalars)
    Passed =
        passScalars(Engine.Facts, At, Arriving.Known, trustOf(Arriving.Mark));
  // Once there is a mark, any flag that a callee sets may guard it.
  const bool MaySetFlag =
      trustOf(Arriving.Mark) == Flags::Stay &&
      Engine.Facts.hasBelow(*Invoked.Callee, kindsOf<action::Assign>());
  if (!Inside &&
      (!Passed || IsCallback || !(MaySetFlag || mayTellMore(At, *Passed)))) {
    Arriving.Known.Thrown = nullptr;
    return Pending.addAfter(At.Id, std::move(Arriving));
  }

  const MarkId Placeholder =
      trustOf(Arriving.Mark) == Flags::Stay ? Tracker::Absent : Tracker::Unborn;
  const Outcome &Summary =
      Engine.summaryOf(*Invoked.Callee, Inside.value_or(Placeholder), Passed);
  // An assertion that always fails shows only that the scalars were wrong. Past
  // the birth of a mark, it may be what keeps that harmless.
  if (!Inside && Summary.Exits.empty() &&
      (Arriving.Mark == Tracker::Unborn || Invoked.When != Occasion::Call))
    return Pending.addAfter(At.Id, std::move(Arriving));
  const auto ToCaller = [&](Place Each) {
    return Each.hasRoot(PathStep::Elsewhere)
               ? Each.rebase(Each.root(), Outside[Each.root().number()])
               : Names.toCaller(Each);
  };
  if (!IsCallback)
    for (const Outcome::Report &Each : Summary.Reports)
      Result.add(
          {CallPath(At, Each.Where), Arriving.Mark, Each.Reported,
           Each.Milestone ? CallPath(At, Each.Milestone) : Arriving.Milestone});
  for (const Outcome::Exit &Left : Summary.Exits)
    if (const std::optional<MarkId> Mark =
            Inside ? Marks.rename(Left.Mark, ToCaller) : Arriving.Mark)
      comeBack(At, {*Mark, Arriving.Known, Arriving.Milestone}, Left);
}

void Walk::comeBack(Point Call, Token Returning, const Outcome::Exit &Left) {
  const Invoke &Invoked = *Call.as<Invoke>();
  if (Left.Milestone)
    Returning.Milestone = CallPath(Call, Left.Milestone);
  // A callback may not have run yet, so it tells nothing of scalars.
  if (Invoked.When == Occasion::Callback)
    return Pending.addAfterCall(Call.Id, std::move(Returning), Left.Throws);
  for (const Scalars &AtExit : Left.Known.all()) {
    Token Each = Returning;
    Each.Known.Thrown = AtExit.Thrown;
    for (const Scalars::Entry &Value : AtExit.entries())
      if (!Value.Minus)
        Each.Known.set(
            {Invoked.Names->toCaller(Value.At), {}, Value.Values, Value.Tells});
    Pending.addAfterCall(Call.Id, std::move(Each), Left.Throws);
  }
}

} // namespace awaitlint
