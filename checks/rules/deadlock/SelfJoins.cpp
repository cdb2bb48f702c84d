//===--- SelfJoins.cpp - A task waits for its own group -------------------===//

#include "checks/core/Concurrency.h"
#include "checks/core/Property.h"
#include "checks/rules/deadlock/Deadlock.h"

namespace awaitlint {

using namespace action;

namespace {

struct Membership {
  Place Group;
  /// What keeps the task in the group. Nowhere if it was spawned there.
  Place Holder;
  auto operator<=>(const Membership &) const = default;
};

class Memberships final : public Property<Membership> {
public:
  explicit Memberships(Core &Facts)
      : Property(
            Facts,
            {.Births = kindsOf<BeginTask, Apply>(),
             .Changes = kindsOf<Reap, External, Apply, Move, End, Escape>()}) {}

private:
  void begin(Point At, Output &Out) override;
  void transfer(Point At, Membership Now, Output &Out) override;
};

} // namespace

void Memberships::begin(Point At, Output &Out) {
  if (const Apply *Entered = At.applies(FunctionRole::Enter);
      Entered && Entered->Dest &&
      At.event().as<event::Call>()->Type != Shape::Scalar)
    Out.add({Entered->Subject, Entered->Dest});
  if (At.is<BeginTask>())
    if (const std::optional<Point> Spawn = startOf(At))
      Out.add({Spawn->as<Start>()->Group, Facts.nowhere()});
}

/// Whether \p At may give up the place in a group that \p Holder keeps.
static bool mayLeave(Point At, Place Holder) {
  const auto *Call = At.event().as<event::Call>();
  if (!At.is<External, Apply, Escape, Store>() ||
      (Call && Call->Dest == Holder))
    return false;
  bool Touches = false;
  forEachOperand(At.action(),
                 [&](Place Each) { Touches |= Each.overlaps(Holder); });
  return Touches;
}

void Memberships::transfer(Point At, Membership Now, Output &Out) {
  if (const auto *Reaped = At.as<Reap>(); Reaped && Reaped->Waits &&
                                          !Reaped->TakesOne &&
                                          Reaped->Group == Now.Group)
    return Out.report(Now);
  // The group may pass to another name, and a new one take its place.
  const auto *Moved = At.as<Move>();
  if (At.is<BeginTask>() || mayLeave(At, Now.Holder) ||
      (Moved &&
       (Now.Group.isWithin(Moved->Source) || Now.Group.isWithin(Moved->Dest))))
    return;
  if (const Place Holder = followValue(Now.Holder, At.action()))
    Out.add({followObject(Now.Group, At.action()), Holder});
}

void checkSelfJoins(Core &Facts, Findings &Found) {
  for (const Memberships::Hazard &Each : Memberships(Facts).hazards()) {
    if (mayGiveUp(Each.Where))
      continue;
    const Trail At = Each.Where.trail().asWritten();
    Finding &Result = Found.emplace_back(
        At, "this task waits for all the work in " +
                quoted(Each.spell(&Membership::Group), "a group") +
                ", of which it is a part");
    if (At.next() && !At.last().function().IsRoutine)
      Result.note(At, "it waits here");
    Result.note(Each.Birth.top().node().At.loc(), "it becomes a part here");
    Result.advise({}, "leave the group first, or ask its owner to do the wait");
  }
}

} // namespace awaitlint
