//===--- ClassIndex.cpp - What other functions do to a member -------------===//

#include "checks/core/ClassIndex.h"

namespace awaitlint {

using namespace action;

static bool isGlobal(Place At) {
  return At.hasGlobalRoot() && At.derefs() == 0;
}

Place ownerOf(Place At) {
  Place Member;
  for (; At && (At.step() == PathStep::Field || At.step() == PathStep::Content);
       At = At.parent())
    if (At.step() == PathStep::Field)
      Member = At;
  return Member && !Member.isInFrame() && !Member.hasRoot(PathStep::Result)
             ? Member.parent()
             : Place();
}

/// The same as ownerOf, but also for what lies in an element of a member.
static Place outermostOwnerOf(Place At) {
  for (Place Part = At; Part && Part.step() != PathStep::Deref;
       Part = Part.parent())
    if (Part.step() == PathStep::Element)
      At = Part.parent();
  return ownerOf(At);
}

Place nameInContainer(Point At, Place Object) {
  const auto SetsSamePointer = [](Point One, NodeId Other) {
    const auto *Second = Point{One.In, Other}.as<Address>();
    return Second && Second->Dest == One.as<Address>()->Dest;
  };
  for (; At.Id != 0 && Object.hasRoot(PathStep::Local) && Object.derefs() != 0;
       --At.Id) {
    const auto *Picked = At.as<Pick>();
    const auto *Moved = At.as<Move>();
    const auto *Taken = At.as<Address>();
    if (Picked && Object.isWithin(Picked->Dest))
      Object = Object.rebase(Picked->Dest, Picked->Container.element());
    else if (Moved && Object.isWithin(Moved->Dest))
      Object = Object.rebase(Moved->Dest, Moved->Source);
    // Of two addresses, the first is the element and the second its container.
    else if (Taken && Object.isWithin(Taken->Dest.deref()) &&
             !SetsSamePointer(At, At.Id - 1))
      Object =
          Object.rebase(Taken->Dest.deref(), SetsSamePointer(At, At.Id + 1)
                                                 ? Taken->Target
                                                 : Taken->Target.element());
  }
  // A map's subscript gives the second half of what its iterator gives.
  for (Place Part = Object; Part && Part.parent(); Part = Part.parent())
    if (Part.parent().step() == PathStep::Element &&
        Part == Part.parent().index(1))
      Object = Object.rebase(Part, Part.parent());
  const Place Owner = outermostOwnerOf(Object);
  return Owner && Owner != ownerOf(Object) ? Object : Place();
}

bool isMember(Place At, Place Member) {
  if (!Member || isGlobal(Member))
    return At && At == Member;
  if (!outermostOwnerOf(At))
    return false;
  for (; Member.parent(); Member = Member.parent(), At = At.parent())
    if (At.step() != Member.step() || At.number() != Member.number())
      return false;
  return true;
}

bool isSetUp(const Function &Graph) {
  static constexpr llvm::StringLiteral Names[] = {
      "init", "initialise", "initialize", "set_up", "setup", "start"};
  return Graph.Access == MemberAccess::Special ||
         llvm::any_of(Names, [&](llvm::StringRef Each) {
           return Each.equals_insensitive(Graph.Name);
         });
}

/// The move by which the assignment that begins at \p At writes its value. A
/// `delete` and a `clear` have none.
static const event::Move *writeOf(Point At) {
  const std::vector<Event> &Events = At.function().Events;
  const unsigned Next = At.node().Event + 1;
  return Next < Events.size() ? Events[Next].as<event::Move>() : nullptr;
}

/// Whether \p Value was made 0 or empty in the statement of \p At.
static bool isNothing(Point At, Place Value) {
  for (const Point Each : At.In->statementBefore(At.Id)) {
    if (const auto *Set = Each.as<Assign>(); Set && Set->Dest == Value)
      return Set->Value == 0;
    if (const auto *Moved = Each.as<Move>(); Moved && Moved->Dest == Value)
      Value = Moved->Source;
  }
  return false;
}

static void selectChange(Point At, Occurrences::List &Found) {
  const auto Add = [&](Place Object, ChangeKind How) {
    for (const Place Name : {Object, nameInContainer(At, Object)})
      if (outermostOwnerOf(Name) || isGlobal(Name))
        Found.push_back({CallPath(At), Name, {}, static_cast<uintptr_t>(How)});
  };
  if (const auto *Stored = At.as<Store>())
    Add(Stored->Container,
        Stored->Overwrites ? ChangeKind::Overwrite : ChangeKind::Insertion);
  else if (const auto *Picked = At.as<Pick>();
           Picked && Picked->How == event::Lookup::Insertion)
    Add(Picked->Container, ChangeKind::Insertion);
  else if (const auto *Resized = At.as<Clamp>(); Resized && Resized->Bound)
    Add(Resized->Dest, ChangeKind::Insertion);
  else if (const auto *Stepped = At.as<Step>();
           Stepped && !Stepped->IsNumber && Stepped->By < 0)
    Add(Stepped->Counter, ChangeKind::Removal);
  else if (const auto *Moved = At.as<Move>())
    Add(Moved->Source, ChangeKind::Reset);
  const auto *Ended = At.as<End>();
  if (!Ended || Ended->How < Ending::Value || Ended->Whole.isInFrame())
    return;
  const event::Move *Written = writeOf(At);
  if (!Written && Ended->How == Ending::Reset)
    Add(Ended->Whole, ChangeKind::Removal);
  else if (!Written && Ended->Whole.step() == PathStep::Deref)
    Add(Ended->Whole.parent(), ChangeKind::Reset);
  else
    Add(Ended->Whole, Written && isNothing(At, Written->Source)
                          ? ChangeKind::Reset
                          : ChangeKind::Replacement);
}

ClassIndex::ClassIndex(Core &Facts)
    : Facts(Facts),
      Changes(Facts, kindsOf<Store, Pick, Clamp, Step, Move, End>(),
              selectChange, {.EntersTasks = true}) {}

Place ClassIndex::memberOf(Place At) {
  if (isGlobal(At))
    return At;
  const Place Owner = outermostOwnerOf(At);
  return Owner ? At.rebase(Owner, Facts.nowhere()) : Place();
}

std::vector<const Flow *> ClassIndex::flowsUnder(unsigned Number) {
  std::vector<const Flow *> Found;
  for (const Mention &Each : Facts.All.functions().mentionsOf(Number))
    if (const Flow *Listed =
            Each.Holder == 0 ? Facts.All.get(Each.By) : nullptr)
      Found.push_back(Listed);
  return Found;
}

std::vector<const Flow *> ClassIndex::usersOf(Place Member) {
  if (!Member)
    return {};
  while (Member.parent() &&
         (isGlobal(Member) || Member.parent() != Facts.nowhere()))
    Member = Member.parent();
  return flowsUnder(Member.number());
}

std::vector<const Flow *> ClassIndex::workersOf(unsigned Class) {
  return flowsUnder(Class);
}

std::vector<Change> ClassIndex::changesIn(const Flow &In, Span Nodes) {
  std::vector<Change> Found;
  for (Occurrence &Each : Changes.within(In, Nodes))
    Found.push_back({std::move(Each.Path), Each.Object,
                     static_cast<ChangeKind>(Each.Kind)});
  return Found;
}

/// Leaves what a lambda or a private member does to the callers that are listed
/// too, since they show what comes before it.
static void dropHelpers(std::vector<Change> &All) {
  llvm::DenseSet<const Function *> Called;
  for (const Change &Each : All)
    for (CallPath Rest = Each.Path; Rest.inner(); Rest = Rest.inner())
      if (Rest.top().as<Invoke>()->When != Occasion::Callback &&
          &Rest.inner().top().function() != &Each.Path.top().function())
        Called.insert(&Rest.inner().top().function());
  llvm::erase_if(All, [&](const Change &Each) {
    const Function &Top = Each.Path.top().function();
    return (Top.IsLambda || Top.Access == MemberAccess::Private) &&
           Called.contains(&Top);
  });
}

const std::vector<Change> &ClassIndex::changesOf(Place Member) {
  const auto [Slot, IsNew] = ByMember.try_emplace(Member);
  if (IsNew)
    for (const Flow *User : usersOf(Member))
      if (User->Graph.Access != MemberAccess::Special)
        for (Change &Each : changesIn(*User, User->whole()))
          if (isMember(Each.Object, Member))
            Slot->second.push_back(std::move(Each));
  if (IsNew)
    dropHelpers(Slot->second);
  return Slot->second;
}

std::vector<Change> ClassIndex::endingsOf(unsigned Class) {
  std::vector<Change> Found;
  for (const auto &[By, Holder] : Facts.All.functions().mentionsOf(Class)) {
    const Flow *User = Holder != 0 ? Facts.All.get(By) : nullptr;
    if (!User || User->Graph.Access == MemberAccess::Special)
      continue;
    for (Change &Each : changesIn(*User, User->whole()))
      // What is moved out of a member may live on.
      if (Each.Object.step() == PathStep::Field &&
          Each.Object.number() == Holder && !Each.Path.leaf().is<Move>() &&
          Each.How != ChangeKind::Insertion &&
          Each.How != ChangeKind::Replacement)
        Found.push_back(std::move(Each));
  }
  dropHelpers(Found);
  return Found;
}

} // namespace awaitlint
