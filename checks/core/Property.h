//===--- Property.h - The analysis of one check -----------------*- C++ -*-===//
//
// A check follows one mark at a time: a lock that is held, a task that has been
// used up. It says which actions make a mark and what each action does to one.
// The solver carries the mark along paths and through calls.
//
//===----------------------------------------------------------------------===//

#ifndef AWAITLINT_CHECKS_CORE_PROPERTY_H
#define AWAITLINT_CHECKS_CORE_PROPERTY_H

#include "checks/core/Solver.h"
#include "checks/graph/Print.h"

namespace awaitlint {

/// \p Mark is an ordered aggregate. Its places are renamed in calls, and it
/// ends when the first of them has no name any more.
template <typename Mark> class Property : private Tracker {
public:
  /// A path from the birth of a mark to its report.
  struct Hazard {
    CallPath Birth;
    CallPath Where;
    /// The last point on the way that the check noted, if any.
    CallPath Milestone;
    /// The mark in the names of Birth's leaf, and of Where's.
    Mark Born;
    Mark Reported;
    /// The part of Where that lies in the function with both its ends, and the
    /// mark as it came there.
    CallPath Arrival;
    Mark Arriving;
    /// Its paths start in a task that the function only spawns.
    bool IsInTask = false;

    /// How the source spells a place of the mark, if it does.
    std::string spell(Place Mark::*Member) const {
      const std::string Name = Arrival.spell(Arriving.*Member);
      return Name.empty() ? Where.spell(Reported.*Member) : Name;
    }
  };

  /// Those that come together in \p In, and that scalars allow.
  const std::vector<Hazard> &hazardsOf(const Flow &In) {
    const auto [Slot, IsNew] = Hazards.try_emplace(&In);
    if (IsNew && Facts.hasBelow(In, Is.Births))
      Slot->second = findHazards(In);
    return Slot->second;
  }

  std::vector<Hazard> hazards() {
    std::vector<Hazard> All;
    for (const Flow *Each : Facts.ownFlows())
      llvm::append_range(All, hazardsOf(*Each));
    return All;
  }

  Solver &solver() { return Engine; }
  const Mark &markOf(MarkId Id) const { return *Marks[Id - FirstMark]; }

protected:
  using Tracker::Traits;

  /// Takes what an action makes of a mark. A mark that isn't added ends.
  class Output {
  public:
    Output(Property &Owner, Transition &Done) : Owner(Owner), Done(Done) {}
    void add(const Mark &Next) {
      if (const std::optional<MarkId> Id = Owner.internIfNamed(Next))
        Done.Next.push_back(*Id);
    }
    void report(const Mark &Found) {
      Done.Reported.push_back(Owner.intern(Found));
    }
    /// Ends the paths that test \p Answer, which may rule the mark out.
    void doubt(Place Answer) { Done.Doubted = Answer; }
    void noteMilestone() { Done.IsMilestone = true; }
    /// Null in a callee that the mark was carried into.
    const CallPath *birth() const { return Done.Birth; }

  private:
    Property &Owner;
    Transition &Done;
  };

  Property(Core &Facts, const Traits &Is)
      : Tracker(Is), Facts(Facts), Engine(Facts, *this) {}

  /// Adds the marks that \p At makes, or reports one at once.
  virtual void begin(Point At, Output &Out) = 0;
  /// At a call, what is added then goes through the callee.
  virtual void transfer(Point At, Mark Now, Output &Out) = 0;
  /// Whether a callee concerns the mark even if it mentions none of its places.
  virtual bool concerns(Point, const Mark &) { return false; }

  Core &Facts;

private:
  MarkId intern(const Mark &Value) {
    // Most actions leave a mark as it is.
    if (Latest >= FirstMark && markOf(Latest) == Value)
      return Latest;
    const auto [Slot, IsNew] = Ids.try_emplace(Value, FirstMark + Marks.size());
    if (IsNew)
      Marks.push_back(&Slot->first);
    return Slot->second;
  }
  std::optional<MarkId> internIfNamed(const Mark &Value) {
    return std::get<0>(tieMembers(Value)) ? std::optional(intern(Value))
                                          : std::nullopt;
  }

  void beginAt(Point At, Transition &Done) final {
    Output Out(*this, Done);
    begin(At, Out);
  }
  void carry(Point At, MarkId Id, Transition &Done) final {
    Output Out(*this, Done);
    Latest = Id;
    transfer(At, markOf(Id), Out);
  }
  bool isCarriedInto(Point Call, MarkId Id) final {
    return concerns(Call, markOf(Id));
  }
  Places placesOf(MarkId Id) final {
    Places Named;
    forEachMember<Place>(markOf(Id), [&](Place At) { Named.push_back(At); });
    return Named;
  }
  void print(MarkId Id, llvm::raw_ostream &OS) final {
    printMembers(OS, markOf(Id));
  }

  std::optional<MarkId> rename(MarkId Id,
                               llvm::function_ref<Place(Place)> NewName) final {
    Mark Renamed = markOf(Id);
    forEachMember<Place>(Renamed,
                         [&](Place &At) { At = At ? NewName(At) : At; });
    return internIfNamed(Renamed);
  }

  std::vector<Hazard> findHazards(const Flow &In);
  void liftHazards(Point Call, std::vector<Hazard> &Found);

  Solver Engine;
  std::map<Mark, MarkId> Ids;
  std::vector<const Mark *> Marks;
  MarkId Latest = Unborn;
  std::map<const Flow *, std::vector<Hazard>> Hazards;
};

template <typename Mark>
auto Property<Mark>::findHazards(const Flow &In) -> std::vector<Hazard> {
  std::vector<Hazard> Found;
  for (const auto &[From, Cheap] : Engine.candidatesOf(In))
    if (!Cheap.Reports.empty())
      for (const Outcome::Report &Each : Engine.replay(From).Reports)
        Found.push_back({From.Path, Each.Where, Each.Milestone,
                         markOf(From.Mark.value_or(Each.Reported)),
                         markOf(Each.Reported), CallPath(Each.Where.top()),
                         markOf(Each.Arriving)});
  for (const Point At : In.points())
    if (At.is<action::Invoke>() && !At.node().IsInPreview)
      liftHazards(At, Found);
  return Found;
}

/// Adds the hazards that the callee has only with what \p Call gives it.
template <typename Mark>
void Property<Mark>::liftHazards(Point Call, std::vector<Hazard> &Found) {
  const Flow &Callee = *Call.as<action::Invoke>()->Callee;
  if (&Callee == Callee.Generic)
    return;
  const auto EventsOf = [](const Hazard &Each) {
    return std::pair(Each.Birth.top().node().Event,
                     Each.Where.top().node().Event);
  };
  std::set<std::pair<unsigned, unsigned>> Seen;
  for (const Hazard &Each : hazardsOf(*Callee.Generic))
    Seen.insert(EventsOf(Each));
  std::set<std::tuple<const Node *, const Node *, Mark>> Lifted;
  for (Hazard Each : hazardsOf(Callee)) {
    if ((!Each.IsInTask && Seen.contains(EventsOf(Each))) ||
        !Lifted
             .emplace(&Each.Birth.leaf().node(), &Each.Where.leaf().node(),
                      Each.Reported)
             .second)
      continue;
    Each.IsInTask |= Call.node().TaskDepth != 0 &&
                     !Callee.Graph.IsInDependency && !Callee.Graph.IsRoutine;
    for (CallPath *Path :
         {&Each.Birth, &Each.Where, &Each.Milestone, &Each.Arrival})
      if (*Path && !Each.IsInTask)
        *Path = CallPath(Call, *Path);
    Found.push_back(std::move(Each));
  }
}

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_CORE_PROPERTY_H
