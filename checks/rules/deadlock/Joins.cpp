//===--- Joins.cpp - A join before its cancellation -----------------------===//

#include "checks/core/Concurrency.h"
#include "checks/core/Signals.h"
#include "checks/core/Sources.h"
#include "checks/rules/deadlock/Deadlock.h"

namespace awaitlint {

using namespace action;

namespace {

class Joins {
public:
  Joins(Core &Facts, ClassIndex &Index);

  void check(Point Join, Place Holder, Findings &Found);

private:
  void selectLoop(Point Back, Occurrences::List &Found);
  CallPath findLocalLoop(const Flow &In, Place Holder,
                         const Occurrence &Cancel);
  CallPath findMemberLoop(Place Group, Place Source);
  bool hasOtherCancel(Place Source, const Occurrence &Cancel);

  ClassIndex &Index;
  Sources Values;
  Signals Tokens;
  /// The loops that only a change to their Object ends. One with no Object ends
  /// only when its task is cancelled.
  Occurrences Loops;
  Occurrences Cancels;
};

} // namespace

static void selectCancel(Point At, Occurrences::List &Found) {
  if (At.applies(FunctionRole::Abort) || At.applies(FunctionRole::Close))
    Found.push_back({CallPath(At), At.as<Apply>()->Subject});
  else if (const auto *Ended = At.as<End>();
           Ended && Ended->How == Ending::Reset && !Ended->Whole.isInFrame() &&
           At.event().as<event::Destroy>()->IsNumber)
    Found.push_back({CallPath(At), Ended->Whole});
}

void Joins::selectLoop(Point Back, Occurrences::List &Found) {
  const Loop &Round = Back.function().Loops[Back.as<Repeat>()->Loop];
  if (Round.IsOverRange || !Back.function().IsCoroutine)
    return;
  std::set<Place> Needed;
  const llvm::SmallVector<Point> Exits = exitsOf(*Back.In, Round);
  for (const Point Exit : Exits) {
    const Condition Tested = Values.conditionOf(Exit);
    std::set<Place> Shared(Tested.Gauges.begin(), Tested.Gauges.end());
    Shared.insert(Tested.Consulted.begin(), Tested.Consulted.end());
    std::erase_if(Shared,
                  [](Place Each) { return Each.hasRoot(PathStep::Local); });
    Needed.insert(Shared.begin(), Shared.end());
    if (Shared.empty() || Needed.size() > 1)
      return;
  }
  // With no test, only the failure of one of its waits ends it.
  if (Exits.empty())
    Found.push_back({CallPath(Back)});
  if (Exits.empty())
    for (const Point At : Back.In->points({1, Back.Id}))
      if (const auto *Step = At.as<Operation>();
          Step && Step->Waits && Round.Whole.contains(At.node().Event))
        for (const Point Use : At.In->points({At.Id, Back.Id})) {
          if (Use.is<Deliver>())
            break;
          if (Use.is<Operation, Derive>())
            forEachOperand(Use.action(), [&](Place Each) {
              if (ownerOf(Each) || Each.hasRoot(PathStep::Outer))
                Needed.insert(Each);
            });
        }
  for (const Place Each : Needed)
    Found.push_back({CallPath(Back), Each});
}

Joins::Joins(Core &Facts, ClassIndex &Index)
    : Index(Index), Values(Facts), Tokens(Facts),
      Loops(Facts, kindsOf<Repeat>(),
            [this](Point At, Occurrences::List &Found) {
              selectLoop(At, Found);
            }),
      Cancels(Facts, kindsOf<Apply, End>(), selectCancel) {}

CallPath Joins::findLocalLoop(const Flow &In, Place Holder,
                              const Occurrence &Cancel) {
  for (const Point At : In.points()) {
    const auto *Started = At.as<Start>();
    if (!Started || (Started->Group != Holder && Started->Handle != Holder))
      continue;
    // A token that the task has by value stands for its source.
    const bool HasToken =
        Tokens.stops(Cancel.Path.top(), CallPath(At)) ||
        llvm::any_of(In.statementBefore(At.Id), [&](Point Each) {
          return Each.is<Copy>() && Each.as<Copy>()->Type == Shape::Object &&
                 Each.as<Copy>()->Source == Cancel.Object;
        });
    for (const Occurrence &Each : Loops.within(In, Started->Body))
      if ((Each.Object ? Each.Object : Holder) == Cancel.Object ||
          (HasToken && Each.Object.isInFrame() && Each.Object.parent()))
        return Each.Path;
  }
  return {};
}

CallPath Joins::findMemberLoop(Place Group, Place Source) {
  for (const Flow *User : Index.usersOf(Index.memberOf(Group)))
    for (const Point At : User->points()) {
      const Apply *Entered = At.applies(FunctionRole::Enter);
      const auto *Started = At.as<Start>();
      Place Own = Entered   ? Entered->Subject
                  : Started ? Started->Group
                            : Place();
      // A handle is started in a temporary, and then assigned to its member.
      if (Started && !Own)
        for (const Point Next : User->points({At.Id, User->whole().End}))
          if (const auto *Moved = Next.as<Move>();
              Moved && Moved->Source == (Own ? Own : Started->Handle))
            Own = Moved->Dest;
      if (!isMember(Own, Index.memberOf(Group)))
        continue;
      for (const Occurrence &Each : Loops.within(
               *User, Started ? Started->Body : Span{At.Id, User->whole().End}))
        if (Each.Object
                ? Each.Object.isWithin(ownerOf(Own)) &&
                      Each.Object.rebase(ownerOf(Own), ownerOf(Group)) == Source
                : Source == Group)
          return Each.Path;
    }
  return {};
}

/// Whether another function cancels \p Source too, and so may have run first.
bool Joins::hasOtherCancel(Place Source, const Occurrence &Cancel) {
  const Place Member = Index.memberOf(Source);
  for (const Flow *User : Index.usersOf(Member))
    if (!isSetUp(User->Graph))
      for (const Occurrence &Each : Cancels.within(*User, User->whole()))
        if (isMember(Each.Object, Member) &&
            Each.Path.leaf().function().Home !=
                Cancel.Path.leaf().function().Home)
          return true;
  return false;
}

void Joins::check(Point Join, Place Holder, Findings &Found) {
  const Flow &In = *Join.In;
  Occurrences::List Later = Cancels.within(In, {Join.Id, In.whole().End});
  if (Later.empty() || mayGiveUp(CallPath(Join)))
    return;
  const Occurrences::List Earlier = Cancels.within(In, {0, Join.Id});
  const llvm::BitVector Follows = In.reachableFrom(Join.Id);
  for (const Occurrence &Cancel : Later) {
    // Any cancellation before the join may be what ends the work.
    if (!Cancel.Object || !Follows[Cancel.Path.top().Id] ||
        Cancel.Path.top().node().TaskDepth != 0 ||
        llvm::any_of(Earlier, [&](const Occurrence &Each) {
          return Each.Object == Cancel.Object || Each.Object == Holder;
        }))
      continue;
    CallPath Round = findLocalLoop(In, Holder, Cancel);
    if (!Round && ownerOf(Holder) && !hasOtherCancel(Cancel.Object, Cancel))
      Round = findMemberLoop(Holder, Cancel.Object);
    if (!Round ||
        llvm::any_of(Cancels.within(*Round.leaf().In, Round.leaf().In->whole()),
                     [&](const Occurrence &Own) {
                       return isMember(Own.Object,
                                       Index.memberOf(Cancel.Object));
                     }))
      continue;
    const std::string Source =
        quoted(In.Graph.spell(Cancel.Object), "its source");
    Finding &Result = Found.emplace_back(
        Join.node().At, "this waits for " +
                            quoted(In.Graph.spell(Holder), "work") +
                            " before the cancellation that its work needs");
    Result.note(Round.trail(), "this loop ends only through " + Source);
    Result.note(Cancel.Path.trail(), "that happens here, after the wait");
    Result.advise({}, "cancel first, and then wait");
    return;
  }
}

void checkJoins(Core &Facts, ClassIndex &Index, Findings &Found) {
  Joins Waits(Facts, Index);
  for (const Flow *In : Facts.ownFlows())
    for (const Point At : In->points()) {
      const auto *Reaped = At.as<Reap>();
      const auto *Polled = At.as<Poll>();
      if (At.node().TaskDepth != 0)
        continue;
      if (Reaped && Reaped->Waits && Reaped->Group)
        Waits.check(At, Reaped->Group, Found);
      else if (Polled && !Polled->IsRaced && Polled->Holder &&
               (ownerOf(Polled->Holder) ||
                !Polled->Holder.root().name().empty()))
        Waits.check(At, Polled->Holder, Found);
    }
}

} // namespace awaitlint
