//===--- Gates.cpp - The gate that a class keeps its work in --------------===//

#include "checks/rules/lifetime/Gates.h"

namespace awaitlint {

using namespace action;

namespace {
enum Passage : uint8_t { Enters, Spawns, Closes };
} // namespace

static void selectPassage(Point At, Occurrences::List &Found) {
  if (const Apply *Done = At.applies(FunctionRole::Enter))
    Found.push_back({CallPath(At), Done->Subject, {}, Enters});
  else if (const auto *Started = At.as<Start>(); Started && Started->Group)
    // The caller waits for a task whose handle is returned or awaited.
    Found.push_back(
        {CallPath(At),
         Started->Group,
         {},
         At.In->isLiveAfter(Started->Handle, At.Id) ? Enters : Spawns});
  // The wait may be returned, or awaited later.
  else if (At.is<Address>() && At.site() &&
           At.site()->role() == FunctionRole::Reap)
    Found.push_back({CallPath(At), At.as<Address>()->Target, {}, Closes});
}

static void selectFollow(Point At, Occurrences::List &Found) {
  for (const Place Pointer : followedBy(At.action()))
    if (ownerOf(Pointer))
      Found.push_back({CallPath(At), Pointer});
}

static void selectGuard(Point At, Occurrences::List &Found) {
  const auto *Taken = At.as<Take>();
  if (At.applies(FunctionRole::Enter) || (Taken && Taken->What == Unit::Permit))
    Found.push_back({CallPath(At)});
}

Gates::Gates(Core &Facts, ClassIndex &Index)
    : Facts(Facts), Index(Index),
      Passages(Facts, kindsOf<Apply, Start, Address>(), selectPassage,
               {.EntersTasks = true}),
      Follows(Facts, kindsOf<Use, Address>(), selectFollow,
              {.EntersTasks = true}),
      Guards(Facts, kindsOf<Apply, Take>(), selectGuard,
             {.EntersTasks = true}) {}

bool Gates::isGuarded(const Flow &In, Span Nodes) {
  return !Guards.within(In, Nodes).empty();
}

std::optional<Gates::Habit> Gates::findHabit(unsigned Class) {
  const Place Self = Facts.places().root(PathStep::Outer, 0);
  const Place Result = Facts.places().root(PathStep::Result);
  std::vector<std::pair<const Flow *, Occurrences::List>> Members;
  Habit Found;
  for (const Flow *Each : Index.workersOf(Class))
    for (const Occurrence &One :
         Members.emplace_back(Each, Passages.within(*Each, Each->whole()))
             .second)
      if (One.Kind == Closes && One.Object && One.Object.parent() == Self) {
        Found.Gate = One.Object;
        Found.Closed = One.Path;
      }
  if (!Found.Gate)
    return std::nullopt;

  size_t Inside = 0;
  for (auto &[Member, Passed] : Members) {
    for (const Occurrence &Each : Passed)
      if (!Found.Entered && Each.Kind != Closes && Each.Object == Found.Gate)
        Found.Entered = Each.Path;
    const std::optional<Memory> &Known = Member->Outside.AtReturn;
    if (Member->Graph.Access != MemberAccess::Public ||
        isSetUp(Member->Graph) ||
        !(Member->Graph.IsCoroutine ||
          (Known && Known->has<fact::Task>(Result))))
      continue;
    llvm::erase_if(Passed, [&](const Occurrence &Each) {
      // A gate that only an awaited callee enters is left when that returns.
      const CallSite *Callee =
          Each.Path.inner() ? Each.Path.top().site() : nullptr;
      return Each.Object != Found.Gate ||
             (Each.Kind == Enters && Member->Graph.IsCoroutine && Callee &&
              Callee->Task && !Each.IsInTask);
    });
    if (Passed.empty()) {
      Found.Outside.push_back(&Member->Graph);
    } else if (Passed.front().Kind == Enters && !Passed.front().IsLate &&
               !Passed.front().IsInTask) {
      Found.Entered = Passed.front().Path;
      ++Inside;
    }
  }
  if (Inside < Found.Outside.size())
    Found.Outside.clear();
  return Found.Entered ? std::optional(Found) : std::nullopt;
}

const Gates::Habit *Gates::habitOf(unsigned Class) {
  const auto [Slot, IsNew] = Habits.try_emplace(Class);
  if (IsNew)
    Slot->second = findHabit(Class);
  return Slot->second ? &*Slot->second : nullptr;
}

const Gates::Habit *Gates::findBrokenHabit(const Function &Member) {
  const Habit *Known = habitOf(Member.Class);
  return Known && llvm::is_contained(Known->Outside, &Member) ? Known : nullptr;
}

CallPath Gates::findLateUse(Place Gate, Place Member) {
  const auto IsTested = [&](const Flow &In) {
    return llvm::any_of(In.points(), [&](Point At) {
      return At.is<Test>() && isMember(At.as<Test>()->Left, Member);
    });
  };
  for (const Flow *User : Index.usersOf(Gate))
    for (const Point At : User->points()) {
      const Apply *Entered = At.applies(FunctionRole::Enter);
      const auto *Started = At.as<Start>();
      if (!isMember(Entered   ? Entered->Subject
                    : Started ? Started->Group
                              : Place(),
                    Gate))
        continue;
      for (const Occurrence &Each : Follows.within(
               *User, Started ? Started->Body : Span{At.Id, User->whole().End}))
        if (Each.IsLate && isMember(Each.Object, Member) && !IsTested(*User) &&
            !IsTested(*Each.Path.leaf().In))
          return Each.Path;
    }
  return {};
}

void Gates::checkOrder(const Flow &In, Findings &Found) {
  std::set<Place> Closed;
  for (const Point At : In.points()) {
    const auto *Reaped = At.as<Reap>();
    const Place Gate = Reaped && Reaped->Waits && At.node().TaskDepth == 0
                           ? Index.memberOf(Reaped->Group)
                           : Place();
    if (!Gate || !Closed.insert(Gate).second)
      continue;
    for (const Change &Each : Index.changesIn(In, {0, At.Id})) {
      if (Each.How != ChangeKind::Reset ||
          ownerOf(Each.Object) != ownerOf(Reaped->Group) ||
          !In.reachableFrom(Each.Path.top().Id)[At.Id])
        continue;
      const CallPath Use = findLateUse(Gate, Index.memberOf(Each.Object));
      if (!Use)
        continue;
      const Trail Reset = Each.Path.trail().asWritten();
      const std::string Name = quoted(In.Graph.spell(Reaped->Group), "a gate");
      Finding &Result = Found.emplace_back(
          Reset, quoted(In.Graph.spell(Each.Object), "a member") +
                     " is emptied while the work in " + Name +
                     " can still use it");
      if (Reset.next())
        Result.note(Reset, "it is emptied here");
      Result.note(Use.trail(), "that work uses it here, after a suspension");
      Result.note(At.event().Loc, "the work is waited for only here");
      Result.advise({}, "wait for " + Name + " first");
    }
  }
}

} // namespace awaitlint
