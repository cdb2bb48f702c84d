//===--- Invoke.cpp - Calls of functions with a body ----------------------===//

#include "checks/core/resolve/Invoke.h"
#include "checks/core/resolve/Values.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace awaitlint {

namespace {

/// Names the caller's objects for a callee, and picks the facts that it needs.
class Binder {
public:
  Binder(FlowWriter &W, const Flow &Generic, bool Specialises)
      : W(W), Generic(Generic), Specialises(Specialises),
        NextOuter(Generic.Graph.Params.size()) {}

  void bind(llvm::ArrayRef<Slot> Slots);

  Bindings Names;
  /// The facts that the callee takes over, in the caller's names and its own.
  FactList Taken;
  Memory Entry;

private:
  bool isTaken(const Fact &Known, Place Name) const;
  Place nameOf(Place Target);

  FlowWriter &W;
  const Flow &Generic;
  const bool Specialises;
  unsigned NextOuter;
};

} // namespace

bool Binder::isTaken(const Fact &Known, Place Name) const {
  if (!Specialises || Known.is<fact::Element, fact::Spent>())
    return false;
  if (Name.hasRoot(PathStep::Param))
    return Name.derefs() == 0 &&
           !(Known.is<fact::Pointer>() && !Name.parent() &&
             Generic.Graph.Params[Name.number()].Points);
  if (Known.is<fact::Callable, fact::Task>() && !Name.parent() &&
      Name.number() != 0)
    return true;
  // A pointer goes along only as a part of a task, a closure or a guard.
  if (Known.is<fact::Pointer>())
    return llvm::any_of(Taken, [&](const Fact &Whole) {
      return !Whole.is<fact::Pointer>() && Known.At.isWithin(Whole.At) &&
             Known.At.derefs() == Whole.At.derefs();
    });
  // Work that runs on in a member is nothing that this caller supplies.
  for (Place Holder = Known.At;
       Holder.hasRoot(PathStep::Outer) && Holder.parent();
       Holder = Holder.parent())
    if (llvm::any_of(W.known().all<fact::Task>(Holder), [](const Fact &Each) {
          return Each.as<fact::Task>()->Runs;
        }))
      return false;
  for (; Name; Name = Name.parent())
    if (Generic.Outside.Needed.contains(Name))
      return true;
  return llvm::any_of(Taken, [&](const Fact &Whole) {
    return Whole.is<fact::Task, fact::Callable>() &&
           Known.At.isWithin(Whole.At);
  });
}

Place Binder::nameOf(Place Target) {
  if (!Target)
    return {};
  if (const Places Known = Names.toCallee(Target); !Known.empty())
    return Known.front();
  const Place Name = W.root(PathStep::Outer, NextOuter++);
  Names.add(Name, Target);
  return Name;
}

void Binder::bind(llvm::ArrayRef<Slot> Slots) {
  for (const auto &[Number, Given, Param] : llvm::enumerate(
           Slots.take_front(Generic.Graph.Params.size()),
           llvm::ArrayRef(Generic.Graph.Params).take_front(Slots.size()))) {
    Names.add(W.root(PathStep::Param, Number), Given.Value);
    if (Param.Points)
      Names.add(W.root(PathStep::Outer, Number), Given.Pointee);
  }
  llvm::SmallPtrSet<const Fact *, 8> Seen;
  for (size_t Next = 0; Next != Names.pairs().size(); ++Next) {
    const auto [InCallee, InCaller] = Names.pairs()[Next];
    // A whole comes before its parts, and its pointers after its other facts.
    for (const bool Pointers : {false, true})
      for (const Fact &Each : W.known().facts()) {
        if (!Each.At.isWithin(InCaller) || Each.is<fact::Pointer>() != Pointers)
          continue;
        const Place Name = Each.At.rebase(InCaller, InCallee);
        if (!Name ||
            (Name.hasRoot(PathStep::Param) && Name.derefs() != 0 &&
             Generic.Graph.Params[Name.root().number()].Points) ||
            !Seen.insert(&Each).second)
          continue;
        if (isTaken(Each, Name)) {
          Taken.push_back(Each);
          Entry.add({Name, Each.What, nameOf(Each.Target)});
        } else if (Pointers &&
                   (Name.parent() || !Name.hasRoot(PathStep::Param)) &&
                   W.known().resolve(Each.At.deref()) == Each.Target) {
          Names.add(Name.deref(), Each.Target);
        }
      }
  }
}

/// Applies what \p Callee may do to its caller's objects, on any way out.
static void applyChanges(FlowWriter &W, const Flow &Callee,
                         const Bindings &Names) {
  for (const Place At : Callee.Outside.Needed)
    W.noteNeeded(Names.toCaller(At));
  for (const Place At : Callee.Outside.Overwritten) {
    const Place Object = Names.toCaller(At);
    W.noteOverwritten(Object);
    W.known()
        .eraseWithin<fact::Pointer, fact::Callable, fact::Task, fact::Spent>(
            Object);
  }
  for (const Place At : Callee.Outside.Escaped) {
    const Place Object = Names.toCaller(At);
    W.noteEscaped(Object);
    W.known().eraseWithin<fact::Task, fact::Spent>(Object);
  }
}

