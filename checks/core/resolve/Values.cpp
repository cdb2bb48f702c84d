//===--- Values.cpp - Copies, moves and uses ------------------------------===//

#include "checks/core/resolve/Values.h"
#include "checks/core/resolve/Lifetimes.h"

namespace awaitlint {

static bool mayHoldWork(Shape Type) {
  return Type == Shape::Object || Type == Shape::OneShot ||
         Type == Shape::Owner;
}

void copy(FlowWriter &W, Place Dest, Place Source, Shape Type) {
  W.emit(action::Copy{Dest, Source, Type});
  if (!Source || !Dest || Type == Shape::Scalar || Type == Shape::Count)
    return;
  Memory &Known = W.known();
  // What a pointer leads to is shared, and an iterator's copy leads to the
  // same element.
  const auto IsCopied = [&](const Fact &Each) {
    if (!Each.At.isWithin(Source))
      return false;
    if (Each.is<fact::Element>())
      return Type == Shape::Object && Each.At.derefs() > Source.derefs();
    const auto *Task = Each.as<fact::Task>();
    return (mayHoldWork(Type) ? Each.At.derefs() == Source.derefs()
                              : Each.At == Source) &&
           (Each.is<fact::Pointer, fact::Callable, fact::Stopper,
                    fact::Token>() ||
            (Task && !Task->Runs));
  };
  for (Fact Each : Known.select(IsCopied)) {
    Each.At = Each.At.rebase(Source, Dest);
    Known.add(Each);
  }
  if (Type == Shape::Pointer && !Known.has<fact::Pointer>(Dest))
    Known.add({Dest, fact::Pointer(), Source.deref()});
}

void move(FlowWriter &W, Place Dest, Place Source, Shape Type) {
  if (!Source || Dest == Source)
    return;
  Memory &Known = W.known();
  forgetAlternatives(W, Source);
  if (mayHoldWork(Type))
    W.noteNeeded(Source);
  W.noteOverwritten(Source);
  W.emit(action::Move{Dest, Source, Type});
  Known.move(Source, Dest);
  // A value that was moved out of an element no longer lies in the container.
  for (const Fact &Part : Known.extract([&](const Fact &Each) {
         return Each.At == Dest && Each.is<fact::Element>();
       })) {
    Known.add({Dest, fact::Element(), Part.Target});
    Known.add({Source, Part.What, Part.Target});
  }
  if (Type == Shape::OneShot)
    Known.add({Source, fact::Spent()});
}

void pointTo(FlowWriter &W, Place Pointer, Place Target) {
  W.known().add({Pointer, fact::Pointer{/*IsReference=*/true}, Target});
  W.emit(action::Address{Pointer, Target});
  noteTarget(W, Pointer, Target);
}

void noteTarget(FlowWriter &W, Place Pointer, Place Target) {
  if (const Place Storage = W.known().storageOf(Target); Storage != Target)
    W.emit(action::Address{Pointer, Storage});
}

void step(FlowWriter &W, const action::Step &Stepped) {
  const Place Counter = Stepped.Counter;
  usePointees(W, Counter);
  W.emit(Stepped);
  // A pointer or an iterator now leads to another object.
  const Place Pointee = W.known().resolve(Counter.deref());
  if (Pointee && Pointee.parent() != Counter)
    W.emit(action::Forget{Pointee});
  W.known().erase([&](const Fact &Each) {
    return Each.is<fact::Task, fact::Spent>() &&
           (Each.At.isWithin(Pointee) ||
            (Each.At.isWithin(Counter) && Each.At.derefs() > Counter.derefs()));
  });
}

void store(FlowWriter &W, const action::Store &Stored) {
  Memory &Known = W.known();
  const Place Item = Stored.Item;
  for (const Place Part : Known.pointeesOf(Item)) {
    W.emit(action::Derive{Stored.Container, Part});
    // The container shares whatever the item points to on the heap.
    if (Part.hasRoot(PathStep::Local) && !Part.isInFrame() &&
        llvm::any_of(Known.facts(), [&](const Fact &Each) {
          return Each.At.isWithin(Part) &&
                 Each.is<fact::Destructor, fact::Permit, fact::Task>();
        })) {
      escape(W, Part, /*IsGiven=*/false);
      Known.eraseWithin<fact::Destructor, fact::Permit>(Part);
    }
  }
  W.emit(Stored);
  if (Known.has<fact::Task>(Item)) {
    Known.eraseWithin<fact::Destructor, fact::Permit, fact::Spent>(Item);
    Known.move(Item, Stored.Container.element());
  }
  discard(W, Item);
}

static void use(FlowWriter &W, Place Written, bool IsRead) {
  if (!Written || Written.derefs() == 0)
    return;
  const Place Pointer = Written.wholeObject().parent();
  use(W, Pointer, /*IsRead=*/true);
  const Place Object = W.known().resolve(Written);
  W.emit(action::Use{IsRead ? Object : Place(), W.known().resolve(Pointer)});
  if (IsRead)
    for (const Place Other : W.known().alternativesOf(Object))
      W.emit(action::Use{Other});
}

void usePlaces(FlowWriter &W, const Event &Next) {
  // These only pass an address on. What is done with it counts later.
  const bool IsRead = !Next.as<event::Address>() && !Next.as<event::Call>();
  for (const Place Written : W.Graph.placesIn(Next))
    use(W, Written, IsRead);
}

void usePointees(FlowWriter &W, Place Holder) {
  const Memory &Known = W.known();
  for (const Place Part : Known.reachOf(Holder))
    for (const Fact &Each : Known.facts()) {
      if (!Each.At.isWithin(Part))
        continue;
      if (Each.is<fact::Pointer>())
        W.emit(action::Use{Each.Target, Each.At});
      else if (Each.is<fact::Element>() && Each.At.derefs() > Part.derefs())
        W.emit(action::Use{Each.At, Each.At.parent()});
    }
}

void forgetAlternatives(FlowWriter &W, Place Object) {
  for (const Place Other : W.known().alternativesOf(Object)) {
    W.emit(action::Forget{Other});
    W.known().eraseWithin<fact::Task, fact::Spent>(Other);
    W.noteEscaped(Other);
  }
}

void escape(FlowWriter &W, Place Object, bool IsGiven) {
  if (!Object)
    return;
  Memory &Known = W.known();
  W.emit(action::Escape{Object, IsGiven});
  W.noteEscaped(Object);
  for (const Fact &Each : Known.select(
           [&](const Fact &Each) { return Each.At.isWithin(Object); })) {
    // A guard of the user's own takes its mutex along.
    if (Each.is<fact::Pointer>() && Known.has<fact::Destructor>(Object))
      W.emit(action::Escape{Each.Target});
    // It is no longer known who can abort that task.
    if (Each.is<fact::Stopper>())
      Known.erase([&](const Fact &Other) {
        return Other.is<fact::Stopper>() && Other.Target == Each.Target;
      });
    // Only the task shows that some of its references stand for copies.
    if (const auto *Task = Each.as<fact::Task>();
        Task && Task->site().KeepsArguments && !Task->site().Entry)
      for (const auto &[Number, Given] :
           llvm::enumerate(Task->site().Arguments))
        if (Given.How != Passing::Value)
          Known.eraseWithin<fact::Pointer>(
              Task->frameIn(Each.At).index(Number));
  }
  Known.erase([&](const Fact &Each) {
    return Each.At.isWithin(Object) &&
           (Each.is<fact::Task, fact::Spent>() ||
            (Each.is<fact::Permit>() && Each.At == Object && !IsGiven));
  });
}

void exposePointees(FlowWriter &W, Place Holder) {
  for (const Place Part : W.known().pointeesOf(Holder)) {
    W.emit(action::Expose{Part});
    W.known().eraseWithin<fact::Spent>(Part);
  }
}

void takeHoldings(FlowWriter &W, const Holdings &Holds, Trail From,
                  Place Pool) {
  if (const Place Guard = W.known().resolve(Holds.Guard))
    W.emit(action::Lock{Guard, Guard.deref(), /*IsGuard=*/true}, From);
  if (!Holds.Permit)
    return;
  W.known().add({W.known().resolve(Holds.Permit), fact::Permit(), Pool});
  W.emit(action::Take{Pool, Unit::Permit, {}, /*IsGuarded=*/true}, From);
}

} // namespace awaitlint
