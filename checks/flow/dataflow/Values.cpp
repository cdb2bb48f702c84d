//===--- Values.cpp - Copies, moves and taints ----------------------------===//

#include "checks/flow/dataflow/Interpreter.h"

namespace awaitlint {

/// \p At, and what it and its parts point to.
llvm::SmallVector<Place> Interpreter::withPointees(const State &S, Place At) {
  llvm::SmallVector<Place> Reached = {At};
  for (size_t Next = 0; Next != Reached.size(); ++Next)
    for (const Fact &Pointer : S.factsOf(FactKind::Refers))
      if (Pointer.At.isWithin(Reached[Next]) &&
          !llvm::is_contained(Reached, Pointer.Target))
        Reached.push_back(Pointer.Target);
  return Reached;
}

llvm::SmallVector<Place> Interpreter::pointeesOf(const State &S, Place At) {
  llvm::SmallVector<Place> Reached = withPointees(S, At);
  Reached.erase(Reached.begin());
  return Reached;
}

/// The taints that a value made from \p At inherits.
Facts Interpreter::taintsOf(const State &S, Place At) {
  const bool IsClamped = S.find(FactKind::Clamped, At).has_value();
  return S.select([&](const Fact &Each) {
    return Each.At.overlaps(At) &&
           (Each.is(FactKind::Taken, FactKind::Blurs, FactKind::Opaque) ||
            (Each.is(FactKind::Awaited) &&
             (!IsClamped || Each.At.isWithin(At))));
  });
}

bool Interpreter::isAwaited(const State &S, Place At) {
  return llvm::any_of(taintsOf(S, At), [](const Fact &Each) {
    return Each.is(FactKind::Awaited);
  });
}

/// Notes that outside input no longer decides the value or the size of \p At.
void Interpreter::clamp(State &S, Place At) {
  S.erase(FactKind::Awaited, At);
  if (isAwaited(S, At))
    S.add({FactKind::Clamped, At});
}

void Interpreter::advance(State &S, Place Counter, int64_t By) {
  read(S, Counter);
  S.setRange(Counter, S.rangeOf(Counter).stepped(By));
  S.erase(FactKind::Holds, Counter.element());
  // An iterator or a pointer now leads to another object.
  const Place Pointee = S.resolve(Counter.deref());
  S.erase([&](const Fact &Each) {
    return (Each.isMark() || Each.is(FactKind::Task)) &&
           !Each.is(FactKind::Progress) &&
           (Each.At.isWithin(Pointee) ||
            (Each.At.isWithin(Counter) && Each.At.derefs() > Counter.derefs()));
  });
}

/// Notes that the program looks at the value of \p At.
void Interpreter::read(State &S, Place At) {
  S.erase([&](const Fact &Each) {
    return Each.is(FactKind::Unread) && Each.At.overlaps(At);
  });
  for (const Fact &Data : S.factsOf(FactKind::Taken))
    if (Data.has(Fact::Aged) && Data.Value != TakenPosition &&
        Data.At.overlaps(At))
      record({.Kind = EffectKind::Holding,
              .Object = Data.Target,
              .Where = Data.Origin,
              .Buffer = Data.At});
}

/// Puts \p Taint on the new value \p Dest.
static void inherit(State &S, Fact Taint, Place Dest) {
  Taint.At = Dest;
  Taint.Flags &= ~Fact::Aged;
  S.add(Taint);
}

void Interpreter::derive(State &S, Place Dest, Place Source, Shape Type) {
  const bool IsNumber = Type == Shape::Scalar || Type == Shape::Count;
  for (const Place Part : withPointees(S, Source)) {
    read(S, Part);
    for (Fact Taint : taintsOf(S, Part)) {
      if (Taint.is(FactKind::Taken) && Taint.Value == TakenPosition &&
          Type == Shape::Object)
        Taint.Value = TakenItem;
      if (IsNumber || !Taint.is(FactKind::Opaque))
        inherit(S, Taint, Dest);
    }
    for (const Fact &Each : S.select([&](const Fact &Each) {
           return Each.At.isWithin(Part) &&
                  Each.is(FactKind::Verdict, FactKind::Measures);
         })) {
      if (Each.is(FactKind::Verdict))
        S.add({FactKind::Blurs, Dest});
      else if (Type == Shape::Count)
        inherit(S, Each, Dest);
    }
  }
  if (Type == Shape::Count && Dest != Source)
    S.add({FactKind::Measures, Dest, Source});
}

void Interpreter::measure(State &S, Place Dest, Place Source) {
  read(S, Source);
  if (S.rangeOf(Source).exact() == 0)
    S.setRange(Dest, Range::exactly(0));
  const Place Viewed = S.resolve(Source.deref());
  if (isAwaited(S, Source) ||
      (Viewed != Source.deref() && isAwaited(S, Viewed)))
    S.add({FactKind::Awaited, Dest});
  for (const Fact &Taint : taintsOf(S, Source))
    if (Taint.is(FactKind::Blurs))
      inherit(S, Taint, Dest);
  S.add({FactKind::Measures, Dest, Source});
}

void Interpreter::copy(State &S, Place Dest, Place Source, Shape Type) {
  if (!Source || !Dest)
    return;
  read(S, Source);
  // What a pointer leads to is shared, and the content of a variant is no part
  // of its index.
  const auto IsCopied = [&](Place At) {
    return Type == Shape::Object || Type == Shape::OneShot
               ? At.isWithin(Source) && At.derefs() == Source.derefs()
               : At == Source;
  };
  for (const Fact &Taint : taintsOf(S, Source))
    inherit(S, Taint,
            IsCopied(Taint.At) ? Taint.At.rebase(Source, Dest) : Dest);
  for (const Fact &Each : S.select([&](const Fact &Each) {
         // A copy of an iterator leads to the same element.
         if (Each.is(FactKind::PartOf))
           return Type == Shape::Object && Each.At.isWithin(Source) &&
                  Each.At.derefs() > Source.derefs();
         return IsCopied(Each.At) &&
                (Each.is(FactKind::Refers, FactKind::Closure,
                         FactKind::Controls, FactKind::Measures,
                         FactKind::Verdict, FactKind::Stale) ||
                 (Each.is(FactKind::Task) && !Each.has(Fact::Runs)));
       }))
    inherit(S, Each, Each.At.rebase(Source, Dest));
  for (const auto &[At, Values] : llvm::to_vector(S.scalars()))
    if (IsCopied(At))
      S.setRange(At.rebase(Source, Dest), Values);

  if (S.find(FactKind::Reserved, Source))
    S.add({.Kind = FactKind::Spent,
           .At = Dest,
           .Flags = Fact::Handed,
           .Origin = here()});
  if (Type == Shape::Count || Type == Shape::Scalar)
    S.add({FactKind::Measures, Dest, Source});
  if (Type == Shape::Pointer && !S.find(FactKind::Refers, Dest) &&
      S.rangeOf(Source).exact() != 0)
    S.add({FactKind::Refers, Dest, Source.deref()});
}

void Interpreter::move(State &S, Place Dest, Place Source, Shape Type) {
  if (!Source || Dest == Source)
    return;
  // Moving a whole result keeps its members unread.
  const Facts Unread = S.extract([&](const Fact &Each) {
    return Each.is(FactKind::Unread) && Each.At != Source &&
           Each.At.isWithin(Source);
  });
  read(S, Source);
  for (const Fact &Each : Unread)
    S.add(Each);
  for (const Fact &Taint : taintsOf(S, Source))
    if (!Taint.At.isWithin(Source))
      inherit(S, Taint, Dest);
  const std::optional<Fact> Spent = S.find(FactKind::Consumed, Source);
  // Nothing else names what a pointer in a caller's object led to.
  if (Type == Shape::Pointer && !Source.isInFrame() &&
      !S.find(FactKind::Refers, Source))
    S.forget(Source.deref());
  S.move(Source, Dest);
  // A value that was moved out of an element no longer lies in the container.
  for (Fact Part : S.extract([&](const Fact &Each) {
         return Each.is(FactKind::PartOf) && Each.At == Dest && Each.Value != 0;
       })) {
    S.add({FactKind::PartOf, Dest, Part.Target, 0});
    Part.At = Source;
    S.add(Part);
  }

  if (Type == Shape::Owner || Type == Shape::Pointer)
    S.setRange(Source, Range::exactly(0));
  if (Type == Shape::OneShot)
    S.add(Spent.value_or(Fact{.Kind = FactKind::Consumed,
                              .At = Source,
                              .Flags = Fact::Handed,
                              .Origin = here()}));
}

/// Where \p Container keeps the task that stands for all those made at \p
/// Origin.
static Place slotFor(const State &S, Place Container, Trail Origin) {
  Place Slot;
  for (unsigned Number = 0; Number != MaxTasksInRange; ++Number) {
    Slot = Container.index(Number).element();
    const std::optional<Fact> Old = S.find(FactKind::Task, Slot);
    if (!Old || Old->Origin == Origin)
      break;
  }
  return Slot;
}

void Interpreter::store(State &S, Place Container, Place Item) {
  record({EffectKind::Step, Container, 1});
  S.setRange(Container, Range());
  derive(S, Container, Item, Shape::Object);
  for (const Fact &Task : S.select([&](const Fact &Each) {
         return Each.isRunningWork() && Each.At.isWithin(Item);
       }))
    if (!S.find(FactKind::Orphan, Task.At))
      detach(S, Task, Container);

  for (Fact Guard : S.extract([&](const Fact &Each) {
         return Each.is(FactKind::Holds) && Each.At.isWithin(Item);
       })) {
    Guard.At = Container.element();
    S.add(Guard);
  }
  if (const std::optional<Fact> Task = S.find(FactKind::Task, Item)) {
    const Place Element = slotFor(S, Container, Task->Origin);
    S.erase([&](const Fact &Each) {
      return Each.At.isWithin(Item) &&
             !Each.is(FactKind::Task, FactKind::Refers, FactKind::Closure);
    });
    S.forget(Element);
    S.move(Item, Element);
  }
  // The container shares whatever the item points to on the heap.
  for (const Place Part : pointeesOf(S, Item))
    if (Part.hasRoot(PathStep::Local) && !Part.isInFrame())
      S.erase([&](const Fact &Each) {
        return Each.At.isWithin(Part) &&
               Each.is(FactKind::Destructor, FactKind::Permit,
                       FactKind::Orphan);
      });
  keepSharedPointees(S, Item);
  S.forget(Item);
}

void Interpreter::pick(State &S, Place Dest, Place Container, bool IsOwned) {
  for (const Fact &Taint : taintsOf(S, Container))
    S.add({Taint.Kind, Dest, Taint.Target, Taint.Value, Taint.Flags,
           Taint.Origin});
  S.add({FactKind::PartOf, Dest, Container, IsOwned ? 1 : 0});
  // Whatever is done to the element goes unseen.
  S.erase(FactKind::Holds, Container.element());
}

} // namespace awaitlint