/// Whether \p Holder has \p Task already, but for the calls that led to it. To
/// tell those apart would multiply a member's tasks at each level.
static bool holdsAlike(const Memory &Known, Place Holder,
                       const fact::Task &Task) {
  return llvm::any_of(Known.all<fact::Task>(Holder), [&](const Fact &Each) {
    const fact::Task &Old = *Each.as<fact::Task>();
    return Old.frameIn(Holder) == Task.frameIn(Holder) &&
           Old.Runs == Task.Runs && Old.IsStoppable == Task.IsStoppable;
  });
}

static void adoptFacts(FlowWriter &W, const Flow &Callee, const Memory &AtExit,
                       const Bindings &Names, Trail Site) {
  for (Fact Each : AtExit.facts()) {
    Each.At = Names.toCaller(Each.At);
    Each.Target = Names.toCaller(Each.Target);
    auto *Task = std::get_if<fact::Task>(&Each.What);
    if (Task && !Each.At.isInFrame() && !Each.At.hasRoot(PathStep::Result) &&
        holdsAlike(W.known(), Each.At, *Task))
      continue;
    if (Task)
      for (Trail *Part : {&Task->Origin, &Task->PassedAt})
        if (Part->startsIn(Callee.Graph))
          *Part = Site.then(*Part);
    W.known().add(Each);
  }
}

void invoke(FlowWriter &W, FunctionId Id, llvm::ArrayRef<Slot> Slots,
            Place Dest, Trail Site, action::Occasion When) {
  if (!W.Now.isLive())
    return;
  const Flow *Callee = W.All.get(Id);
  std::optional<Binder> Bound;
  if (Callee) {
    Bound.emplace(W, *Callee, Callee->IsComplete && W.All.maySpecialise(Id));
    Bound->bind(Slots);
    Callee = W.All.get(Id, Bound->Entry);
  }
  if (!Callee) {
    Places Arguments;
    for (const Slot &Each : Slots)
      Arguments.append({Each.Value, Each.Pointee});
    if (When == action::Occasion::Await)
      W.emit(action::Suspend());
    return giveUp(W, Arguments, Dest);
  }

  Bindings &Names = W.Out.Calls.emplace_back(std::move(Bound->Names));
  Names.Dest = Dest;
  for (const Bindings::Pair &Each : Names.pairs())
    if (Each.InCallee.hasRoot(PathStep::Outer) && !Each.InCallee.parent())
      forgetAlternatives(W, Each.InCaller);
  const NodeId Call = W.nextNode();
  W.emit(action::Invoke{Callee, &Names, When}, Site);
  if (When == action::Occasion::Callback)
    return;
  if (!Callee->IsComplete) {
    for (const Slot &Each : Slots)
      W.known().eraseWithin<fact::Task, fact::Spent>(Each.Pointee);
  } else {
    W.known().erase([&](const Fact &Each) {
      return llvm::is_contained(Bound->Taken, Each);
    });
    applyChanges(W, *Callee, Names);
  }

  const Interface &Outside = Callee->Outside;
  W.Out.Outside.Lends |= Outside.Lends;
  if (Callee->IsComplete ? Outside.AtThrow.has_value() : W.IsCaught) {
    const Path Returning = W.Now;
    std::get<action::Invoke>(W.Out.Nodes[Call].What).Unwind = W.nextNode();
    W.emit(action::Raise{Outside.Throws, nullptr, /*IsFromCallee=*/true}, Site);
    if (Outside.AtThrow) {
      Bindings NoResult = Names;
      NoResult.Dest = {};
      adoptFacts(W, *Callee, *Outside.AtThrow, NoResult, Site);
    }
    W.unwind();
    W.Now = Returning;
  }
  if (!Callee->IsComplete)
    return;
  if (!Outside.AtReturn)
    return W.Now.Tails.clear();
  adoptFacts(W, *Callee, *Outside.AtReturn, Names, Site);
  for (const Fact &Each : W.known().select([&](const Fact &Each) {
         return Each.At.isWithin(Dest) &&
                Each.is<fact::Pointer, fact::Element>();
       }))
    if (Each.is<fact::Pointer>())
      W.emit(action::Address{Each.At, W.known().storageOf(Each.Target)});
    else
      noteTarget(W, Each.At.parent(), Each.At);
}

void giveUp(FlowWriter &W, llvm::ArrayRef<Place> Arguments, Place Dest) {
  for (const Place Argument : Arguments)
    for (const Place Part : W.known().reachOf(Argument)) {
      W.emit(action::Derive{Dest, Part, Shape::Scalar});
      W.emit(action::Share{Part});
      escape(W, Part, /*IsGiven=*/false);
      W.emit(action::Forget{Part});
    }
}

} // namespace awaitlint
