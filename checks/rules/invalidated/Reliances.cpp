//===--- Reliances.cpp - What a task counts on to stay --------------------===//

#include "checks/rules/invalidated/Reliances.h"
#include "checks/core/ClassIndex.h"
#include "checks/core/Concurrency.h"

namespace awaitlint {

using namespace action;
using Form = RelianceForm;

Reliances::Reliances(Core &Facts)
    : Property(Facts, {.Births = kindsOf<Pick, Address, Test>(),
                       .Changes = kindsOf<Use, Test, Copy, Move, End>(),
                       .Trust = Flags::MayChange,
                       .EntersTasks = true}) {}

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
        Back && &At.function().Loops[Back->Loop] == Round) {
      if (Now.IsStale)
        Out.report(Now);
      return;
    }
  }
  Out.add(Now);
}

/// Whether \p At only stands for what a library may do with a pointer that it
/// is given, such as to print it.
static bool passesPointer(Point At) {
  const CallSite *Site = At.event().as<event::Call>() ? At.site() : nullptr;
  return Site && Site->Body == Visibility::Library && At.is<Use>() &&
         At.as<Use>()->Object && At.as<Use>()->Pointer &&
         llvm::any_of(
             llvm::drop_begin(Site->Arguments),
             [](const Argument &Each) { return Each.Type == Shape::Pointer; });
}

void Reliances::followPointer(Point At, Reliance Now, Output &Out) {
  // What is awaited through the pointer has got its object already.
  if (Now.IsStale && llvm::is_contained(followedBy(At.action()), Now.Item) &&
      !At.event().as<event::Await>() && !passesPointer(At))
    return Out.report(Now);
  const auto *Ended = At.as<End>();
  if ((At.is<Test, Move>() && mentions(At.action(), Now.Item)) ||
      (Ended && Ended->covers(Now.Item)) || (At.is<Exit>() && Out.birth()))
    return;
  Out.add(Now);
}

static bool isPartOf(Place Part, Place Whole) {
  return Part != Whole && Part.isWithin(Whole) &&
         Part.derefs() == Whole.derefs();
}

static Form formOfPart(Place Part, const Reliance &Now) {
  return Now.How == Form::Indirect || isIndirectPart(Part, Now.Item)
             ? Form::Indirect
             : Form::Reference;
}

/// The form in which \p At uses the item of \p Now, if it does.
static std::optional<Form> useOf(Point At, const Reliance &Now) {
  const auto *Used = At.as<Use>();
  // An operation is told when the object that it waits on ends. One that moves
  // no bytes only passes a pointer on, and a buffered one refers to the
  // container itself.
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
  return formOfPart(Used->Object, Now);
}

/// The name that the item of \p Now has after \p At.
static Place itemAfter(Point At, const Reliance &Now) {
  if (Now.How == Form::View)
    return followValue(Now.Item, At.action());
  // An element stays where it is when it is assigned to or moved from.
  const auto *Ended = At.as<End>();
  const auto *Moved = At.as<Move>();
  if (At.is<Step, Forget>() || (Ended && Ended->Whole == Now.Item) ||
      (Moved && Moved->Source == Now.Item))
    return Now.Item;
  return followObject(Now.Item, At.action());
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
      if (isPartOf(Each.From, Now.Item))
        AddAs(Ended->survivor(Each.From), formOfPart(Each.From, Now));
  Now.Shared = followObject(Now.Shared, At.action());
  if (Now.Shared)
    AddAs(itemAfter(At, Now), Now.How);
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
  // A callee that gets only a part of the element has no name for the whole.
  if (const auto *Call = At.as<Invoke>();
      Call && At.suspends() && Now.How != Form::Loop &&
      Now.How != Form::Tested && Now.How != Form::View)
    for (const Bindings::Pair &Each : Call->Names->pairs())
      if (isPartOf(Each.InCaller, Now.Item))
        Out.add({Each.InCaller, Now.Shared, formOfPart(Each.InCaller, Now),
                 Now.IsStale});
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

} // namespace awaitlint
