//===--- Operations.cpp - Reads, writes and waits on an object ------------===//

#include "checks/flow/dataflow/Interpreter.h"

namespace awaitlint {

void Interpreter::operate(State &S, const Fact &Task, const Delivery &Result,
                          bool Waits) {
  const Call &Site = *Task.Origin.last().call();
  const FunctionEntry &Entry = *Site.Entry;
  const auto ObjectAt = [&](std::optional<unsigned> Number) {
    return Number ? objectOf(S, Site, Task.At, *Number) : Place();
  };
  const Place Object = ObjectAt(Site.subject());
  const std::optional<unsigned> BufferNumber = Site.numberOf(Entry.Buffer);
  Place Buffer = ObjectAt(BufferNumber);
  if (!Buffer || Buffer.isWithin(Task.At))
    Buffer = Nowhere;

  use(S, Object, Entry, Task.Origin);
  if (Waits && Entry.takesLock())
    waitForLock(S, Object, Task.Origin);
  if (Entry.Readies)
    S.add({FactKind::Prepared, Object});
  if (Waits && (Entry.Sleeps || Entry.Input != InputKind::None))
    S.erase(FactKind::Offloaded, worker());
  else if (Waits)
    enterExecutor(S, Site, /*IsAwaited=*/true);
  S.erase([&](const Fact &Each) {
    return Each.is(FactKind::Progress) && Each.At == Buffer &&
           Each.Target == Object;
  });
  if (Waits || Entry.Synchronous)
    record({.Kind = EffectKind::Operation,
            .Object = Object,
            .Flags = Waits ? Effect::Waits : 0U,
            .Where = Task.Origin,
            .Buffer = Buffer});
  // An attempt whose answer is ignored holds nothing back.
  const bool IsIgnored = !Waits && Result.Dest.hasRoot(PathStep::Local) &&
                         !isUsedLater(Result.Dest);
  if (Entry.Takes != Unit::None && (Waits || Entry.Synchronous) && !IsIgnored)
    record({EffectKind::Take, Object, int64_t(Entry.Takes), 0, Task.Origin});
  if (Entry.Gives != Unit::None)
    record({EffectKind::Give, Object, int64_t(Entry.Gives), 0, Task.Origin});

  if (Waits)
    suspend(S, S.countMarks() != 0);
  accessArguments(S, Task);
  for (const unsigned Number : llvm::seq<unsigned>(Site.Arguments.size())) {
    const Place Passed = Task.At.index(Number);
    if (Number == BufferNumber)
      read(S, Passed);
    else if (Number != Site.subject())
      for (const Place Part : withPointees(S, Passed))
        read(S, Part);
  }
  S.eraseScalars([&](Place At) { return At.isWithin(Buffer); });
  if (Site.StatusSink != 0)
    S.setRange(ObjectAt(Site.StatusSink), Range());
  if (Waits && !Result.hasStatus(Site))
    raiseFailure(S);

  if (Entry.Takes == Unit::Permit || Entry.Takes == Unit::Slot)
    takeHoldings(S, {{}, Result.Holds.Permit}, Task.Origin, Object);
  if (Entry.Input != InputKind::None) {
    S.add({FactKind::Awaited, Result.Dest});
    if (Buffer != Nowhere) {
      S.erase(FactKind::Clamped, Buffer);
      S.add({FactKind::Awaited, Buffer});
    }
  }
  if (Entry.Grade == CancelGrade::Stateless && Entry.Takes != Unit::Item)
    return;
  Fact Data{FactKind::Taken, Buffer, Object, TakenItem, 0, Task.Origin};
  if (Entry.Grade == CancelGrade::Buffered) {
    Data.Value = TakenPosition;
  } else if (Buffer != Nowhere) {
    // The read overwrites what an earlier one left there.
    S.erase(FactKind::Taken, Buffer);
    S.add(Data);
  }
  if (Data.Value == TakenItem &&
      (Entry.Buffer || Entry.Flow == Direction::Write))
    Data.Value = TakenCount;
  if (Result.IsVoid || Entry.Takes == Unit::Permit || Entry.Takes == Unit::Slot)
    return;
  Data.At = Result.Dest;
  if (Result.Statuses.empty())
    S.add(Data);
  for (const auto &[Number, IsStatus] : llvm::enumerate(Result.Statuses)) {
    Data.At = IsStatus ? Place() : Result.Dest.index(Number);
    S.add(Data);
  }
}

/// Reports the losses that an operation on \p Object builds on. What a read
/// lost doesn't harm a write.
void Interpreter::use(State &S, Place Object, const FunctionEntry &By,
                      Trail Where) {
  for (const Fact &Loss : S.extract([&](const Fact &Each) {
         if (!Each.is(FactKind::Lost) || !Each.At.overlaps(Object))
           return false;
         const Direction Flow = Each.Via.last().call()->Entry->Flow;
         return Flow == By.Flow || Flow == Direction::Both ||
                By.Flow == Direction::Both ||
                CancelGrade(Each.Value) == CancelGrade::Poisoning;
       }))
    reportLoss(Loss, Where);
}

void Interpreter::reportLoss(const Fact &Loss, Trail Use) {
  report({.Kind = HazardKind::LostWork,
          .At = Loss.Origin,
          .Cause = Loss.Cause,
          .Via = Loss.Via,
          .Use = Use,
          .Object = Loss.At,
          .Flags = Loss.Flags,
          .Grade = CancelGrade(Loss.Value)});
}

/// Turns a loss that a buffer or a result kept at bay into a real one.
void Interpreter::realise(State &S, Fact Potential) {
  Potential.Kind = FactKind::Lost;
  Potential.At = std::exchange(Potential.Target, Place());
  S.add(Potential);
}

void Interpreter::close(State &S, Place Object) {
  S.setRange(Object, Range());
  S.erase([&](const Fact &Each) {
    return Each.is(FactKind::Lost)
               ? Each.At.overlaps(Object)
               : Each.is(FactKind::Progress, FactKind::Unread) &&
                     Each.Target.overlaps(Object);
  });
}

} // namespace awaitlint
