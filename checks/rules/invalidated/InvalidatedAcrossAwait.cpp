//===--- InvalidatedAcrossAwait.cpp - A member changes meanwhile ----------===//

#include "checks/core/Concurrency.h"
#include "checks/core/Property.h"
#include "checks/rules/Rules.h"
#include "checks/rules/invalidated/Rivals.h"

namespace awaitlint {

using namespace action;

/// How many callers up a parameter is followed to the member that it stands
/// for.
static constexpr unsigned MaxCallerDepth = 2;

namespace {

enum class Form : uint8_t {
  /// The loop whose round the mark was born in.
  Loop,
  Iterator,
  Reference,
  /// To what an element owns on the heap, which stays when the element moves.
  Indirect,
  View,
  /// A pointer or an optional that was found to hold something.
  Tested,
};

struct Reliance {
  /// The element or the view. For the other forms it is Shared.
  Place Item;
  /// The container or the pointer that another task may change.
  Place Shared;
  Form How = Form::Reference;
  bool IsStale = false;
  auto operator<=>(const Reliance &) const = default;
};

class Reliances final : public Property<Reliance> {
public:
  explicit Reliances(Core &Facts)
      : Property(Facts, {.Births = kindsOf<Pick, Address, Test>(),
                         .Changes = kindsOf<Use, Test, Copy, Move, End>(),
                         .Trust = Flags::MayChange,
                         .EntersTasks = true}) {}

private:
  void begin(Point At, Output &Out) override;
  void transfer(Point At, Reliance Now, Output &Out) override;
  bool concerns(Point Call, const Reliance &Now) override {
    return !Now.IsStale && Call.suspends();
  }
  void followLoop(Point At, Reliance Now, Output &Out);
  void followPointer(Point At, Reliance Now, Output &Out);
  void followItem(Point At, Reliance Now, Output &Out);
};

} // namespace

/// Whether the function goes on from \p At to reset \p Pointer, and so counts
/// on being the last to use its object.
static bool emptiesItself(Point At, Place Pointer) {
  return llvm::any_of(
      At.In->points({At.Id, At.In->whole().End}), [&](Point Later) {
        return Later.is<End>() && Later.as<End>()->Whole == Pointer;
      });
}

void Reliances::begin(Point At, Output &Out) {
  if (const auto *Picked = At.as<Pick>()) {
    if (!Picked->Keeps || Picked->Container.isInFrame())
      return;
    if (Picked->How == event::Lookup::Round)
      Out.add({Picked->Container, Picked->Container, Form::Loop});
    Out.add({Picked->Dest, Picked->Container,
             Picked->How == event::Lookup::Iterator ? Form::Iterator
                                                    : Form::Reference});
  } else if (const auto *Taken = At.as<Address>()) {
    // A second Address only says in which container the target lies.
    if (const auto *Written = At.event().as<event::Address>();
        Written && Written->IsView && ownerOf(Taken->Target) &&
        !(Point{At.In, At.Id - 1}.is<Address>() &&
          At.In->Nodes[At.Id - 1].Event == At.node().Event))
      Out.add({Taken->Dest, Taken->Target, Form::View});
  } else if (const Test &Tested = *At.as<Test>();
             Tested.Holds == Relation::NE && Tested.Value == 0 &&
             !Tested.Right && ownerOf(Tested.Left) &&
             At.function().IsCoroutine && !emptiesItself(At, Tested.Left) &&
             llvm::any_of(At.In->points({At.Id, At.In->whole().End}),
                          [&](Point Later) {
                            return llvm::is_contained(
                                followedBy(Later.action()), Tested.Left);
                          })) {
    Out.add({Tested.Left, Tested.Left, Form::Tested});
  }
}

void Reliances::followLoop(Point At, Reliance Now, Output &Out) {
  if (const CallPath *Birth = Out.birth()) {
    const unsigned Start = Birth->top().node().Event;
    const Loop *Round = At.function().loopAround(Start, Start);
    if (Birth->inner() || !Round || At.is<BeginTask>() ||
        !Round->Whole.contains(At.node().Event))
      return;
    if (const auto *Back = At.as<Repeat>();
        Back && &At.function().Loops[Back->Loop] == Round)
      return Now.IsStale ? Out.report(Now) : void();
  }
  Out.add(Now);
}

void Reliances::followPointer(Point At, Reliance Now, Output &Out) {
  // What is awaited through the pointer has got its object already.
  if (Now.IsStale && llvm::is_contained(followedBy(At.action()), Now.Item) &&
      !At.event().as<event::Await>())
    return Out.report(Now);
  const auto *Ended = At.as<End>();
  if ((At.is<Test, Move>() && mentions(At.action(), Now.Item)) ||
      (Ended && Ended->covers(Now.Item)) || (At.is<Exit>() && Out.birth()))
    return;
  Out.add(Now);
}

/// The form in which \p At uses the item of \p Now, if it does.
static std::optional<Form> useOf(Point At, const Reliance &Now) {
  const auto *Used = At.as<Use>();
  // An operation is told when the object that it waits on ends.
  // One that moves no bytes only passes a pointer on, and a buffered one refers
  // to the container itself.
  const Operation *Awaited = Used ? At.operation() : nullptr;
  if (!Used || At.isPresumedUse() ||
      (Awaited &&
       (!Used->Pointer || Awaited->Entry->Grade <= CancelGrade::Buffered ||
        Awaited->Entry->Takes != Unit::None)))
    return std::nullopt;
  if (Now.How == Form::View)
    return Used->Pointer == Now.Item &&
                   (Awaited || Now.Item.hasRoot(PathStep::Local))
               ? std::optional(Form::View)
               : std::nullopt;
  if (Now.How == Form::Iterator && Used->Pointer &&
      Used->Pointer == Now.Item.parent())
    return Form::Iterator;
  if (!Used->Object.isWithin(Now.Item) ||
      Used->Object.derefs() != Now.Item.derefs())
    return std::nullopt;
  return Now.How == Form::Indirect || isIndirectPart(Used->Object, Now.Item)
             ? Form::Indirect
             : Form::Reference;
}

void Reliances::followItem(Point At, Reliance Now, Output &Out) {
  if (const std::optional<Form> How = useOf(At, Now); How && Now.IsStale) {
    Now.How = *How;
    return Out.report(Now);
  }
  // The code asks whether its element is still there.
  if (Now.IsStale && At.is<Measure, External>() &&
      mentions(At.action(), Now.Shared))
    return;
  if (const auto *Shared = At.as<Share>(); Shared && Shared->Object == Now.Item)
    return;
  const auto AddAs = [&](Place Item, Form How) {
    Out.add({Item, Now.Shared, How, Now.IsStale});
  };
  if (const auto *Copied = At.as<Copy>();
      Copied && Now.Item.isWithin(Copied->Source) &&
      (Now.How == Form::View ||
       (Now.How == Form::Iterator && Now.Item != Copied->Source)))
    AddAs(Now.Item.rebase(Copied->Source, Copied->Dest), Now.How);
  // A reference to a part of the element outlasts the name of the whole.
  if (const auto *Ended = At.as<End>(); Ended && Now.How != Form::View)
    for (const Renaming &Each : Ended->Renamings)
      if (Each.From != Now.Item && Each.From.isWithin(Now.Item) &&
          Each.From.derefs() == Now.Item.derefs())
        AddAs(Ended->survivor(Each.From), isIndirectPart(Each.From, Now.Item)
                                              ? Form::Indirect
                                              : Form::Reference);
  const auto *Ended = At.as<End>();
  // An element stays where it is when it is assigned to or moved from.
  const bool Stays =
      Now.How != Form::View &&
      (At.is<Step, Forget>() || (Ended && Ended->Whole == Now.Item));
  Now.Shared = followObject(Now.Shared, At.action());
  if (Now.Shared)
    AddAs(Stays                   ? Now.Item
          : Now.How == Form::View ? followValue(Now.Item, At.action())
          : At.is<Move>() && At.as<Move>()->Source == Now.Item
              ? Now.Item
              : followObject(Now.Item, At.action()),
          Now.How);
}

/// Whether the task that begins at \p At is a continuation or an eager call
/// that is waited for, and so a part of the task that starts it.
static bool goesOnIn(Point At) {
  const std::optional<Point> Started = startOf(At);
  return Started &&
         (!Started->as<Start>()->Site->Entry || Started->as<Start>()->Handle) &&
         (!isAbandoned(*Started) ||
          llvm::any_of(At.In->points(Started->as<Start>()->Body),
                       [](Point Each) {
                         return Each.is<Invoke>() &&
                                Each.as<Invoke>()->Callee->Graph.IsRoutine;
                       }));
}

void Reliances::transfer(Point At, Reliance Now, Output &Out) {
  if (At.is<BeginTask>() && (Now.How == Form::Tested || !goesOnIn(At)))
    return;
  if (!Now.IsStale && At.suspendsWithout(Now.Item)) {
    Now.IsStale = true;
    Out.noteMilestone();
  }
  if (Now.How == Form::Loop)
    followLoop(At, Now, Out);
  else if (Now.How == Form::Tested)
    followPointer(At, Now, Out);
  else
    followItem(At, Now, Out);
}

using StaleUse = Reliances::Hazard;

static bool harms(const StaleUse &Found, ChangeKind Done) {
  const Form How = Found.Reported.How;
  if (How == Form::Tested)
    return Done == ChangeKind::Reset;
  if (Done == ChangeKind::Overwrite)
    return How == Form::Indirect;
  if (Done != ChangeKind::Insertion || How == Form::View)
    return true;
  const Stability Keeps = *Found.Birth.leaf().as<Pick>()->Keeps;
  return How == Form::Reference
             ? Keeps == Stability::Nothing
             : How != Form::Indirect && Keeps != Stability::Iterators;
}

/// Whether \p In reaches \p At through `this`, or it is a global.
static bool isOfThis(const Function &In, Place At) {
  if (At.hasGlobalRoot())
    return true;
  if (!At.hasRoot(PathStep::Outer) || At.root().number() != In.ClosureParam)
    return false;
  while (In.IsLambda && At.parent() && At.parent().parent())
    At = At.parent();
  return !In.IsLambda || At.name() == "this";
}

/// Finds who changes what \p Found relies on. If that is a parameter, the paths
/// are carried on to a caller that passes a member.
static const Change *findRival(Core &Facts, Rivals &Others, StaleUse &Found,
                               unsigned Depth = 0) {
  const Place Shared = Found.Birth.lift(Found.Born.Shared);
  // An object that is only passed in may be a value that was built for this
  // call. It counts if the reader looks into it itself, and others erase.
  const bool IsOwn = isOfThis(Found.Birth.top().function(), Shared);
  if (IsOwn || !Found.Birth.inner())
    if (const Change *Rival = Others.find(
            Shared, Found.Milestone, Found.Where, [&](ChangeKind Done) {
              return harms(Found, Done) &&
                     (IsOwn || Done != ChangeKind::Insertion);
            }))
      return Rival;
  if (IsOwn || Depth == MaxCallerDepth || !Shared.hasRoot(PathStep::Outer))
    return nullptr;
  for (const Point Call : Facts.callersOf(*Found.Birth.top().In)) {
    StaleUse Lifted = Found;
    for (CallPath *Path : {&Lifted.Birth, &Lifted.Milestone, &Lifted.Where})
      *Path = CallPath(Call, *Path);
    if (const Change *Rival = findRival(Facts, Others, Lifted, Depth + 1)) {
      Found = Lifted;
      return Rival;
    }
  }
  return nullptr;
}

static Finding describe(const StaleUse &Found, const Change &Rival) {
  const Trail At = Found.Where.trail().inContinuation();
  const Form How = Found.Reported.How;
  const std::string Name =
      quoted(Found.Birth.spell(Found.Born.Shared), "a container");
  const std::string What = How == Form::Iterator ? "an iterator into "
                           : How == Form::View   ? "a view of "
                                                 : "a reference into ";
  Finding Result(
      At, How == Form::Loop ? "this loop over " + Name +
                                  " goes on after a suspension, during which "
                                  "another task can invalidate its iterator"
          : How == Form::Tested
              ? Name + " is followed after a suspension, during which another "
                       "task can reset it"
              : What + Name +
                    " is used after a suspension, during which another task "
                    "can invalidate it");
  if (At.next() && !At.last().function().IsRoutine)
    Result.note(At, How == Form::Loop ? "the loop is here" : "it is used here");
  if (How != Form::Loop)
    Result.note(Found.Birth.trail(),
                How == Form::Tested ? "it is tested here" : "it is taken here");
  if (!Found.Milestone.top().function().IsRoutine)
    Result.note(Found.Milestone.top().event().Loc, "the task suspends here");
  Result.note(Rival.Path.trail(),
              quoted(Rival.Path.top().function().IsLambda
                         ? ""
                         : Rival.Path.top().function().Name,
                     "a lambda") +
                  (Rival.How == ChangeKind::Insertion ? " adds to it here"
                   : Rival.How == ChangeKind::Overwrite
                       ? " replaces an element here"
                   : Rival.How == ChangeKind::Removal ? " erases from it here"
                   : How == Form::Tested              ? " resets it here"
                                                      : " replaces it here"));
  Result.advise({}, How == Form::Loop ? "loop over a copy, or take an async "
                                        "lock that every writer takes too"
                    : How == Form::Tested
                        ? "test it again after the await, or keep a share of "
                          "its object in a local"
                        : "copy what is needed before the await, or look it up "
                          "again afterwards");
  return Result;
}

Findings checkInvalidatedAcrossAwait(Core &Facts) {
  Reliances Marks(Facts);
  Rivals Others(Facts);
  std::vector<StaleUse> Uses = Marks.hazards();
  // One finding stands for all that follow from one lookup: the loop, or else
  // the first use.
  llvm::sort(Uses, [](const StaleUse &Left, const StaleUse &Right) {
    return std::pair(Left.Reported.How != Form::Loop, Left.Where.top().Id) <
           std::pair(Right.Reported.How != Form::Loop, Right.Where.top().Id);
  });
  llvm::DenseSet<const Event *> Reported;
  Findings Found;
  for (StaleUse &Each : Uses) {
    const Event *Lookup = &Each.Birth.top().event();
    if (!Each.Milestone || Reported.contains(Lookup))
      continue;
    if (const Change *Rival = findRival(Facts, Others, Each)) {
      Reported.insert(Lookup);
      Found.push_back(describe(Each, *Rival));
    }
  }
  return Found;
}

} // namespace awaitlint
